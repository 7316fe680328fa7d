"""Generated levels, kept as arrays until one is read."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from levelsmith.puzzle.colors import PALETTE, shades
from levelsmith.puzzle.level import Cell, Grade, Level, Origin, Piece, shared_cell
from levelsmith.puzzle.parts import Integers, Parts
from levelsmith.puzzle.settings import GENERATOR_VERSION, Settings

# A batch is large enough to make the cost of a call small, and yet stays in the processor's cache.
_CELLS_PER_BATCH = 2**16


def batch_size(settings: Settings) -> int:
    """How many levels to handle in one go."""
    return max(1, _CELLS_PER_BATCH // settings.extent)


@dataclass(frozen=True, eq=False, repr=False)
class Pack(Sequence[Level]):
    """Levels of one seed and settings.

    `candidates[i]` is the candidate number of level `i`. `parts[i]` has a row of x, y, piece and
    quarters for each cell and then each cut, in the order of placing; spare rows have no quarters.
    `grades[i]` is its grade, or `grades` is empty if the levels were not steered.
    """

    seed: str
    settings: Settings
    candidates: Integers
    parts: Parts
    grades: tuple[Grade | None, ...] = ()

    def __len__(self) -> int:
        return len(self.candidates)

    def __repr__(self) -> str:
        return f"<Pack of {len(self)} levels: seed={self.seed!r} {self.settings}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> "Pack": ...
    def __getitem__(self, index: int | slice) -> "Level | Pack":
        if isinstance(index, slice):
            rows = self.candidates[index], self.parts[index], self.grades[index]
            return Pack(self.seed, self.settings, *rows)
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no level {index} in a pack of {len(self)}")
        start = operator.index(index) % len(self)
        return next(self[start : start + 1]._levels())

    def __iter__(self) -> Iterator[Level]:
        for batch in self.batches():
            yield from batch._levels()

    def batches(self) -> Iterator["Pack"]:
        """The pack in slices small enough to work on whole."""
        size = batch_size(self.settings)
        return (self[start : start + size] for start in range(0, len(self), size))

    def shades(self) -> Integers:
        """The colour of each piece of each level, as an index into `PALETTE`."""
        board = self.settings.silhouette
        return shades(self.parts, board.width, board.height, self.settings.blocks)

    def _levels(self) -> Iterator[Level]:
        settings, board = self.settings, self.settings.silhouette
        grades = self.grades or [None] * len(self)
        for candidate, parts, piece_shades, grade in zip(
            self.candidates.tolist(), self.parts, self.shades().tolist(), grades, strict=True
        ):
            cells: list[list[Cell]] = [[] for _ in piece_shades]
            for x, y, piece, quarters in parts.tolist():
                if quarters:
                    cells[piece].append(shared_cell(x, y, quarters))
            colors = [PALETTE[shade] for shade in piece_shades]
            yield Level(
                board.width,
                board.height,
                tuple(map(Piece, map(tuple, cells), colors)),
                board.blocked,
                settings.moves,
                origin=Origin(self.seed, GENERATOR_VERSION, candidate, settings),
                unique=grade is not None,
                grade=grade,
            )
