"""Drafts: the cells that each floor reserves before its maze is cut.

Claims are made for the whole stack in a fixed order, and a later one yields: landings, one stair
for each pair of floors, tall rooms and basins, other rooms, further stairs.
"""

import bisect
import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from levelsmith.core.randomness import below, decision_key, mix
from levelsmith.pyramid.floors.grid import GridRect, KeyPlace, Stair
from levelsmith.pyramid.floors.kinds import HALL, RoomKind
from levelsmith.pyramid.floors.maze import Grid
from levelsmith.pyramid.plan import CORRIDOR_HALF, Plan
from levelsmith.pyramid.plan.switchback import crypt_stair, descent
from levelsmith.pyramid.seals import GEMS, Gem

MOST_ROOMS = 24
MOST_STAIRS = 3

_ATTEMPTS_PER_STAIR = 6
_WEIGHT_UNIT = 1000

# A room's first column and row, counted from the grid's north-west corner; how many more cells it
# spans each way; and the draw for its kind.
_Try = tuple[int, int, int, int]


@dataclass
class FloorDraft:
    index: int
    radius: int
    depth: float
    """From 0 on the top floor to 1 on the lowest."""
    blocked: list[GridRect] = field(default_factory=list)
    """Cells with no floor of their own: stairs, landings, voids, and what lies under basins."""
    mouths: list[tuple[int, int]] = field(default_factory=list)
    """Corridor cells that a stair or a landing opens into."""
    rooms: dict[GridRect, RoomKind] = field(default_factory=dict)
    stairs: list[Stair] = field(default_factory=list)
    """Those that lead up from this floor."""
    seal: Gem | None = None
    """What shuts the way down from this floor, if anything does."""
    keys: list[KeyPlace] = field(default_factory=list)
    cells: Grid | None = field(default=None, compare=False)
    """What each cell is drafted as, once a layout has worked that out."""


