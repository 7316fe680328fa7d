"""Floors: where one can walk in a planned room, and the ways that join its doorways to that."""
