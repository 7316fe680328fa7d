"""A level without its voxels: beside its `.glb`, all that a game needs.

Unity's JsonUtility reads every key that a game plays from, so each record there has the same keys,
and no array holds an array.
"""

from typing import Any, BinaryIO

from levelsmith.core.level_json import LEVEL_FORMAT
from levelsmith.export.voxels.glb.nodes import origin_of
from levelsmith.export.voxels.json.links import links_of
from levelsmith.export.voxels.json.records import (
    box_record,
    creature_records,
    gate_records,
    marker_records,
    pickup_records,
    room_records,
)
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.export.voxels.script import script_of
from levelsmith.quest import Survey, route
from levelsmith.voxel.box import FACINGS, Box
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.region import Region

FORMAT_VERSION = 1


def write(region: Region, file: BinaryIO, options: VoxelOptions, survey: Survey | None) -> None:
    script = script_of(region)
    assert survey is not None, "a region that has a script holds a whole level"
    level = {
        "format": LEVEL_FORMAT,
        "version": FORMAT_VERSION,
        "name": script.name,
        "scale": options.scale,
        "origin": origin_of(region.box),
        "start": script.start,
        "facing": FACINGS[script.facing],
        "goal": box_record(script.goal),
        "height": script.quest.body.height,
        "gates": gate_records(script),
        "pickups": pickup_records(script),
        "creatures": creature_records(script),
        "lights": [
            {
                # A light inside a solid prop, or under lava, would shine on nothing.
                "position": [x, y + lamp.is_solid, z],
                "kind": lamp.kind,
                "reach": lamp.reach,
                "color": lamp.color,
            }
            for lamp in script.lights
            for x, y, z in [lamp.position]
        ],
        "ladders": [box_record(ladder) for ladder in script.ladders],
        "water": [box_record(box) for box in script.water],
        "covers": [box_record(_around(cover)) for cover in script.covers],
        "rooms": room_records(script),
        "links": links_of(survey),
        "route": [{"x": x, "y": y, "z": z} for x, y, z in route(survey)],
        "markers": marker_records(region),
        "quest": script.quest.as_json(),
    }
    members = (f'"{key}":{_as_lines(value)}' for key, value in level.items())
    file.write(("{" + ",\n".join(members) + "}\n").encode())


def _around(cells: Any) -> Box:
    xs, ys, zs = zip(*cells, strict=True)
    return Box.spanning((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))


def _as_lines(value: Any) -> str:
    """A list has one record on each line, so that the file can be read and compared."""
    if isinstance(value, list) and value:
        return "[\n " + ",\n ".join(map(json_text, value)) + "\n]"
    return json_text(value)
