"""Terrain from a grey image or a grid of elevations."""

from levelsmith.voxel.terrain.heightmap.ground import Heightmap, read_heightmap
from levelsmith.voxel.terrain.heightmap.shades import HeightImage, decode_heightmap

__all__ = ["HeightImage", "Heightmap", "decode_heightmap", "read_heightmap"]
