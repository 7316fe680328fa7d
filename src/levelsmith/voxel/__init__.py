"""A voxel engine for worlds that are made box by box, in any order. It knows no pyramid."""

from levelsmith.voxel.box import CHUNK, EAST, FACINGS, NORTH, SOUTH, WEST, Box, Cell, stepped
from levelsmith.voxel.desert import Desert, DesertSettings
from levelsmith.voxel.files.loading import load
from levelsmith.voxel.light import Light, light_of, sky_below
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import LAVA, UNBREAKABLE, WATER, Item, Material, Palette
from levelsmith.voxel.microvoxels import MICRO, Model, Prop
from levelsmith.voxel.painting.drawing import Drawing, paint
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, Rule, fill, replace
from levelsmith.voxel.region import Region
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.spawner import Band, Enclosure, Spawner, SpawnerSettings
from levelsmith.voxel.terrain.dunes import Dunes
from levelsmith.voxel.terrain.ground import HeightFunction, Terrain, TerrainSettings
from levelsmith.voxel.terrain.heightmap import Heightmap
from levelsmith.voxel.walking.walk import Walk
from levelsmith.voxel.world import DetailGenerator, World
from levelsmith.voxel.world.canvas import Canvas

__all__ = [
    "CARVE",
    "CHUNK",
    "EAST",
    "FACINGS",
    "LAVA",
    "MICRO",
    "NORTH",
    "SOUTH",
    "UNBREAKABLE",
    "WATER",
    "WEST",
    "Band",
    "Box",
    "Canvas",
    "Cell",
    "Desert",
    "DesertSettings",
    "DetailGenerator",
    "Drawing",
    "Dunes",
    "Enclosure",
    "HeightFunction",
    "Heightmap",
    "Item",
    "Light",
    "Marker",
    "Material",
    "Model",
    "Painter",
    "Palette",
    "Prop",
    "Region",
    "Rule",
    "Sculpture",
    "Spawner",
    "SpawnerSettings",
    "Terrain",
    "TerrainSettings",
    "Walk",
    "World",
    "fill",
    "light_of",
    "load",
    "paint",
    "replace",
    "sky_below",
    "stepped",
]  # fmt: skip
