"""The props that only the pyramid has. Those that themes share are in `voxel.stock`."""
