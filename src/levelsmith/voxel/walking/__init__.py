"""Where a body can go among voxels: the walk, its graph of moves, and the jumps that it lacks."""
