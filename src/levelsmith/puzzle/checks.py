"""Whether a level's pieces are whole and cover its board exactly."""

from collections import Counter
from collections.abc import Collection

from levelsmith.puzzle.level import SIDE_NAMES, SIDE_STEPS, Level, Piece, Quarter


def piece_problems(level: Level) -> list[str]:
    """A sentence for each piece that is not joined edge to edge. Pieces count from 1."""
    problems = []
    for number, piece in enumerate(level.pieces, 1):
        if not piece.cells:
            problems.append(f"piece {number} has no cells")
        elif loose := _cut_off(piece):
            problems.append(f"piece {number} is not whole: {_name(loose)} not joined to the rest")
    return problems


def cover_problems(level: Level) -> list[str]:
    """A sentence for each way in which the pieces fail to cover every open quarter once."""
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
    return [f"{_name(quarters)} {fault}" for fault, quarters in faults.items() if quarters]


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
