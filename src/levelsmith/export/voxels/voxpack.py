"""A region as `.voxpack`: a zip from which a game reads one chunk at a time."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

import numpy as np
from numpy.typing import ArrayLike

from levelsmith.core.zips import steady_zip
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.export.voxels.promises import described
from levelsmith.export.voxpack_chunks import Entry, encode, model_id, model_records
from levelsmith.quest import Quest, Survey, place_graph, quest_of
from levelsmith.quest.looks import model_of
from levelsmith.voxel.box import CHUNK, Box, Cell, chunk_of
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import storeys_in

FORMAT = "levelsmith-voxpack"
VERSION = 1

# In the index, lower numbers are the voxel value that fills a chunk.
_HAS_MEMBER = 256


def write(region: Region, file: BinaryIO, options: VoxelOptions, survey: Survey | None) -> None:
    quest = quest_of(region)
    pickups = quest.pickups if quest else ()
    # Torches and pickups are not in the voxels, and a game needs their models too.
    drawn = [torch_model(), *(model_of(pickup, region) for pickup in pickups)]
    models = {model_id(each): each for each in [*region.microvoxels.models, *drawn] if each}
    markers = [marker.as_json() for marker in region.markers]
    shapes = np.array([each.cells for each in models.values()], np.uint8)
    manifest = _manifest(region, models, markers)
    if quest is not None:
        manifest["quest"] = _quest_entry(quest, region)
    if survey is not None:
        manifest["graph"] = place_graph(survey).as_json()
    index = []
    with steady_zip(file) as pack:
        pack.writestr(ZipInfo("manifest.json"), json_text(manifest), ZIP_DEFLATED)
        pack.writestr(ZipInfo("models.bin"), shapes.tobytes(), ZIP_DEFLATED)
        for (x, y, z), data in _chunks(region, markers):
            index.append(data[0] if len(data) == 1 else _HAS_MEMBER)
            if len(data) > 1:
                pack.writestr(ZipInfo(f"chunks/{x}_{y}_{z}"), data, ZIP_STORED)
        pack.writestr(ZipInfo("index.bin"), np.array(index, "<u2").tobytes(), ZIP_DEFLATED)


def _manifest(region: Region, models: dict[str, Model], markers: list[Entry]) -> dict[str, Any]:
    chunks = _chunk_range(region.box)
    return {
        "format": FORMAT,
        "version": VERSION,
        "about": {key: value for key, value in region.about.items() if key != "quest"},
        "storeys": [dataclasses.asdict(each) for each in storeys_in(region.about)],
        "lo": region.box.lo,
        "hi": region.box.hi,
        "chunk_lo": chunks.lo,
        "chunk_hi": chunks.hi,
        "materials": [dataclasses.asdict(each) for each in region.palette.materials],
        "items": [dataclasses.asdict(each) for each in region.palette.items],
        "models": [
            {"id": key, "name": each.name, "colors": each.colors} for key, each in models.items()
        ],
        "torch_model": model_id(torch_model()),
        "markers": markers,
    }


def _quest_entry(quest: Quest, region: Region) -> dict[str, Any]:
    """Unlike `Quest.as_json` it leaves no key out, so that a game's reader needs no defaults."""
    pickups, palette = [], region.palette
    for pickup in quest.pickups:
        model = model_of(pickup, region)
        pickups.append({**described(pickup, palette), "model": model_id(model) if model else ""})
    return {
        "start": quest.start,
        "goal": quest.goal,
        "goal_lo": quest.goal_box.lo,
        "goal_hi": quest.goal_box.hi,
        "body": dataclasses.asdict(quest.body),
        "gates": [described(gate, palette) for gate in quest.gates],
        "pickups": pickups,
    }


def _chunk_range(box: Box) -> Box:
    """The coordinates of the chunks that meet a box."""
    x, y, z = box.hi
    return Box.spanning(chunk_of(box.lo), chunk_of((x - 1, y - 1, z - 1)))


def _by_chunk(entries: Sequence[Any], cells: ArrayLike, chunks: Box) -> Iterator[list[Any]]:
    """The entries whose cells lie in each of the chunks, in the order of y, then z, then x."""
    x, y, z = (np.asarray(cells, np.int64).reshape(-1, 3) // CHUNK - chunks.lo).T
    numbers = np.ravel_multi_index((y, z, x), chunks.shape)
    ordered = map(entries.__getitem__, np.argsort(numbers, kind="stable").tolist())
    for count in np.bincount(numbers, minlength=chunks.volume).tolist():
        yield list(itertools.islice(ordered, count))


def _chunks(region: Region, markers: list[Entry]) -> Iterator[tuple[Cell, bytes]]:
    """Each chunk's bytes, in the order of y, then z, then x. Cells outside the region are air."""
    (x0, y0, z0), (x1, y1, z1) = chunks = _chunk_range(region.box)
    records_in = _by_chunk(model_records(region.microvoxels), region.microvoxels.cells, chunks)
    markers_in = _by_chunk(markers, [each.position for each in region.markers], chunks)
    for y, z in itertools.product(range(y0, y1), range(z0, z1)):
        lo = CHUNK * x0, CHUNK * y, CHUNK * z
        row = Box(lo, (CHUNK * x1, lo[1] + CHUNK, lo[2] + CHUNK))
        voxels = np.zeros(row.shape, np.uint8)
        voxels[row.overlap(region.box).slices(lo)] = region.voxels[row.slices(region.origin)]
        cubes = voxels.reshape(CHUNK, CHUNK, -1, CHUNK).transpose(2, 0, 1, 3).copy()
        for x, cube in enumerate(cubes, x0):
            yield (x, y, z), encode(cube.tobytes(), next(records_in), next(markers_in))
