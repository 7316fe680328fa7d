"""Boards whose separate parts nearly always leave a second solution.

It is only nearly always, since two parts may happen to be divided alike. So this explains a
failure, and proves none.
"""

from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.level import Cell
from levelsmith.puzzle.moves import shapes_of, ways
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
