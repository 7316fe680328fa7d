"""A board as the solver sees it: the quarters left to cover, and its symmetries."""

import functools
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.silhouette import Place
from levelsmith.puzzle.level import WHOLE, Cell, Level, Piece, check_one_level
from levelsmith.puzzle.moves import normalized, oriented, ways
from levelsmith.puzzle.parts import FIELDS, NOBODY, PIECE, QUARTERS, Integers, X, Y
from levelsmith.puzzle.settings import Moves

LARGEST_BOARD = 576
MOST_PIECES = 256

# The solver takes parts as signed numbers, since a loose piece may lie off the board.
SolverParts = NDArray[np.int32]
# This bit is added to the quarters of each part of a spare.
SPARE = WHOLE + 1


class Board(NamedTuple):
    """A board as the kernels take it. Its cells are numbered row by row."""

    width: int
    height: int
    bare: Integers
    """The quarters of each cell that are left to cover."""
    ways: Integers
    symmetries: Integers
    """The ways that turn the board into itself, starting with the one that turns nothing."""
    images: Integers
    """For each symmetry, the cell that each bare cell goes to."""
    misplaced_given: int = NOBODY
    """The index of a given that lies off the board or on another, which leaves no solution."""

    @staticmethod
    @functools.lru_cache(maxsize=256)
    def of(width: int, height: int, blocked: tuple[Place, ...], moves: Moves) -> "Board":
        if width * height > LARGEST_BOARD:
            raise InputError(
                f"the board is {width}x{height}; the solver takes up to {LARGEST_BOARD} cells, "
                "such as 24x24"
            )
        closed = set(blocked)
        cells = [Cell(x, y) for y in range(height) for x in range(width) if (x, y) not in closed]
        numbers = [y * width + x for x, y, _ in cells]
        bare = np.zeros(width * height, np.int64)
        bare[numbers] = WHOLE
        symmetries, images = [], []
        for way in range(len(ways(moves))):
            turned = oriented(cells, way)
            if normalized(turned) == normalized(cells):
                # Sorting both alike pairs each turned cell with the cell that it lands on.
                lands = dict(zip(sorted(turned), sorted(cells), strict=True))
                symmetries.append(way)
                images.append(np.zeros_like(bare))
                images[-1][numbers] = [lands[cell].y * width + lands[cell].x for cell in turned]
        return Board(width, height, bare, ways(moves), np.array(symmetries), np.array(images))

    def without(self, cells: Iterable[Cell]) -> "Board":
        """What is left once these cells are covered. It counts as having no symmetry."""
        bare = self.bare.copy()
        for x, y, quarters in cells:
            bare[y * self.width + x] &= ~quarters
        return self._with_only(bare)

    def under(self, parts: NDArray[np.integer]) -> "Board":
        """Only what lies under some parts. It counts as having no symmetry."""
        bare = np.zeros(len(self.bare), np.int64)
        for x, y, _, quarters in parts.tolist():
            bare[y * self.width + x] |= quarters
        return self._with_only(bare)

    def _with_only(self, bare: Integers) -> "Board":
        return self._replace(bare=bare, symmetries=self.symmetries[:1], images=self.images[:1])

    def around(self, givens: dict[int, Piece]) -> "Board":
        """What the givens leave. A symmetry stays only if it turns each given into a given."""
        bare = self.bare.copy()
        for index, given in givens.items():
            for x, y, quarters in given.cells:
                on_board = 0 <= x < self.width and 0 <= y < self.height
                if not on_board or quarters & ~bare[y * self.width + x]:
                    return self._replace(misplaced_given=index)
                bare[y * self.width + x] ^= quarters
        layouts = [
            {self._image(given, symmetry) for given in givens.values()}
            for symmetry in range(len(self.symmetries))
        ]
        kept = [layout == layouts[0] for layout in layouts]
        return self._replace(bare=bare, symmetries=self.symmetries[kept], images=self.images[kept])

    def _image(self, piece: Piece, symmetry: int) -> frozenset[tuple[int, int]]:
        """The cells that a symmetry turns a piece into, each with its quarters."""
        way, lands = self.ways[self.symmetries[symmetry]], self.images[symmetry]
        held: dict[int, int] = {}
        for x, y, quarters in piece.cells:
            cell = lands.item(y * self.width + x)
            held[cell] = held.get(cell, 0) | way.item(quarters)
        return frozenset(held.items())


def board_of(level: Level) -> Board:
    """What a level's givens leave of its board."""
    check_one_level(level)
    check_pieces(len(level.pieces))
    board = Board.of(level.width, level.height, tuple(level.blocked), level.moves)
    givens = {index: piece for index, piece in enumerate(level.pieces) if piece.fixed}
    return board.around(givens) if givens else board


def check_pieces(count: int) -> None:
    if count > MOST_PIECES:
        raise InputError(f"there are {count:,} pieces; the solver takes up to {MOST_PIECES}")


def parts_of(level: Level) -> SolverParts:
    """A row of x, y, piece and quarters for each cell of each piece.

    Givens are left out, and the other pieces are numbered without them.
    """
    return parts_and_starts([level])[0]


def parts_and_starts(levels: Sequence[Level]) -> tuple[SolverParts, Integers]:
    """The parts of level after level, and the row at which each starts, and then their end."""
    pieces: Sequence[Sequence[Piece]] = [level.pieces for level in levels]
    has_marks = any(piece.fixed or piece.optional for each in pieces for piece in each)
    if has_marks:
        pieces = [[piece for piece in each if not piece.fixed] for each in pieces]
    shapes = [piece.cells for each in pieces for piece in each]
    cells = np.fromiter(chain.from_iterable(chain.from_iterable(shapes)), np.int32).reshape(-1, 3)
    lengths = np.fromiter(map(len, shapes), np.intp)
    counts = np.fromiter(map(len, pieces), np.intp)
    firsts = np.append(0, counts.cumsum())
    parts = np.empty((len(cells), FIELDS), np.int32)
    parts[:, X], parts[:, Y], parts[:, QUARTERS] = cells.T
    parts[:, PIECE] = (np.arange(len(shapes)) - firsts[:-1].repeat(counts)).repeat(lengths)
    if has_marks:
        is_spare = np.array([piece.optional for each in pieces for piece in each], bool)
        parts[is_spare.repeat(lengths), QUARTERS] |= SPARE
    return parts, np.append(0, lengths.cumsum())[firsts]
