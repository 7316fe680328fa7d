"""The routes behind the puzzle editor and the puzzle game."""
