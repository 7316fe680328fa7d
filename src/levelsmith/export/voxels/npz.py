"""A region as `.npz`. The format is in `voxel.files.archive`, which also reads it."""

from typing import BinaryIO

from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.voxel.files import archive
from levelsmith.voxel.region import Region


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    archive.write_archive(region, file)
