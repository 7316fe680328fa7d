"""Rooms that hold a hand-made build: the tiles that each takes, and what is built round it."""
