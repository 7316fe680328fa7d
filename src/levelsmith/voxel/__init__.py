"""A voxel engine for worlds that are made box by box, in any order. It knows no pyramid."""

from levelsmith.voxel.archive import load
from levelsmith.voxel.box import CHUNK, FACINGS, Box, Cell
from levelsmith.voxel.canvas import Canvas
from levelsmith.voxel.drawing import Drawing, paint
from levelsmith.voxel.dunes import Dunes, TerrainSettings
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import UNBREAKABLE, Item, Material, Palette
from levelsmith.voxel.microvoxels import MICRO, Model, Prop
from levelsmith.voxel.painter import Painter
from levelsmith.voxel.region import Region
from levelsmith.voxel.rules import CARVE, Rule, fill, replace
from levelsmith.voxel.terrain import HeightFunction, Terrain
from levelsmith.voxel.walk import Walk
from levelsmith.voxel.world import DetailGenerator, World

__all__ = [
    "CARVE", "CHUNK", "FACINGS", "MICRO", "UNBREAKABLE", "Box", "Canvas", "Cell",
    "DetailGenerator", "Drawing", "Dunes", "HeightFunction", "Item", "Marker", "Material", "Model",
    "Painter", "Palette", "Prop", "Region", "Rule", "Terrain", "TerrainSettings", "Walk", "World",
    "fill", "load", "paint", "replace",
]  # fmt: skip
