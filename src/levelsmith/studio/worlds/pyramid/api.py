"""The one route that only the pyramid has: the layouts of its floors."""

from typing import Any, cast

from fastapi import APIRouter, Response

from levelsmith.pyramid import Floor, PyramidWorld
from levelsmith.pyramid.floors import maze
from levelsmith.quest import LevelWorld
from levelsmith.studio.replies import json_reply
from levelsmith.studio.worlds.inspector.command import command_for
from levelsmith.studio.worlds.pyramid.maps import built_links
from levelsmith.studio.worlds.spec import only
from levelsmith.studio.worlds.store import Level

router = APIRouter()


@router.get("/floors", summary="The layout of every floor", dependencies=only())
async def floors(level: Level) -> Response:
    """Each floor's grid, rooms and stairs. It paints no voxel.

    Grids are a digit a cell, row by row from the north-west. `cells`: 0 corridor, 1 a stair's
    mouth, 2 pit, 3 rubble, 4 room, 5 room with one door, 6 blocked. `east` and `south`, what lies
    on that side: 0 wall, 1 opening, 2 door, 3 secret panel, 4 more of the same room.
    """

    def work(world: LevelWorld) -> Response:
        tomb = cast(PyramidWorld, world)
        return json_reply(
            {
                **tomb.about,
                "warnings": level.host.warnings(level.spec),
                "command": command_for(level),
                "floors": [_as_json(tomb.floor(index)) for index in range(len(tomb.plan.floors))],
            }
        )

    return await level.run(work)


def _as_json(floor: Floor) -> dict[str, Any]:
    links = built_links(floor)
    return {
        "index": floor.index,
        "y": floor.y,
        "radius": floor.radius,
        "cells": _digits(floor.cells),
        "east": _digits(links[maze.EASTWARD]),
        "south": _digits(links[maze.SOUTHWARD]),
        "rooms": [{"kind": room.kind.name, **room.rect._asdict()} for room in floor.rooms],
        "stairs": [{"foot": stair.foot, "head": stair.head} for stair in floor.stairs],
    }


def _digits(grid: maze.Grid) -> str:
    return (grid + ord("0")).tobytes().decode()
