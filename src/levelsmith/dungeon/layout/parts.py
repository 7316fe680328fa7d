"""The parts that a layout's ways are built from, sorted so that each kind is painted at once."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.dungeon.flows.definition import Link
from levelsmith.dungeon.rooms.room import Doorway
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST, Cell, stepped

# From the middle of a tile to its wall.
TO_THE_WALL = 2


class Facing(NamedTuple):
    """A cell to stand in, and the way that one faces there."""

    cell: Cell
    turn: int


class Tile(NamedTuple):
    middle: Cell
    back: int
    """The turns by which it is left. At the end of a shaft there is one, given twice."""
    onward: int
    is_in_a_shaft: bool = False


class Shaft(NamedTuple):
    top: Cell
    bottom: Cell
    blind_side: int
    """A side on which it has a wall from top to bottom."""


@dataclass
class Parts:
    corridors: list[Tile] = field(default_factory=list)
    arches: list[Facing] = field(default_factory=list)
    """The wall cell between two tiles of one way."""
    flights: list[Facing] = field(default_factory=list)
    """The wall cell at the foot of each flight of stairs, facing up it."""
    ladders: list[Shaft] = field(default_factory=list)
    drops: list[Shaft] = field(default_factory=list)
    doorways: list[tuple[Doorway, Doorway]] = field(default_factory=list)
    """For each link, that of its first room and that of its last. A shared wall has one cell."""


def parts_of(links: Sequence[Link], ways: Sequence[Sequence[Cell]]) -> Parts:
    parts = Parts()
    for link, way in zip(links, ways, strict=True):
        _add_way(parts, link, way)
    return parts


def _add_way(parts: Parts, link: Link, way: Sequence[Cell]) -> None:
    # Each stop is one tile, or the tiles of a shaft.
    stops = [list(cells) for _, cells in itertools.groupby(way, lambda cell: (cell[0], cell[2]))]
    turns = [_turn_towards(here[-1], there[0]) for here, there in itertools.pairwise(stops)]
    walls: dict[Cell, int] = {}
    for (here, there), turn in zip(itertools.pairwise(stops), turns, strict=True):
        leaving, entering = (
            stepped(here[-1], turn, TO_THE_WALL),
            stepped(there[0], turn, -TO_THE_WALL),
        )
        walls[leaving] = walls[entering] = turn
        if leaving[1] != entering[1]:
            is_up = leaving[1] < entering[1]
            parts.flights.append(Facing(leaving, turn) if is_up else Facing(entering, _back(turn)))
    openings = list(itertools.starmap(Facing, walls.items()))
    first, last = openings[0], openings[-1]
    parts.doorways.append((Doorway(first.cell, _back(first.turn)), Doorway(*last)))
    parts.arches += openings[1:-1]
    must_drop = link.one_way
    for stop, (turn_in, turn_out) in zip(stops[1:-1], itertools.pairwise(turns), strict=True):
        if len(stop) == 1:
            parts.corridors.append(Tile(stop[0], _back(turn_in), turn_out))
        else:
            for end, turn in ((stop[0], _back(turn_in)), (stop[-1], turn_out)):
                parts.corridors.append(Tile(end, turn, turn, is_in_a_shaft=True))
            bottom, top = sorted((stop[0], stop[-1]))
            # A ladder is best seen straight ahead.
            sides = (turn_in, (turn_in + 1) % 4, (turn_in + 3) % 4)
            blind_side = next(side for side in sides if side != turn_out)
            (parts.drops if must_drop else parts.ladders).append(Shaft(top, bottom, blind_side))
            must_drop = False


def _turn_towards(here: Cell, there: Cell) -> int:
    if here[0] != there[0]:
        return EAST if there[0] > here[0] else WEST
    return SOUTH if there[2] > here[2] else NORTH


def _back(turn: int) -> int:
    return (turn + 2) % 4
