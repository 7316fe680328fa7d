"""Puzzles as sheets and printed pages, and the drawing that those share."""
