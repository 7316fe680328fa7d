"""The body for which a level is proved."""

from dataclasses import dataclass

from levelsmith.core.errors import InputError

_TALLEST = 16


@dataclass(frozen=True)
class Body:
    """It is one cell wide. Its other measures are in cells."""

    height: int = 2
    step: int = 1
    """The highest ledge that it steps up onto."""
    fall: int | None = None
    """The longest fall that it takes, unless into water or onto a ladder. None is any."""

    def __post_init__(self) -> None:
        if not 1 <= self.height <= _TALLEST:
            raise InputError(f"a body's height is {self.height}; it must be from 1 to {_TALLEST}")
        if not 0 <= self.step <= self.height:
            raise InputError(
                f"a body's step is {self.step}; it must be from 0 to its height, {self.height}"
            )
        if self.fall is not None and not 0 <= self.fall < 2**31:
            raise InputError(f"a body's fall is {self.fall}; it must be a count of cells")
