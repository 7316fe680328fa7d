"""The ground that a world stands on: dunes, a heightmap, or any function."""
