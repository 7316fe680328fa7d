"""Step 4: share some cells between their owner, A, and the piece ahead, B.

    behind  cut  ahead                 behind  cut  ahead
    +-----+-----+-----+                +-----+-----+-----+
    |     |\\ B  |     |   or, where    |     |  A /|     |
    |  A  |A> B |  B  |   that would   |  A  | A <B|  B  |
    |     |/ B  |     |   split A:     |     |  A \\|     |
    +-----+-----+-----+                +-----+-----+-----+

`owners[spot, side]` is the piece that holds a quarter, or `NOBODY` off the board.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable
from levelsmith.core.randomness import below, mix
from levelsmith.puzzle.generation.growth import deal
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.parts import (
    NOBODY,
    PIECE,
    QUARTERS,
    SPOT_STEPS,
    Parts,
    Scratch,
    X,
    Y,
    spot_of,
    unsigned,
    write_part,
)

# A piece may have any number of quarters, as long as it keeps the four of one cell.
_ANY_SIZE = (4, 2**31)


@jitable
def cut_cells(
    key: int,
    parts: Parts,
    deck: Scratch,
    owners: Scratch,
    sizes: NDArray[np.int64],
    reached: Scratch,
    queue: Scratch,
) -> int:
    """Try cells in random order until `parts` is full, and return the number of cuts made."""
    area = len(deck)
    note_owners(parts, area, owners, sizes)
    for slot in range(area):
        deck[slot] = slot
    filled = area
    for dealt in range(area):
        if filled == len(parts):
            break
        draw = mix(key, dealt)
        slot = deal(deck, dealt, draw)
        spot, piece = spot_of(parts[slot, X], parts[slot, Y]), np.int64(parts[slot, PIECE])
        ahead = _choose_ahead(mix(draw, slot), spot, piece, owners)
        if ahead < 0:
            continue
        given = quarters_to_give(spot, ahead, piece, _ANY_SIZE, owners, sizes, reached, queue)
        if given:
            make_cut(parts, slot, filled, spot, ahead, given, owners, sizes)
            filled += 1
    return filled - area


@jitable
def quarters_to_give(
    spot: int,
    ahead: int,
    piece: Any,
    size_range: tuple[int, int],
    owners: Scratch,
    sizes: NDArray[np.int64],
    reached: Scratch,
    queue: Scratch,
) -> int:
    """The quarters that a cut gives to the piece ahead, or 0 if a size would leave the range."""
    splits = _would_split(spot, ahead, piece, owners, reached, queue)
    amount = 1 if splits else 3
    smallest, largest = size_range
    receiver = facing(spot, ahead, owners)
    if sizes[piece] - amount < smallest or sizes[receiver] + amount > largest:
        return 0
    quarter_ahead, quarter_behind = 1 << ahead, 1 << (ahead ^ 2)
    return quarter_ahead if splits else WHOLE ^ quarter_behind


@jitable
def make_cut(
    parts: Parts,
    slot: int,
    new_slot: int,
    spot: int,
    ahead: int,
    given: int,
    owners: Scratch,
    sizes: NDArray[np.int64],
) -> None:
    """Give some quarters of a whole cell to the piece ahead."""
    piece, receiver = owners[spot, 0], facing(spot, ahead, owners)
    for side in range(4):
        owners[spot, side] = receiver if given >> side & 1 else piece
    amount = 1 if given == 1 << ahead else 3
    sizes[piece] -= amount
    sizes[receiver] += amount
    parts[slot, QUARTERS] = WHOLE ^ given
    write_part(parts, new_slot, spot, np.int64(receiver), given)


@jitable
def note_owners(parts: Parts, area: int, owners: Scratch, sizes: NDArray[np.int64]) -> None:
    """Note who holds each quarter and how many each piece holds, before any cut."""
    for piece in range(len(sizes)):
        sizes[piece] = 0
    for slot in range(area):
        spot, owner = spot_of(parts[slot, X], parts[slot, Y]), parts[slot, PIECE]
        sizes[owner] += 4
        for side in range(4):
            owners[spot, side] = owner


@jitable
def facing(spot: int, side: int, owners: Scratch) -> Any:
    """The piece across one side of a cell."""
    return owners[unsigned(spot + SPOT_STEPS[side]), side ^ 2]


@jitable
def _choose_ahead(draw: int, spot: int, piece: Any, owners: Scratch) -> int:
    """A random side of a cell towards which it can be cut, or -1 if there is none."""
    upright = ahead_on_axis(spot, 0, piece, owners)
    across = ahead_on_axis(spot, 1, piece, owners)
    prefers_across = (across >= 0) & (below(draw, 2) == 1)
    return across if (upright < 0) | prefers_across else upright


@jitable
def ahead_on_axis(spot: int, side: int, piece: Any, owners: Scratch) -> int:
    """Which of `side` and its opposite can be ahead in a cut, or -1 if neither can.

    Another piece must lie across the side that is ahead, and the cell's own piece behind.
    """
    near, far = facing(spot, side, owners), facing(spot, side ^ 2, owners)
    is_own_on_one_side = (near == piece) != (far == piece)
    are_both_on_board = min(near, far) != NOBODY
    return side + 2 * int(near == piece) if is_own_on_one_side & are_both_on_board else -1


@jitable
def _would_split(
    spot: int, ahead: int, piece: Any, owners: Scratch, reached: Scratch, queue: Scratch
) -> bool:
    """Whether the piece would fall apart if it kept only the quarter behind."""
    behind = spot + SPOT_STEPS[ahead ^ 2]
    for side in (ahead ^ 1, ahead ^ 3):
        if facing(spot, side, owners) == piece and not _joined_around(
            spot, behind, spot + SPOT_STEPS[side], piece, owners, reached, queue
        ):
            return True
    return False


@jitable
def _joined_around(
    avoided: int,
    one: int,
    other: int,
    piece: Any,
    owners: Scratch,
    reached: Scratch,
    queue: Scratch,
) -> bool:
    """Whether a path within the piece joins two spots without crossing a third.

    It floods from both ends and stops when they meet or either runs dry, so a large piece is
    searched only near the cut. `reached` marks the spots of one flood with 1 and those of the other
    with -1, and is cleared afterwards.
    """
    queue[0], queue[1] = one, other
    reached[one], reached[other] = 1, -1
    head, tail = 0, 2
    lead = 0
    met = False
    # `lead` is how many more queued spots one flood has than the other. If it equals the length of
    # the queue, the other flood has run dry.
    while not met and tail - head > abs(lead):
        spot = queue[head]
        flood = int(reached[spot])
        head += 1
        lead -= flood
        for side in range(4):
            beside = unsigned(spot + SPOT_STEPS[side])
            joined = (owners[spot, side] == piece) & (owners[beside, side ^ 2] == piece)
            met |= joined & (reached[beside] == -flood)
            fresh = int(joined & (reached[beside] == 0) & (beside != unsigned(avoided)))
            queue[tail] = beside
            reached[beside] += fresh * flood
            tail += fresh
            lead += fresh * flood
    for index in range(tail):
        reached[queue[index]] = 0
    return met
