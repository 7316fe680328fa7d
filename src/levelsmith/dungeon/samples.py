"""Single rooms of a theme, each built alone in solid rock, to look at and to try its furniture."""

import itertools
from typing import NamedTuple

import numpy as np

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.tiles import TILE, tiles_for
from levelsmith.dungeon.rooms import build_rooms
from levelsmith.dungeon.rooms.room import Design, Doorway, Room
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import RoomKind, Theme
from levelsmith.themes.kinds import Ceiling, Feature, Shape
from levelsmith.voxel import NORTH, Box, Drawing, Painter, Palette, Region, paint
from levelsmith.voxel.materials import Item
from levelsmith.voxel.world.canvas import Canvas

_TORCH = Item("torch", "#ffb24a", light=13)
_WIDE, _ROOMY = tiles_for(11), tiles_for(15)
_COMMON_FEATURE = 0.5


class Sample(NamedTuple):
    room: Room
    """Its one doorway is in the south wall, and leads nowhere."""
    region: Region


def designs_of(kind: RoomKind) -> list[Design]:
    """Enough designs to show each shape, ceiling and feature of a kind. The first is typical."""
    features: list[Feature | None] = [*dict.fromkeys(kind.features)] if kind.feature_chance else []
    if kind.feature_chance < 1 or not features:
        features.insert(len(features) if kind.feature_chance >= _COMMON_FEATURE else 0, None)
    shapes, ceilings = [*dict.fromkeys(kind.shapes)], [*dict.fromkeys(kind.ceilings)]
    choices = zip(itertools.cycle(shapes), itertools.cycle(ceilings), itertools.cycle(features))
    count = max(len(shapes), len(ceilings), len(features))
    return [_design(kind, *choice) for choice in itertools.islice(choices, count)]


def _design(kind: RoomKind, shape: Shape, ceiling: Ceiling, feature: Feature | None) -> Design:
    least, most = map(tiles_for, kind.size)
    if shape == "cross" or feature in ("gallery", "chasm"):
        least = max(least, _WIDE)
    width = max(least, min(most, _WIDE if feature is None else _ROOMY))
    depth = width if shape == "round" else max(width, min(most, width + 1))
    return Design(kind, shape, ceiling, feature, (width * TILE - 1, depth * TILE - 1))


def sample_of(design: Design, theme: Theme, key: int) -> Sample:
    room = _lone_room(design)
    palette = Palette(theme.materials, [_TORCH])
    painter = Painter(palette, key)
    build_rooms([room], theme, Settings(), painter)
    painter.begin(layers.DOORWAYS, "doorways")
    for cell, turn in room.doorways:
        painter.box(Box.doorway(cell, turn, 1, 3), "air")
    recording = painter.finish()
    box = room.space.grown(2, 2, 2)
    rock = np.full(box.shape, palette.value(theme.ground[-1].name), np.uint8)
    canvas = Canvas(box, rock, palette)
    paint(canvas, [Drawing([recording], recording.heights)])
    region = Region(box, canvas.voxels, palette, {}, canvas.marker_sources, canvas.model_sources)
    return Sample(room, region)


def _lone_room(design: Design) -> Room:
    width, depth = design.size
    kind = design.kind
    return Room(
        number=0,
        name=kind.name,
        floor=0,
        design=design,
        y=0,
        space=Box(
            (0, -7 if design.is_deep else -1, 0), (width, 12 if design.is_tall else 5, depth)
        ),
        doorways=(Doorway((width // (2 * TILE) * TILE + 1, 0, depth), NORTH),),
        holds=(),
        purpose=kind.purposes[0] if kind.purposes else "",
        progress=sum(kind.depth) / 2,
        is_start=kind.start,
        is_goal=kind.goal,
    )
