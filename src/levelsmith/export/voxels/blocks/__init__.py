"""Voxels as the blocks of Minecraft or Luanti: the games' blocks, the block map, and its use."""
