"""One short file for each part of the tomb. `recipe.py` puts them in order."""
