"""Whether a level's pieces are whole and cover its board exactly."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from levelsmith.puzzle.level import SIDE_NAMES, SIDE_STEPS, Level, Piece, Quarter


class Fault(NamedTuple):
    """Something wrong with a level's pieces, and where it is."""

    sentence: str
    pieces: list[int]
    """The indices of the pieces at fault. The sentence counts them from 1."""
    quarters: Collection[Quarter]


def piece_problems(level: Level) -> list[str]:
    """The sentences of `piece_faults`."""
    return [fault.sentence for fault in piece_faults(level)]


def cover_problems(level: Level) -> list[str]:
    """The sentences of `cover_faults`."""
    return [fault.sentence for fault in cover_faults(level)]


def piece_faults(level: Level) -> list[Fault]:
    """Each piece that is not joined edge to edge."""
    faults = []
    for index, piece in enumerate(level.pieces):
        if not piece.cells:
            faults.append(Fault(f"piece {index + 1} has no cells", [index], ()))
        elif loose := _cut_off(piece):
            sentence = f"piece {index + 1} is not whole: {_name(loose)} not joined to the rest"
            faults.append(Fault(sentence, [index], loose))
    return faults


def cover_faults(level: Level) -> list[Fault]:
    """Each way in which the pieces fail to cover every open quarter once."""
    blocked = set(level.blocked)
    board = {
        (x, y, side)
        for y in range(level.height)
        for x in range(level.width)
        if (x, y) not in blocked
        for side in range(4)
    }
    covered = Counter(quarter for piece in level.pieces for quarter in piece.quarters())
    strays = covered.keys() - board
    faults = {
        "covered more than once": [quarter for quarter, times in covered.items() if times > 1],
        "not covered": list(board - covered.keys()),
        "blocked, yet covered": [quarter for quarter in strays if quarter[:2] in blocked],
        "off the board": [quarter for quarter in strays if quarter[:2] not in blocked],
    }
    return [
        Fault(f"{_name(quarters)} {fault}", _holders(level, set(quarters)), quarters)
        for fault, quarters in faults.items()
        if quarters
    ]


def _holders(level: Level, quarters: set[Quarter]) -> list[int]:
    """The indices of the pieces that lie on any of these quarters."""
    return [
        index
        for index, piece in enumerate(level.pieces)
        if not quarters.isdisjoint(piece.quarters())
    ]


def _cut_off(piece: Piece) -> set[Quarter]:
    """The quarters that cannot be reached from the piece's first."""
    flood = list(piece.quarters())
    unreached = set(flood) - set(flood[:1])
    del flood[1:]
    for x, y, side in flood:
        dx, dy = SIDE_STEPS[side]
        for beside in ((x, y, side ^ 1), (x, y, side ^ 3), (x + dx, y + dy, side ^ 2)):
            if beside in unreached:
                unreached.remove(beside)
                flood.append(beside)
    return unreached


def _name(quarters: Collection[Quarter]) -> str:
    """The first of some quarters and how many there are, as the subject of a sentence."""
    x, y, side = min(quarters, key=lambda quarter: (quarter[1], quarter))
    first = f"the {SIDE_NAMES[side]} quarter of cell ({x}, {y})"
    return f"{first} is" if len(quarters) == 1 else f"{first} and {len(quarters) - 1:,} more are"
