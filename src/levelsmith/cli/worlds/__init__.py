"""The commands of a generator of voxel worlds."""
