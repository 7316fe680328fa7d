"""Drafts: the cells that each floor reserves before its maze is cut.

Claims are made for the whole stack in a fixed order, and a later one yields: landings, one stair
for each pair of floors, tall rooms and basins, other rooms, further stairs.
"""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from levelsmith.core.randomness import below, decision_key, mix
from levelsmith.pyramid.floors.grid import GridRect, KeyPlace, Stair
from levelsmith.pyramid.floors.kinds import HALL, RoomKind
from levelsmith.pyramid.plan import CORRIDOR_HALF, Plan
from levelsmith.pyramid.plan.switchback import crypt_stair, descent
from levelsmith.pyramid.seals import GEMS, Gem

MOST_ROOMS = 24
MOST_STAIRS = 3

_ATTEMPTS_PER_STAIR = 6
_WEIGHT_UNIT = 1000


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

    _claim_landing(drafts[-1], descent(plan).row, descent(plan).landings[-1][0])
    _claim_landing(drafts[0], crypt_stair(plan).row, crypt_stair(plan).landings[0][0])
    for lower, upper in pairs:
        attempts = _stair_attempts(decision_key(key, "stair", lower.index, 0), lower, upper, length)
        _claim_stair(lower, upper, itertools.chain(attempts, _stair_sweep(upper, length)))
    proposals = [_propose_rooms(draft, key, room_density, kinds) for draft in drafts]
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
    return rect.fits(draft.radius) and rect.clear_of([*draft.blocked, *draft.rooms])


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


def _propose_rooms(
    draft: FloorDraft, key: int, density: float, kinds: Sequence[RoomKind]
) -> dict[GridRect, RoomKind]:
    """Try rooms of two or three grid cells a side at random places, and keep those that fit."""
    side = 2 * draft.radius + 1
    attempts = round(density * (30 + min(side * side, 500) / 7))
    draws = decision_key(key, "rooms", draft.index, np.arange(attempts)[:, None], np.arange(4))
    weights = (max(round(kind.weight(draft.depth) * _WEIGHT_UNIT), 0) for kind in kinds)
    running_weights = list(itertools.accumulate(weights))
    rooms: dict[GridRect, RoomKind] = {}
    taken = list(draft.blocked)
    size_draws, corner_draws, kind_draws = draws[:, :1], draws[:, 1:3], draws[:, 3]
    spans = np.where(below(size_draws, 3) == 0, 2, 1)
    north_wests = below(corner_draws, side - spans) - draft.radius
    rects = map(GridRect._make, np.hstack([north_wests, north_wests + spans]).tolist())
    for rect, kind_draw in zip(rects, kind_draws.tolist(), strict=True):
        if len(rooms) < MOST_ROOMS and rect.clear_of(taken):
            taken.append(rect)
            rooms[rect] = kinds[
                bisect.bisect(running_weights, below(kind_draw, running_weights[-1]))
            ]
    return rooms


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
