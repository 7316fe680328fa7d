"""Campaigns: numbered dungeons whose length and locks rise as asked."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from levelsmith.core.jobs import Workers, available_workers, run_jobs
from levelsmith.core.randomness import seed_key
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.dungeon.campaigns.finding import find_level, typical_minutes
from levelsmith.dungeon.campaigns.orders import Order, orders_for
from levelsmith.dungeon.campaigns.spans import GivenSpan
from levelsmith.dungeon.campaigns.windows import (
    MARGIN,
    MARGIN_AROUND_TYPICAL,
    sorted_within_runs,
    windows_around,
)
from levelsmith.dungeon.inputs import Inputs, read_inputs
from levelsmith.dungeon.settings import Settings
from levelsmith.dungeon.world import DungeonWorld, world_from

# A shorter campaign is done before a second process has started.
_LEVELS_WORTH_WORKERS = 8


@dataclass(frozen=True)
class CampaignLevel:
    """`create_world(seed, settings)` makes it too, given the campaign's plugins."""

    number: int
    """From 1."""
    seed: str
    minutes: float
    asked_minutes: float | None
    """None in a campaign that was asked for by its rooms."""
    inputs: Inputs = dataclasses.field(repr=False, compare=False)

    @property
    def settings(self) -> Settings:
        return self.inputs.settings

    def world(self) -> DungeonWorld:
        return world_from(self.seed, self.inputs)

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "seed": self.seed,
            "minutes": self.minutes,
            "asked_minutes": self.asked_minutes,
            "settings": self.settings.model_dump(mode="json"),
        }


def campaign(
    count: int | None = None,
    *,
    seed: Seed,
    minutes: GivenSpan = None,
    rooms: GivenSpan = None,
    locks: GivenSpan = None,
    floors: GivenSpan = None,
    settings: Settings | Mapping[str, Any] | None = None,
    plugins: Iterable[Any] = (),
    workers: Workers | None = 1,
    progress: Callable[[int], None] = lambda done: None,
) -> list[CampaignLevel]:
    """Proved levels whose minutes, locks and floors never fall from one to the next.

    Each of `minutes`, `rooms`, `locks` and `floors` is one number, or a first and a last.
    `workers=None` takes one a core for a long campaign. `progress` is told how many are found.
    """
    key = seed_key(seed_text(seed))
    inputs = read_inputs(settings, plugins=plugins)
    orders = orders_for(count, inputs.settings, minutes, rooms, locks, floors)
    workers = workers_for(len(orders), workers)
    runs = [order.run for order in orders]
    windows = windows_around(*_aims(inputs, key, orders, workers), runs)

    # An impossible request most often fails at one of its ends, so those are tried first.
    last = len(orders) - 1
    places = sorted(range(len(orders)), key=lambda place: place not in (0, last))
    tasks = ((orders[place], windows[place]) for place in places)
    found = {}
    work = functools.partial(find_level, inputs, key)
    with contextlib.closing(run_jobs(work, tasks, workers)) as results:
        for place, result in zip(places, results, strict=True):
            found[place] = result
            progress(len(found))

    rising = sorted_within_runs([found[place] for place in range(len(orders))], runs)
    return [
        CampaignLevel(
            order.number, each.seed, each.minutes, order.minutes, order.applied(inputs, each.rooms)
        )
        for order, each in zip(orders, rising, strict=True)
    ]


def workers_for(count: int, chosen: Workers | None) -> Workers:
    if chosen is not None:
        return chosen
    return available_workers() if count >= _LEVELS_WORTH_WORKERS else 1


def _aims(
    inputs: Inputs, key: int, orders: list[Order], workers: Workers
) -> tuple[list[float], float]:
    """The minutes that each level aims at, and the share of them by which it may miss."""
    if asked := [order.minutes for order in orders if order.minutes is not None]:
        return asked, MARGIN
    typical = run_jobs(functools.partial(typical_minutes, inputs, key), orders, workers)
    # Each is the median of a few samples, so it may fall a little where the true one rises.
    return sorted(typical), MARGIN_AROUND_TYPICAL
