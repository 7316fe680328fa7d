"""Single rooms of a theme, each built alone in solid rock, to look at and to try its furniture."""

import dataclasses
import itertools
from typing import NamedTuple

import numpy as np

from levelsmith.core.randomness import decision_key
from levelsmith.dungeon import layers
from levelsmith.dungeon.hand_made.designs import design_for
from levelsmith.dungeon.layout.tiles import HEADROOM, TIER, TILE, tiles_for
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
    if kind.file:
        return [design_for(kind, each, 1, kind.shapes[0], kind.ceilings[0]) for each in kind.builds]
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
    palette = Palette(theme.materials_with(), [TORCH])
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
    if not kind.file:
        designs += [dataclasses.replace(each, size=max(each.size, largest)) for each in designs]
    palette = Palette(theme.materials_with(), [TORCH])
    for key, design in zip(range(_TRIALS), itertools.cycle(designs)):
        if waiting:
            (interior,) = build_rooms(
                [_lone_room(design)], theme, Settings(), Painter(palette, key)
            )
            waiting -= {names[number] for number in interior.placed[:, WHAT] if number >= 0}
    return sorted(waiting)


def _lone_room(design: Design) -> Room:
    width, depth = design.size
    kind, (below, above) = design.kind, design.tiers
    tile, turn = width // (2 * TILE), 0
    if design.doorway_tiles:
        side = next(side for side, tiles in enumerate(design.doorway_tiles) if tiles)
        tile, turn = design.doorway_tiles[side].bit_length() - 1, -side % 4
        width, depth = (depth, width) if turn % 2 else (width, depth)
    return Room(
        number=0,
        name=kind.name,
        floor=0,
        design=design,
        y=0,
        space=Box(
            (0, min(-below * TIER, -1), 0), (width, max(above * TIER + HEADROOM, _TOP), depth)
        ),
        doorways=(Doorway((tile * TILE + 1, 0, depth), NORTH),),
        holds=(),
        purpose=kind.purposes[0] if kind.purposes else "",
        progress=sum(kind.depth) / 2,
        is_start=kind.start,
        is_goal=kind.goal,
        turn=turn,
    )
