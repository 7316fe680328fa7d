"""A region as `.npz`. The format lives beside its reader, in `levelsmith.voxel.archive`."""

from levelsmith.voxel.archive import write_archive as write

__all__ = ["write"]
