"""A level as a zipped project for Godot 4, with a player, which opens and plays at once.

All but the main scene lies in one folder, whose files name each other by relative paths. So that
folder can be copied to any place in another project.
"""

import json
from importlib import resources
from string import Template
from typing import BinaryIO, cast

from levelsmith.core.zips import steady_zip
from levelsmith.export.integrations import integration_files
from levelsmith.export.voxels import glb
from levelsmith.export.voxels import json as level_json
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.export.voxels.script import script_of
from levelsmith.export.voxels.terrain import is_buried
from levelsmith.quest import Survey
from levelsmith.voxel.region import Region

_FOLDER = "levelsmith"
# Without the import settings, Godot would spill every texture into the folder and compress it, and
# round and simplify the meshes until they crack.
_IMPORT_SETTINGS = (f"{_FOLDER}/level.glb.import", f"{_FOLDER}/mipmaps.gd")
_TEMPLATES = ("project.godot", "main.tscn", f"{_FOLDER}/level.tscn", *_IMPORT_SETTINGS)
_LAMPS = 24
# A member of over 2 GB needs Zip64, which must be chosen before its size is known.
_MOST_CELLS_IN_A_PLAIN_ZIP = 2**26


def check(preview: Preview, options: VoxelOptions) -> None:
    glb.check(preview, options)


def write(
    region: Region,
    file: BinaryIO,
    options: VoxelOptions,
    survey: Survey | None,
    in_the_ground: Region | None = None,
) -> None:
    # The player is built for cells of one metre, whatever scale another output is given.
    options = options.model_copy(update={"scale": 1.0})
    blanks = {
        "name": json.dumps(script_of(region).name, ensure_ascii=False),
        "most_lights": 0 if options.baked_light else _LAMPS,
        # A tomb begins outdoors, where no lamp shines.
        "sun": "" if is_buried(region) else _template("sun.node"),
    }
    files = {f"{_FOLDER}/{name}": content for name, content in integration_files("godot").items()}
    for path in _TEMPLATES:
        files[path] = Template(_template(path.rpartition("/")[2])).substitute(blanks).encode()
    with steady_zip(file, level=1) as archive:
        for path, content in files.items():
            with archive.open(path, "w") as member:
                member.write(content)
        with archive.open(f"{_FOLDER}/level.json", "w") as member:
            level_json.write(region, cast(BinaryIO, member), options, survey)
        is_huge = region.voxels.size > _MOST_CELLS_IN_A_PLAIN_ZIP
        with archive.open(f"{_FOLDER}/level.glb", "w", force_zip64=is_huge) as member:
            glb.write(region, cast(BinaryIO, member), options, survey, in_the_ground)


def _template(name: str) -> str:
    return resources.files(__name__).joinpath("project", name).read_text("utf-8")
