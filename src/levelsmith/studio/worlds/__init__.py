"""The routes that serve voxel levels. All but those of `pyramid/` serve any generator."""
