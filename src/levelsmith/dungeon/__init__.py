"""Dungeons: any flow of rooms, keys and locks, built in 3D and proved."""
