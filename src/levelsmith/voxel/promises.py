"""Gates and pickups, which are all that a painter can add to a level's quest."""

import numbers
from dataclasses import dataclass
from typing import Literal, get_args

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.voxel.box import Box, Cell

Source = Literal["chest", "pedestal", "lever", "boss", "vein", "puzzle"]
SOURCES: tuple[Source, ...] = get_args(Source)

MOST_OF_AN_ITEM = 1_000_000
LONGEST_GATE_SIDE = 64

_WholeNumber = int | numbers.Integral


@dataclass(frozen=True, kw_only=True)
class Gate:
    """What fills an upright doorway until a player beside it opens it for good."""

    id: str = ""
    """A quest numbers those that have none."""
    lo: Cell
    hi: Cell
    needs: str = ""
    """The item that opens it. A gate that needs none is a secret, which a player may find."""
    count: int = 1
    consumes: bool = False
    """Whether opening it takes the items."""

    def __post_init__(self) -> None:
        _check_amount("a gate's needs", self.needs, self.count)
        (x0, y0, z0), (x1, y1, z1) = self.lo, self.hi
        shortest, _, longest = sorted((x1 - x0, y1 - y0, z1 - z0))
        if shortest < 1 or longest > LONGEST_GATE_SIDE:
            raise InputError(
                f"a gate from {self.lo} to {self.hi} must be 1 to {LONGEST_GATE_SIDE} cells along "
                "each axis; its second corner is not included"
            )
        if self.consumes and self.is_secret:
            raise InputError(f"the gate at {self.lo} consumes an item, but needs none")

    @property
    def box(self) -> Box:
        return Box(self.lo, self.hi)

    @property
    def is_secret(self) -> bool:
        return not self.needs


@dataclass(frozen=True, kw_only=True)
class Pickup:
    """What gives items once, to a player who stands at `position`."""

    id: str = ""
    position: Cell
    item: str
    count: int = 1
    source: Source = "chest"
    code: str = ""
    """For a puzzle, the code of its level."""

    def __post_init__(self) -> None:
        _check_amount("a pickup's item", self.item, self.count)
        if not self.item:
            raise InputError(f"the pickup at {self.position} names no item")
        if self.source not in SOURCES:
            advice = suggestion(str(self.source), SOURCES)
            raise InputError(f"a pickup has no source {quoted(self.source)}; {advice}")
        if bool(self.code) != (self.source == "puzzle"):
            raise InputError("a pickup has a level's code if, and only if, its source is a puzzle")

    @property
    def works_from_afar(self) -> bool:
        """Whether what it gives is no thing to carry, so that its gates open wherever they are."""
        return self.source in ("lever", "boss", "puzzle")


def _check_amount(subject: str, item: object, count: object) -> None:
    if not isinstance(item, str):
        raise InputError(f"{subject} is {quoted(item)}; it must be an item's name")
    if not isinstance(count, _WholeNumber) or not 1 <= int(count) <= MOST_OF_AN_ITEM:
        raise InputError(
            f"a count is {quoted(count)}; it must be a whole number from 1 to {MOST_OF_AN_ITEM:,}"
        )
