"""The layers in which a dungeon is painted. A later one paints over those before it."""

# The walls, ceilings and footings round every room and corridor.
SHELL = 10
# The air of corridors and stairs.
HOLLOW = 20
# All that is built inside a room: its air, floor, pillars, galleries and pools.
ARCHITECTURE = 30
# The openings in the shells, with their frames and gates.
DOORWAYS = 40
# Props, torches, creatures, pickups and markers.
FURNITURE = 50
# All that plugins draw.
PLUGINS = 60
