"""Single rooms of a theme, each built alone in solid rock, to look at and to try its furniture."""

import dataclasses
import itertools
from typing import NamedTuple

import numpy as np

from levelsmith.core.randomness import decision_key
from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.tiles import TILE, tiles_for
from levelsmith.dungeon.rooms import build_rooms
from levelsmith.dungeon.rooms.furnishing.placed import WHAT
from levelsmith.dungeon.rooms.room import Design, Doorway, Room
from levelsmith.dungeon.settings import Settings
from levelsmith.dungeon.works import TORCH
from levelsmith.themes import RoomKind, Theme
from levelsmith.themes.kinds import Ceiling, Feature, Shape
from levelsmith.themes.uses import props_in
from levelsmith.voxel import NORTH, Box, Drawing, Painter, Palette, Region, paint
from levelsmith.voxel.world.canvas import Canvas

_WIDE, _ROOMY = tiles_for(11), tiles_for(15)
_COMMON_FEATURE = 0.5
_TRIALS = 24
# The tier over a sample is free, so its vault has its full height.
_TOP = 12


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
    palette = Palette(theme.materials, [TORCH])
    painter = Painter(palette, decision_key(key, room.name))
    build_rooms([room], theme, Settings(), painter)
    painter.begin(layers.DOORWAYS, "doorways")
    for cell, turn in room.doorways:
        painter.box(Box.doorway(cell, turn, 1, 3), "air")
    recording = painter.finish()
    box = room.space.grown(2, 2, 2)
    rock = np.full(box.shape, palette.value(theme.ground[-1].name), np.uint8)
    canvas = Canvas(box, rock, palette)
    paint(canvas, [Drawing([recording], recording.heights)])
    about = {"bestiary": theme.bestiary}
    region = Region(box, canvas.voxels, palette, about, canvas.marker_sources, canvas.model_sources)
    return Sample(room, region)


def unplaced_props(kind: RoomKind, theme: Theme) -> list[str]:
    """The props of a kind's furniture that found no place in any of some rooms of that kind."""
    # A centrepiece's later groups only stand in for the first, where that does not fit.
    wanted = (
        rule.model_copy(update={"props": rule.props[:1]}) if rule.at in ("head", "centre") else rule
        for rule in kind.furniture
    )
    waiting, names = props_in(wanted), list(theme.props)
    designs = designs_of(kind)
    largest = (tiles_for(kind.size[1]) * TILE - 1,) * 2
    designs += [dataclasses.replace(each, size=max(each.size, largest)) for each in designs]
    palette = Palette(theme.materials, [TORCH])
    for key, design in zip(range(_TRIALS), itertools.cycle(designs)):
        if waiting:
            (interior,) = build_rooms(
                [_lone_room(design)], theme, Settings(), Painter(palette, key)
            )
            waiting -= {names[number] for number in interior.placed[:, WHAT] if number >= 0}
    return sorted(waiting)


def _lone_room(design: Design) -> Room:
    width, depth = design.size
    kind = design.kind
    return Room(
        number=0,
        name=kind.name,
        floor=0,
        design=design,
        y=0,
        space=Box((0, -7 if design.is_deep else -1, 0), (width, _TOP, depth)),
        doorways=(Doorway((width // (2 * TILE) * TILE + 1, 0, depth), NORTH),),
        holds=(),
        purpose=kind.purposes[0] if kind.purposes else "",
        progress=sum(kind.depth) / 2,
        is_start=kind.start,
        is_goal=kind.goal,
    )
