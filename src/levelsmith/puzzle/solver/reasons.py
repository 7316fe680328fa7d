"""Why a level has no solution, where the cause is plain. Pieces count from 1."""

from collections.abc import Sequence
from dataclasses import replace

from levelsmith.puzzle.level import Level
from levelsmith.puzzle.settings import Moves
from levelsmith.puzzle.solver.board import board_of, parts_of
from levelsmith.puzzle.solver.search import Search

_FREER: dict[Moves, tuple[Moves, ...]] = {
    "slide": ("rotate", "flip"),
    "rotate": ("flip",),
    "flip": (),
}
_NEEDS = {"rotate": "turned", "flip": "mirrored"}
_STEPS_FOR_ANOTHER_RULE = 200_000


def why_unsolvable(level: Level, search: Search, numbers: Sequence[int]) -> str:
    """`search` has found nothing for the level's pieces with these indices."""
    board_area = sum(bare.bit_count() for bare in search.board.bare.tolist())
    pieces_area = int(search.shapes.areas.sum())
    if board_area != pieces_area:
        return (
            f"the areas differ: the pieces cover {pieces_area / 4:g} cells, and the board has "
            f"{board_area / 4:g} to cover"
        )
    causes = [
        f"piece {numbers[each] + 1} fits nowhere" for each in search.pieces_that_fit_nowhere()
    ]
    causes += [f"no piece can cover cell {cell}" for cell in search.cells_that_nothing_fits()]
    if len(numbers) < len(level.pieces):
        return ": ".join(["the pieces already placed leave no way to finish", *causes[:1]])
    for moves in _FREER[level.moves]:
        freer = replace(level, moves=moves)
        if Search(board_of(freer), parts_of(freer)).advance(_STEPS_FOR_ANOTHER_RULE):
            forbidden = (
                f"the moves forbid it: it can be solved with a piece {_NEEDS[moves]}, which needs "
                f'moves "{moves}", not "{level.moves}"'
            )
            return "; ".join([forbidden, *causes[:1]])
    return causes[0] if causes else "every way of placing the pieces leaves a gap"
