"""The choices that a user has in saving voxels, and what a writer is shown beforehand."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.region import Region


class VoxelOptions(SettingsModel):
    desert: bool = Field(True, description="Keep the terrain around what was built.")
    scale: float = Field(1.0, ge=0.001, le=1000, description="The side of a voxel, in metres.")
    textures: Path | None = Field(None, description="A folder of images named after materials.")
    baked_light: bool = Field(False, description="Bake sky and torchlight into vertex colours.")
    block_map: Path | None = Field(None, description="A file that overrides the game's blocks.")


class Preview(NamedTuple):
    """What a writer may know of a region before it is made."""

    box: Box
    palette: Palette
    part: Callable[[Box], Region]
    """Makes any part of the box."""


@dataclasses.dataclass(eq=False, kw_only=True)
class _Bare(Region):
    original: Region


def with_desert(region: Region) -> Region:
    """The region before `without_desert`, for what needs ground to walk on."""
    return region.original.part(region.box) if isinstance(region, _Bare) else region


def without_desert(region: Region) -> Region:
    """A copy of the region in which the terrain is air."""
    change = region.palette.change(("terrain",), "air")
    voxels = region.voxels.copy()
    # Layer by layer, since a look-up widens its indices eightfold.
    for layer in voxels:
        change.take(layer, out=layer)
    bare = dataclasses.replace(region, voxels=voxels)
    parts = {each.name: getattr(bare, each.name) for each in dataclasses.fields(Region)}
    return _Bare(**parts, original=region)
