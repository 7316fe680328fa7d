"""The blocks of Minecraft and Luanti: what each is to a walker and an eye, and builds of them."""

from levelsmith.voxel.blocks.importing import region_of_blocks
from levelsmith.voxel.blocks.jigsaws import Jigsaw, jigsaws_in
from levelsmith.voxel.blocks.merging import materials_for
from levelsmith.voxel.blocks.states import Game, GameBlock

__all__ = ["Game", "GameBlock", "Jigsaw", "jigsaws_in", "materials_for", "region_of_blocks"]
