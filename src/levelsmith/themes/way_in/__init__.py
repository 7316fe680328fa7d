"""The way in as data: a building on the ground, drawn in whole cells, over a flight of stairs."""
