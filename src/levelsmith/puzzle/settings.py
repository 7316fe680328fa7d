"""What the generator is asked for, and the requests that no level can meet."""

from typing import Literal, Self

from pydantic import Field, model_validator

from levelsmith.core.settings import SettingsModel

Moves = Literal["slide", "rotate", "flip"]

# Raise it whenever a seed and settings come to give another level.
GENERATOR_VERSION = 1

LARGEST_GRID = 256
_SMALLEST_GRID_WITH_CUTS = 3
_CELLS_PER_DEFAULT_CUT = 9
_CELLS_PER_BLOCK_FOR_PAIRS = 3


class Settings(SettingsModel):
    """The inputs of the puzzle generator."""

    grid: int = Field(ge=2, le=LARGEST_GRID, description="Cells along each side of the board.")
    blocks: int = Field(ge=1, le=LARGEST_GRID**2, description="Pieces in each level.")
    triangles: bool = Field(default=False, description="Cut some cells between two pieces.")
    cuts: int | None = Field(
        default=None,
        ge=0,
        le=LARGEST_GRID**2,
        description="Exactly this many cut cells. By default, up to one cell in nine.",
    )
    moves: Moves = Field(default="slide", description="What a player may do with a piece.")

    @property
    def area(self) -> int:
        """The cells on the board."""
        return self.grid**2

    @property
    def starts_with_pairs(self) -> bool:
        """Whether each piece starts as two cells.

        Dominoes laid at random always fit until they number a third of the cells.
        """
        return self.area >= _CELLS_PER_BLOCK_FOR_PAIRS * self.blocks

    @property
    def cut_range(self) -> tuple[int, int]:
        """The fewest and the most cuts that a level may have."""
        if not self.triangles:
            return 0, 0
        if self.cuts is None:
            return 1, round(self.area / _CELLS_PER_DEFAULT_CUT)
        return self.cuts, self.cuts

    @model_validator(mode="after")
    def _refuse_the_impossible(self) -> Self:
        board = f"a {self.grid}x{self.grid} grid"
        if self.blocks > self.area:
            raise ValueError(
                f"blocks is {self.blocks}, but {board} has {self.area} cells; "
                f"it must be from 1 to {self.area}"
            )
        if not self.triangles:
            if self.cuts:
                raise ValueError(f"cuts is {self.cuts}, but triangles are off; turn them on")
            return self
        if self.grid < _SMALLEST_GRID_WITH_CUTS:
            raise ValueError(f"grid is {self.grid}; triangles need a grid of 3 or more")
        if not 2 <= self.blocks < self.area:
            raise ValueError(
                f"blocks is {self.blocks}; triangles on {board} need from 2 to {self.area - 1}"
            )
        # A corner has no cell both behind and ahead of it.
        cuttable = self.area - 4
        if self.cuts is not None and not 1 <= self.cuts <= cuttable:
            raise ValueError(
                f"cuts is {self.cuts}; with triangles on {board} it must be from 1 to {cuttable}"
            )
        return self
