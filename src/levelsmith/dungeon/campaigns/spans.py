"""Spans: what a quantity is in a campaign's first level and in its last."""

import numbers
from collections.abc import Sequence
from typing import Any, NamedTuple

from levelsmith.core.errors import InputError, quoted

# One number, a pair of them, or text such as "5..20".
GivenSpan = float | Sequence[float] | str | None


class Span(NamedTuple):
    first: float
    last: float

    def spread(self, count: int) -> list[float]:
        """Even steps from the first to the last."""
        rise = self.last - self.first
        return [self.first + rise * place / max(count - 1, 1) for place in range(count)]


def read_span(name: str, given: GivenSpan, least: float, most: float, whole: bool) -> Span | None:
    if given is None:
        return None
    ends = _ends(given)
    if len(ends) not in (1, 2):
        raise InputError(f"{name} is {quoted(given)}; give one number, or a range such as 5..20")
    if not all(least <= end <= most and (not whole or end == int(end)) for end in ends):
        kind = "a whole number" if whole else "a number"
        raise InputError(
            f"{name} is {quoted(given)}; each end must be {kind} from {least:,} to {most:,}"
        )
    if ends[0] > ends[-1]:
        raise InputError(f"{name} is {quoted(given)}; a campaign rises, so put the lowest first")
    return Span(ends[0], ends[-1])


def _ends(given: object) -> list[float]:
    """The numbers in it, or none if it holds anything else."""
    if isinstance(given, str):
        try:
            return [] if "..." in given else [float(part) for part in given.split("..")]
        except ValueError:
            return []
    parts: list[Any] = list(given) if isinstance(given, tuple | list) else [given]
    are_numbers = all(
        isinstance(each, numbers.Real) and not isinstance(each, bool) for each in parts
    )
    return parts if are_numbers else []
