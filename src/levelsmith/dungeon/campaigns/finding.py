"""Finding one level: seeds are tried in turn, and the count of rooms follows what they measure."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from levelsmith.core.errors import InputError
from levelsmith.core.randomness import below, decision_key
from levelsmith.dungeon.campaigns.orders import ROOMS_BY_THE_MINUTE, Order
from levelsmith.dungeon.campaigns.windows import Window
from levelsmith.dungeon.inputs import Inputs
from levelsmith.dungeon.play_time import minutes_if_won
from levelsmith.dungeon.proof import check, survey_of
from levelsmith.dungeon.settings import MOST_ROOMS
from levelsmith.dungeon.world import world_from
from levelsmith.quest import Survey

_SEEDS = 10**9
_MOST_TRIES = 2000
_MOST_FAILED_PROOFS = 10
_SAMPLES_FOR_TYPICAL = 5
_TRIES_THAT_SET_THE_RATE = 8
# After n misses on one side with no rooms left to add or take away, a level is given up if even
# the nearest was off by a factor of 1 + this / n. Three tries must be off by a factor of two.
_PATIENCE = 3


class Candidate(NamedTuple):
    seed: str
    rooms: int
    minutes: float


def find_level(inputs: Inputs, key: int, task: tuple[Order, Window]) -> Candidate:
    """The first proved level in the window. It depends on no other level of the campaign."""
    order, window = task
    trials = _Trials(inputs, order, decision_key(key, "level", order.number))
    missed: list[Candidate] = []
    for attempt in range(_MOST_TRIES):
        candidate, survey = trials.next(order.rooms or _rooms_for(order, window, missed, attempt))
        if not window.least <= candidate.minutes <= window.most:
            missed.append(candidate)
            _check_within_reach(order, window, missed)
        elif trials.passes(survey):
            return candidate
    raise InputError(
        f"none of {_MOST_TRIES:,} tries at level {order.number} took from {window.least:g} to "
        f"{window.most:g} minutes; ask for longer levels, a wider range or fewer levels"
    )


def typical_minutes(inputs: Inputs, key: int, order: Order) -> float:
    """How long a level of the order's rooms usually takes."""
    trials = _Trials(inputs, order, decision_key(key, "typical", order.number))
    samples = (trials.next(order.rooms or 0)[0] for _ in range(_SAMPLES_FOR_TYPICAL))
    return statistics.median(each.minutes for each in samples)


class _Trials:
    """The seeds that are tried for one level. A plugin may spoil a few, and those are passed by."""

    def __init__(self, inputs: Inputs, order: Order, key: int) -> None:
        self._inputs, self._order, self._key = inputs, order, key
        self._made = self._failed = 0

    def next(self, rooms: int) -> tuple[Candidate, Survey]:
        """The next one that the explorer wins."""
        while True:
            self._made += 1
            seed = str(below(decision_key(self._key, "seed", self._made), _SEEDS))
            survey = survey_of(world_from(seed, self._order.applied(self._inputs, rooms)))
            if (minutes := minutes_if_won(survey)) is not None:
                return Candidate(seed, rooms, minutes), survey
            verdict = check(survey)
            self._fail(f"The exploring bot cannot win seed {seed}." if verdict.ok else str(verdict))

    def passes(self, survey: Survey) -> bool:
        if not (verdict := check(survey)).ok:
            self._fail(str(verdict))
        return verdict.ok

    def _fail(self, reason: str) -> None:
        self._failed += 1
        if self._failed == _MOST_FAILED_PROOFS:
            raise InputError(
                f"{self._failed} tries at level {self._order.number} could not be played; "
                f"check the theme and the plugins. The last:\n{reason}"
            )


def _rooms_for(order: Order, window: Window, missed: Sequence[Candidate], attempt: int) -> int:
    latest, middle = missed[-_TRIES_THAT_SET_THE_RATE:], (window.least + window.most) / 2
    # Tenths are summed, since a sum of fractions differs between versions of Python.
    tenths = sum(round(each.minutes * 10) for each in latest)
    rate = 10 * sum(each.rooms for each in latest) / tenths if tenths else ROOMS_BY_THE_MINUTE
    # Small dungeons come in few lengths, so the counts on either side are tried as well.
    nudge = (0, -1, 1)[attempt % 3]
    return min(max(round(middle * rate) + nudge, order.fewest_rooms), MOST_ROOMS)


def _check_within_reach(order: Order, window: Window, missed: Sequence[Candidate]) -> None:
    if order.minutes is None:
        return
    shortest = min(each.minutes for each in missed)
    longest = max(each.minutes for each in missed)
    asked = f"level {order.number} should take {order.minutes:g} minutes"
    if _is_hopeless(shortest / window.most, missed, order.fewest_rooms):
        raise InputError(
            f"{asked}, but with locks at {order.locks} and floors at {order.floors} it needs "
            f"{order.fewest_rooms} rooms, and the shortest found took {shortest:g}; "
            "ask for more minutes, or fewer locks or floors"
        )
    if longest and _is_hopeless(window.least / longest, missed, MOST_ROOMS):
        raise InputError(
            f"{asked}, but the longest found, with {MOST_ROOMS:,} rooms, took {longest:g}; "
            "ask for fewer minutes, or more locks or creatures"
        )


def _is_hopeless(factor: float, missed: Sequence[Candidate], rooms: int) -> bool:
    tries = sum(each.rooms == rooms for each in missed)
    return tries >= _PATIENCE and factor > 1 + _PATIENCE / tries
