"""The HTTP API behind the inspector: its form, the floors' maps and the proof's route."""

import functools
from typing import Any

import numpy as np
from fastapi import APIRouter, Response

from levelsmith import pyramid
from levelsmith.export import FORMATS
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.studio.replies import json_reply
from levelsmith.studio.worlds.inspector import meshes as inspector_api_meshes
from levelsmith.studio.worlds.inspector.command import command_for
from levelsmith.studio.worlds.spec import only
from levelsmith.studio.worlds.store import RequestedTomb, Tomb

router = APIRouter(prefix="/pyramid", tags=["pyramid"])


@router.get("/form", summary="What can be set, and what can be asked for")
@functools.cache
def form() -> dict[str, Any]:
    """The settings' JSON schema and defaults, the generator version, the phases and the formats."""
    return {
        "schema": pyramid.Settings.model_json_schema(),
        "defaults": pyramid.Settings().model_dump(mode="json"),
        "generator": pyramid.GENERATOR_VERSION,
        "phases": pyramid.PHASES,
        "formats": [each.name for each in FORMATS if each.subject == "voxels"],
    }


@router.get("/heights", summary="The heights at which a tomb can be shown", dependencies=only())
async def heights(tomb: Tomb) -> dict[str, int]:
    """The `lowest` and `highest` values of `shape.height` for this seed and the other settings."""
    fitting = await tomb.worlds.heights(tomb.request, tomb.spec)
    return {"lowest": fitting[0], "highest": fitting[-1]}


@router.get("/floors", summary="The map of every floor", dependencies=only())
async def floors(tomb: Tomb) -> Response:
    """From the layouts alone, so it is quick enough to follow a slider.

    Grids are a digit a cell, row by row from the north-west. `cells`: 0 corridor, 1 a stair's
    mouth, 2 pit, 3 rubble, 4 room, 5 room with one door, 6 blocked. `east` and `south`, what lies
    on that side: 0 wall, 1 opening, 2 door, 3 secret panel, 4 more of the same room.
    """
    return await tomb.run(lambda world: _floors(tomb, world))


def _floors(tomb: RequestedTomb, world: pyramid.PyramidWorld) -> Response:
    return json_reply(
        {
            **world.about,
            "warnings": tomb.spec.warnings,
            "command": command_for(tomb),
            "floors": [_floor_map(world.floor(index)) for index in range(len(world.plan.floors))],
        }
    )


@router.get("/proof", summary="The verdict, with the route to the vault", dependencies=only())
async def proof(tomb: Tomb) -> Response:
    """`route` is a shortest walk from the entrance, cell by cell. With no river, `goal` differs."""
    return await tomb.run_whole(lambda world: _proof(tomb, world))


def _proof(tomb: RequestedTomb, world: pyramid.PyramidWorld) -> Response:
    region = world.whole()
    verdict, graph = pyramid.check(region), pyramid.place_graph(region)
    goal = "vault" if world.settings.river.enabled else "burial_chamber"
    reached = any(each.kind == goal for each in graph.places)
    return json_reply(
        {
            **verdict.as_json(),
            "goal": goal,
            "route": graph.route if reached else [],
            "command": command_for(tomb, unproved=not verdict),
        }
    )


def _floor_map(floor: Floor) -> dict[str, Any]:
    links = floor.links
    if not floor.settings.floors.secret_passages:
        links = np.where(links == maze.SECRET, np.uint8(maze.WALL), links)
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


router.include_router(inspector_api_meshes.router)
