"""Boards whose separate parts nearly always leave a second solution.

It is only nearly always, since two parts may happen to be divided alike. So the board alone
explains a failure, and proves none.
"""

import functools

from levelsmith.puzzle.boards.silhouette import Place, Silhouette
from levelsmith.puzzle.level import Cell
from levelsmith.puzzle.moves import normalized, shapes_of, ways
from levelsmith.puzzle.parts import Parts
from levelsmith.puzzle.settings import Moves


def island_trouble(board: Silhouette, moves: Moves) -> str | None:
    """What lets the pieces of the largest island lie in a second way, and what to change."""
    if board.island_count == 1:
        return None
    largest, *others = (
        shapes_of((Cell(*place) for place in island), moves)
        for island in sorted(board.islands, key=len, reverse=True)
    )
    if len(largest) < len(ways(moves)):
        return (
            "one of its separate parts looks the same when turned, so its pieces fit in two ways; "
            "join the parts, or give each a lopsided shape of its own"
        )
    if largest in others:
        return (
            "two of its separate parts have the same shape, so their pieces can change places; "
            "join the parts, or give each a shape of its own"
        )
    return None


def has_uneven_twins(board: Silhouette, moves: Moves, grown: Parts) -> bool:
    """Whether sliding pieces are shared unevenly between two islands of one shape.

    Those islands can exchange their pieces, and no piece ever leaves its island. So the candidate
    will never be unique. If pieces turn, the exchange may be only a turn of the whole board.
    """
    if moves != "slide" or board.island_count == 1:
        return False
    owners = {(x, y): piece for x, y, piece, _ in grown[: board.area].tolist()}
    return any(
        len({len({owners[place] for place in island}) for island in twins}) > 1
        for twins in _islands_by_shape(board)
    )


@functools.lru_cache(maxsize=16)
def _islands_by_shape(board: Silhouette) -> list[list[list[Place]]]:
    by_shape: dict[tuple[Cell, ...], list[list[Place]]] = {}
    for island in board.islands:
        by_shape.setdefault(normalized(Cell(*place) for place in island), []).append(island)
    return list(by_shape.values())
