"""Terrain from a grey image or a grid of elevations."""

from levelsmith.voxel.heightmap.ground import Heightmap
from levelsmith.voxel.heightmap.shades import HeightImage, decode_heightmap

__all__ = ["HeightImage", "Heightmap", "decode_heightmap"]