def draft_floors(
    plan: Plan, key: int, room_density: float, kinds: Sequence[RoomKind]
) -> tuple[FloorDraft, ...]:
    """Every floor's draft, lowest first."""
    last = len(plan.floors) - 1
    drafts = [
        FloorDraft(index, plan.grid_radius(y), 1 - index / max(last, 1))
        for index, y in enumerate(plan.floors)
    ]
    for gem, index in zip(GEMS, plan.sealed_floors, strict=False):
        drafts[index].seal = gem
    pairs = list(itertools.pairwise(drafts))
    # The run between two corridors holds the steps and a level cell before the first.
    length = max((plan.pitch + 2 * CORRIDOR_HALF + 1) // plan.cell_pitch, 1)

    from_above, to_the_crypt = descent(plan), crypt_stair(plan)
    _claim_landing(drafts[-1], from_above.row, from_above.landings[-1][0])
    _claim_landing(drafts[0], to_the_crypt.row, to_the_crypt.landings[0][0])
    for lower, upper in pairs:
        attempts = _stair_attempts(decision_key(key, "stair", lower.index, 0), lower, upper, length)
        _claim_stair(lower, upper, itertools.chain(attempts, _stair_sweep(upper, length)))
    tries = _room_tries(drafts, key, room_density)
    proposals = [_propose_rooms(*each, kinds) for each in zip(drafts, tries, strict=True)]
    for draft, rooms in zip(drafts, proposals, strict=True):
        for rect, kind in rooms.items():
            if kind.tall or kind.sunken:
                _claim_room_across_floors(drafts, draft, rect, kind)
    for draft, rooms in zip(drafts, proposals, strict=True):
        for rect, kind in rooms.items():
            if rect not in draft.rooms and rect.clear_of(draft.blocked):
                draft.rooms[rect] = HALL if kind.tall or kind.sunken else kind
    for lower, upper in pairs:
        for number in range(1, 1 + below(decision_key(key, "stairs", lower.index), MOST_STAIRS)):
            stair_key = decision_key(key, "stair", lower.index, number)
            _claim_stair(lower, upper, _stair_attempts(stair_key, lower, upper, length))
    return tuple(drafts)


def _is_free(draft: FloorDraft, rect: GridRect) -> bool:
    return rect.fits(draft.radius) and rect.clear_of(draft.blocked) and rect.clear_of(draft.rooms)


def _claim_landing(draft: FloorDraft, row: int, side: int) -> None:
    draft.blocked.append(GridRect(-1, row, 1, row))
    draft.mouths.append((2 * side, row))


def _stair_side(lower: FloorDraft) -> int:
    """Stairs keep north (-1) and south (1) by turns.

    So the way down zigzags, and one pair's stairs never take the room of the next pair's.
    """
    return 1 if lower.index % 2 else -1


def _stair_attempts(key: int, lower: FloorDraft, upper: FloorDraft, length: int) -> Iterator[Stair]:
    for attempt in range(_ATTEMPTS_PER_STAIR):
        draw = mix(key, attempt)
        column = below(draw, 2 * upper.radius + 1) - upper.radius
        row = _stair_side(lower) * (upper.radius - below(mix(draw, 0), upper.radius // 2 + 1))
        yield Stair(column, row, draw & 3, length)


def _stair_sweep(upper: FloorDraft, length: int) -> Iterator[Stair]:
    """Every possible stair, as a last resort. One in the second row from the middle always fits."""
    cells = range(-upper.radius, upper.radius + 1)
    for column, row, turn in itertools.product(cells, cells, range(4)):
        yield Stair(column, row, turn, length)


def _claim_stair(lower: FloorDraft, upper: FloorDraft, candidates: Iterator[Stair]) -> None:
    side = _stair_side(lower)
    for stair in candidates:
        rect = stair.rect
        on_its_side = rect.north * side > 0 and rect.south * side > 0
        in_grid = max(map(abs, stair.foot + stair.head)) <= upper.radius
        if on_its_side and in_grid and _is_free(lower, rect) and _is_free(upper, rect):
            lower.stairs.append(stair)
            for draft, mouth in ((lower, stair.foot), (upper, stair.head)):
                draft.blocked.append(rect)
                draft.mouths.append(mouth)
            return


def _room_tries(drafts: Sequence[FloorDraft], key: int, density: float) -> list[Iterator[_Try]]:
    """For each floor, rooms of two or three grid cells a side at random places."""
    sides = [2 * draft.radius + 1 for draft in drafts]
    counts = [round(density * (30 + min(side * side, 500) / 7)) for side in sides]
    floors, attempts = np.arange(len(drafts))[:, None], np.arange(max(counts))
    size_draws, west_draws, north_draws, kind_draws = decision_key(
        key, "rooms", floors, attempts, np.arange(4)[:, None, None]
    )
    spans = np.where(below(size_draws, 3) == 0, 2, 1)
    leeway = np.array(sides)[:, None] - spans
    tries = np.stack([below(west_draws, leeway), below(north_draws, leeway), spans, kind_draws], 1)
    return [
        zip(*floor[:, :count].tolist(), strict=True)
        for floor, count in zip(tries, counts, strict=True)
    ]


def _propose_rooms(
    draft: FloorDraft, tries: Iterator[_Try], kinds: Sequence[RoomKind]
) -> dict[GridRect, RoomKind]:
    """Keep the tries that are clear of all before them, and draw a kind for each."""
    weights = (max(round(kind.weight(draft.depth) * _WEIGHT_UNIT), 0) for kind in kinds)
    running_weights = list(itertools.accumulate(weights))
    rooms: dict[GridRect, RoomKind] = {}
    # A set of cells is the bits of an integer. The grid gets a border, for the cells around a room.
    radius, side = draft.radius, 2 * draft.radius + 3

    def bits_of(rect: GridRect) -> int:
        west, north, east, south = rect
        shape = _block_of_bits(east - west + 1, south - north + 1, side)
        return shape << ((north + radius + 1) * side + west + radius + 1)

    taken = functools.reduce(operator.or_, map(bits_of, draft.blocked), 0)
    room_and_around = [_block_of_bits(span + 3, span + 3, side) for span in range(3)]
    for column, row, span, kind_draw in tries:
        if not taken & (room_and_around[span] << (row * side + column)):
            west, north = column - radius, row - radius
            rect = GridRect(west, north, west + span, north + span)
            taken |= bits_of(rect)
            rooms[rect] = kinds[
                bisect.bisect(running_weights, below(kind_draw, running_weights[-1]))
            ]
            if len(rooms) == MOST_ROOMS:
                break
    return rooms


@functools.lru_cache(maxsize=1024)
def _block_of_bits(columns: int, rows: int, side: int) -> int:
    """The bits of a rectangle in the north-west corner of a grid, which is stored row after row."""
    return sum(((1 << columns) - 1) << (row * side) for row in range(rows))


def _claim_room_across_floors(
    drafts: list[FloorDraft], draft: FloorDraft, rect: GridRect, kind: RoomKind
) -> None:
    above = drafts[draft.index + 1 : draft.index + 2] if kind.tall else []
    # A basin of the lowest floor lies in the undercroft's roof.
    beneath = [drafts[draft.index - 1]] if kind.sunken and draft.index else []
    # A tall room needs a floor above to rise through, and must not pierce a sealed one.
    may_rise = bool(above) and above[0].seal is None
    is_free = all(_is_free(each, rect) for each in [draft, *above, *beneath])
    if is_free and (may_rise or not kind.tall):
        draft.rooms[rect] = kind
        for other in above + beneath:
            other.blocked.append(rect)
