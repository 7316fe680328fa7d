"""Streaming the world: chunks by coordinate, and the models that they name."""

import base64
import struct
from collections.abc import Iterable
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import ConfigDict, Field, JsonValue

from levelsmith.export.voxpack_chunks import chunk_bytes, model_id
from levelsmith.quest import LevelWorld
from levelsmith.studio.reference import example
from levelsmith.studio.replies import BYTES, binary, json_reply
from levelsmith.studio.worlds.spec import LevelSpec, only
from levelsmith.studio.worlds.store import Level, MountedWorlds
from levelsmith.voxel.box import CHUNK, Cell
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.world import FARTHEST_CELL

router = APIRouter()

LARGEST_BATCH = 1024

_FARTHEST = FARTHEST_CELL // CHUNK
_CHUNKS_TO_A_NEIGHBOURHOOD = 4
_LENGTH = struct.Struct("<I")
_InPath = Annotated[
    int,
    Path(
        ge=-_FARTHEST,
        lt=_FARTHEST,
        description="In chunks, not cells.",
        openapi_examples=example(0),
    ),
]
_InBody = Annotated[int, Field(ge=-_FARTHEST, lt=_FARTHEST)]
_EXAMPLE_BATCH: JsonValue = {
    "seed": "7",
    "chunks": [[0, -2, 0], [1, -2, 0]],
}


class Batch(LevelSpec):
    """A level, and some of its world's chunks."""

    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE_BATCH]})

    chunks: list[tuple[_InBody, _InBody, _InBody]] = Field(
        max_length=LARGEST_BATCH,
        fail_fast=True,
        description="The [cx, cy, cz] of each.",
    )

    def neighbours_together(self) -> list[Cell]:
        """Each chunk once, and near ones together, so that they share what a world has cached."""

        def neighbourhood(chunk: Cell) -> Cell:
            x, y, z = (part // _CHUNKS_TO_A_NEIGHBOURHOOD for part in chunk)
            return y, z, x

        return sorted(set(self.chunks), key=neighbourhood)


@router.get("/chunks/{cx}/{cy}/{cz}", summary="One chunk", dependencies=only(), **binary())
async def chunk(cx: _InPath, cy: _InPath, cz: _InPath, level: Level) -> Response:
    """The same bytes as in a `.voxpack`: one voxel value that fills it, or else a gzip stream."""
    data = await level.run(lambda world: chunk_bytes(world.chunk(cx, cy, cz)))
    return Response(data, media_type=BYTES)


@router.post("/chunks", summary="A batch of chunks", **binary())
async def chunks(request: Request, batch: Batch, worlds: MountedWorlds) -> Response:
    """For each chunk in the order asked: its length in 4 little-endian bytes, then its bytes."""

    def work(world: LevelWorld) -> bytes:
        made = {at: chunk_bytes(world.chunk(*at)) for at in batch.neighbours_together()}
        return b"".join(_LENGTH.pack(len(made[at])) + made[at] for at in batch.chunks)

    return Response(await worlds.run(request, batch, work), media_type=BYTES)


@router.get("/models", summary="The models of a whole level", dependencies=only())
async def level_models(level: Level) -> Response:
    """The `id`, `name`, `colors` and Base64 `cells` of each model that a `.voxpack` would hold."""

    def work(world: LevelWorld) -> Response:
        return _models_reply(world.region(*world.whole_box.in_whole_chunks()).microvoxels.models)

    return await level.run_whole(work)


@router.post("/models", summary="The models that some chunks name")
async def chunk_models(request: Request, batch: Batch, worlds: MountedWorlds) -> Response:
    """Ask when a chunk names an id that you lack. An id means the same in every world."""

    def work(world: LevelWorld) -> Response:
        regions = (world.chunk(*at) for at in batch.neighbours_together())
        return _models_reply({model for region in regions for model in region.microvoxels.models})

    return await worlds.run(request, batch, work)


def _models_reply(models: Iterable[Model]) -> Response:
    by_id = {model_id(model): model for model in [*models, torch_model()]}
    entries = [
        {
            "id": key,
            "name": model.name,
            "colors": model.colors,
            "cells": base64.b64encode(model.cells.tobytes()).decode(),
        }
        for key, model in sorted(by_id.items())
    ]
    return json_reply({"models": entries})
