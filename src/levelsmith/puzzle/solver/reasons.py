"""Explaining why a level has no solution, where the cause is plain."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from levelsmith.puzzle.boards.silhouette import Place
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.settings import Moves
from levelsmith.puzzle.solver.board import board_of, parts_of
from levelsmith.puzzle.solver.search import Search

_FREER_MOVES: dict[Moves, tuple[Moves, ...]] = {
    "slide": ("rotate", "flip"),
    "rotate": ("flip",),
    "flip": (),
}
_WHAT_MOVES_ADD = {"rotate": "turned", "flip": "mirrored"}
_STEPS_FOR_ANOTHER_RULE = 200_000


class Reason(NamedTuple):
    """Why there is no solution or no answer, and the pieces and cells that the sentence names."""

    sentence: str
    pieces: Sequence[int] = ()
    """These are indices. The sentence counts pieces from 1."""
    cells: Sequence[Place] = ()


def why_unsolvable(level: Level, search: Search, loose: Sequence[int]) -> Reason:
    """Explain a search that found nothing. `loose` has the indices of the pieces that it tried."""
    board_area = sum(bare.bit_count() for bare in search.board.bare.tolist())
    pieces_area = int(search.shapes.areas.sum())
    if board_area != pieces_area:
        return Reason(
            f"the areas differ: the pieces cover {pieces_area / 4:g} cells, and the board has "
            f"{board_area / 4:g} to cover"
        )
    misfit = _first_misfit(search, loose)
    if len(loose) < len(level.pieces):
        return _followed_by("the pieces already placed leave no way to finish", ": ", misfit)
    for moves in _FREER_MOVES[level.moves]:
        freer = replace(level, moves=moves)
        if Search(board_of(freer), parts_of(freer)).advance(_STEPS_FOR_ANOTHER_RULE):
            forbidden = (
                f"the moves forbid it: it can be solved with a piece {_WHAT_MOVES_ADD[moves]}, "
                f'which needs moves "{moves}", not "{level.moves}"'
            )
            return _followed_by(forbidden, "; ", misfit)
    return misfit or Reason("every way of placing the pieces leaves a gap")


def _first_misfit(search: Search, loose: Sequence[int]) -> Reason | None:
    """A piece that fits nowhere, or else a cell that no piece can cover, if there is either."""
    if pieces := search.pieces_that_fit_nowhere():
        piece = loose[pieces[0]]
        return Reason(f"piece {piece + 1} fits nowhere", pieces=[piece])
    if cells := search.cells_that_nothing_fits():
        return Reason(f"no piece can cover cell {cells[0]}", cells=[cells[0]])
    return None


def _followed_by(opening: str, separator: str, detail: Reason | None) -> Reason:
    if detail is None:
        return Reason(opening)
    return detail._replace(sentence=opening + separator + detail.sentence)
