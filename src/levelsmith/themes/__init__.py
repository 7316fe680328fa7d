"""Themes: the look of a dungeon as data. A theme's files run no code."""
