"""A level as a world for Minecraft: Java Edition 1.21.1, in a zip to unpack into `saves`."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from levelsmith.core.errors import InputError
from levelsmith.core.zips import steady_zip
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.blocks.build import check_size
from levelsmith.export.voxels.blocks.minecraft import minecraft_blocks
from levelsmith.export.voxels.blocks.versions import PLAYED_VERSION
from levelsmith.export.voxels.minecraft.rules import PACK_FORMAT, rules_for
from levelsmith.export.voxels.minecraft.world.chunks import chunks_of
from levelsmith.export.voxels.minecraft.world.icon import icon_of
from levelsmith.export.voxels.minecraft.world.land import Land, offset_for
from levelsmith.export.voxels.minecraft.world.level_dat import level_dat
from levelsmith.export.voxels.minecraft.world.regions import region_files
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.export.voxels.script import Script, script_of
from levelsmith.quest import Survey
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region

_PACK = "levelsmith"
_LONGEST_FOLDER = 60


def check(preview: Preview, options: VoxelOptions) -> None:
    offset_for(preview.box)
    check_size(preview.box, "a Minecraft world")
    if options.terrain is False:
        raise InputError("a Minecraft world keeps its terrain, since the proof walks on it")
    BlockMap("minecraft", options.block_map).check_materials(preview.palette)


def write(region: Region, file: BinaryIO, options: VoxelOptions, survey: Survey | None) -> None:
    script = script_of(region)
    files = dict(_files(script, options, survey))
    folder = _folder_for(script.name, files.values())
    with steady_zip(file, level=1) as archive:
        for path, content in files.items():
            with archive.open(f"{folder}/{path}", "w") as member:
                member.write(content)


def _files(
    script: Script, options: VoxelOptions, survey: Survey | None
) -> Iterator[tuple[str, bytes]]:
    offset = offset_for(script.box)
    rules = rules_for(script, offset=offset, survey=survey)
    level = minecraft_blocks(
        script.region, options.block_map, replacing=rules.blocks, stock=rules.stock
    )
    if level.data_version > PLAYED_VERSION:
        raise InputError(
            "this level holds a build from a Minecraft newer than 1.21.1, for which worlds are "
            "written; save that build in 1.21.1 or older, or export a .schem"
        )
    land = Land(level.ids, level.blocks, level.box.moved(offset))
    # A turn is anticlockwise and a yaw is clockwise, both from south.
    yaw = -90 * script.facing % 360
    yield "level.dat", level_dat(script.name, _moved(script.start, offset), yaw, land.plain, _PACK)
    yield "icon.png", icon_of(script.region)
    entities = {_moved(cell, offset): tags for cell, tags in level.entities.items()}
    for name, content in region_files(chunks_of(land, entities)):
        yield f"region/{name}", content
    about = {"pack": {"pack_format": PACK_FORMAT, "description": f"The rules of {script.name}"}}
    for path, text in {"pack.mcmeta": json.dumps(about), **rules.files}.items():
        yield f"datapacks/{_PACK}/{path}", text.encode()


def _folder_for(name: str, contents: Iterable[bytes]) -> str:
    """A name that every system allows. Its digest keeps two levels of one seed apart in `saves`."""
    digest = hashlib.sha256(b"".join(contents)).hexdigest()[:6]
    words = re.findall("[a-z0-9]+", name.lower()[:_LONGEST_FOLDER])
    return "-".join([*words, digest])


def _moved(cell: Cell, offset: Cell) -> Cell:
    return cell[0] + offset[0], cell[1] + offset[1], cell[2] + offset[2]
