"""What each level of a campaign is asked to be."""

import math
import numbers
from typing import NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.settings import limits
from levelsmith.dungeon.campaigns.spans import GivenSpan, Span, read_span
from levelsmith.dungeon.inputs import Inputs
from levelsmith.dungeon.settings import MOST_FLOORS, Settings

MOST_LEVELS = 1000
FEWEST_MINUTES, MOST_MINUTES = 1, 600
# About what the crypt gives at its defaults, which a test measures. It is only a first guess at a
# level's rooms, and the rate at which locks and floors follow the rooms.
ROOMS_BY_THE_MINUTE = 2.7

_DEFAULT_COUNT = 10
_DEFAULT_MINUTES = Span(5, 20)
_MINUTES_OF_A_SINGLE_LEVEL = Span(10, 10)
_MINUTES_BY_THE_LOCK = 4
# A dungeon of n floors has at least n² times this many minutes, so floors also grow wider.
_MINUTES_BY_THE_SQUARED_FLOOR = 2


class Order(NamedTuple):
    """One level. It has either its minutes or its rooms."""

    number: int
    minutes: float | None
    rooms: int | None
    locks: int
    floors: int

    @property
    def run(self) -> tuple[int | None, int, int]:
        """Neighbours that agree in this may change places."""
        return self.rooms, self.locks, self.floors

    @property
    def fewest_rooms(self) -> int:
        """One on each floor, and one behind each lock."""
        return max(2, self.floors, self.locks + 1)

    def applied(self, inputs: Inputs, rooms: int) -> Inputs:
        own = {"rooms": rooms, "locks": self.locks, "floors": self.floors}
        return inputs._replace(settings=inputs.settings.model_copy(update=own))


def orders_for(
    count: int | None,
    settings: Settings,
    minutes: GivenSpan,
    rooms: GivenSpan,
    locks: GivenSpan,
    floors: GivenSpan,
) -> list[Order]:
    """Rooms, locks or floors that are not given here may be given by the settings."""
    if settings.flow is not None:
        raise InputError("a campaign draws a flow for each level, so leave out the setting flow")
    if minutes is not None and rooms is not None:
        raise InputError("give minutes or rooms, not both; each follows from the other")
    spans = {
        "minutes": read_span("minutes", minutes, FEWEST_MINUTES, MOST_MINUTES, whole=False),
        "rooms": _span_of_setting("rooms", rooms, settings) if minutes is None else None,
        "locks": _span_of_setting("locks", locks, settings),
        "floors": _span_of_setting("floors", floors, settings),
    }
    count = _checked_count(count, spans, has_length=(minutes, rooms) != (None, None))
    if spans["minutes"] is None and spans["rooms"] is None:
        spans["minutes"] = _DEFAULT_MINUTES if count > 1 else _MINUTES_OF_A_SINGLE_LEVEL
    columns = [span.spread(count) if span else [None] * count for span in spans.values()]
    return [_order(number, *row) for number, row in enumerate(zip(*columns, strict=True), 1)]


def _span_of_setting(name: str, given: GivenSpan, settings: Settings) -> Span | None:
    if given is None and name in settings.model_fields_set:
        given = getattr(settings, name)
    least, most = limits(Settings.model_fields[name])
    return read_span(name, given, least, most, whole=True)


def _checked_count(count: int | None, spans: dict[str, Span | None], has_length: bool) -> int:
    """One length with no range beside it asks for one level."""
    rising = [name for name, span in spans.items() if span and span.first < span.last]
    if count is None:
        return 1 if has_length and not rising else _DEFAULT_COUNT
    is_whole = isinstance(count, numbers.Integral) and not isinstance(count, bool)
    if not is_whole or not 1 <= count <= MOST_LEVELS:
        raise InputError(
            f"count is {quoted(count)}; it must be a whole number from 1 to {MOST_LEVELS:,}"
        )
    if count == 1 and rising:
        raise InputError(f"one level cannot span a range of {rising[0]}; give one number")
    return int(count)


def _order(
    number: int,
    minutes: float | None,
    rooms: float | None,
    locks: float | None,
    floors: float | None,
) -> Order:
    length = minutes or (rooms or 0) / ROOMS_BY_THE_MINUTE
    if locks is None:
        locks = max(length / _MINUTES_BY_THE_LOCK, 1)
    if floors is None:
        floors = min(max(math.isqrt(int(length / _MINUTES_BY_THE_SQUARED_FLOOR)), 1), MOST_FLOORS)
    order = Order(
        number,
        minutes and round(float(minutes), 1),
        None if rooms is None else _nearest(rooms),
        _nearest(locks),
        _nearest(floors),
    )
    if order.rooms is not None and order.rooms < order.fewest_rooms:
        raise InputError(
            f"level {number} has {order.rooms} rooms, but with locks at {order.locks} and floors "
            f"at {order.floors} it needs {order.fewest_rooms}; ask for more rooms or fewer of those"
        )
    return order


def _nearest(value: float) -> int:
    """Halves go up. To the even side, as `round` takes them, the steps would be uneven."""
    return math.floor(value + 0.5)
