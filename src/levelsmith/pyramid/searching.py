"""The search for seeds whose tombs lie within limits, and the ranking of those that do."""

import contextlib
import functools
import heapq
import itertools
import numbers
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.jobs import Workers, available_workers, run_jobs
from levelsmith.core.seeds import MOST_SEEDS, Seed, many_seeds, seed_text
from levelsmith.pyramid.blueprint import Blueprint
from levelsmith.pyramid.configuration import current_settings
from levelsmith.pyramid.measures import Cost, Measure, Subject, chosen_measures, measures_for
from levelsmith.pyramid.plugins import Plugin, load_kit
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.site import Site
from levelsmith.voxel.terrain.dunes import Dunes

# Each is about a tenth of a second's work at the default size, beside which a task costs little.
_SEEDS_A_TASK = {Cost.PLAN: 1024, Cost.DRAFTS: 96, Cost.MAZES: 48, Cost.ROUTE: 32, Cost.VOXELS: 2}
# A shorter search is done before a second process has started.
_TASKS_WORTH_WORKERS = 20


class Match(NamedTuple):
    seed: str
    measures: dict[str, int]
    """Those that were asked for, cheapest first."""

    def as_json(self) -> dict[str, Any]:
        return {"seed": self.seed, **self.measures}


@dataclass(frozen=True)
class _Query:
    """All that a worker needs beside its seeds."""

    blueprint: Blueprint
    limits: dict[str, tuple[float, float]]
    names: tuple[str, ...]
    """What to report, cheapest first. It includes all that is limited."""


def search(
    seeds: Seed | Iterable[Seed],
    settings: Settings | Mapping[str, Any] | None = None,
    *,
    at_least: Mapping[str, float] | None = None,
    at_most: Mapping[str, float] | None = None,
    by: str | None = None,
    ascending: bool = False,
    top: int | None = None,
    show: str | Iterable[str] = (),
    plugins: Sequence[Plugin] = (),
    workers: Workers | None = 1,
    progress: Callable[[int], None] = lambda done: None,
) -> Generator[Match, None, None]:
    """The seeds whose measures lie within the limits, in order or ranked `by` a measure.

    `top` keeps that many, and ties go to the earlier seed. `show` names more measures to report.
    `workers=None` takes one a core for a long search. `progress` is told how many seeds are done.
    """
    seeds = many_seeds(seeds)
    blueprint = Blueprint.read(settings, plugins)
    known = measures_for(load_kit(blueprint.plugins).room_kinds)
    limits = _limits(at_least or {}, at_most or {})
    deciding = chosen_measures([*limits, *([] if by is None else [by])], known)
    reported = chosen_measures([*deciding, *chosen_measures(show, known)], known)
    reported = reported or {name: each for name, each in known.items() if each.cost < Cost.VOXELS}
    if top is not None and not (isinstance(top, numbers.Integral) and 1 <= int(top) <= MOST_SEEDS):
        raise InputError(
            f"top is {quoted(top)}; it must be a whole number from 1 to {MOST_SEEDS:,}"
        )
    if ascending and by is None:
        raise InputError("an ascending order needs a measure to rank by")
    query = _Query(blueprint, limits, tuple(reported))
    if by is None:
        return _first(top, _matches(seeds, query, known, workers, progress))

    def ranked() -> Generator[Match, None, None]:
        sifting = replace(query, names=tuple(deciding))
        with contextlib.closing(_matches(seeds, sifting, known, workers, progress)) as matches:
            best = _best(top, matches, by, ascending)
        if sifting == query or not best:
            yield from best
        else:
            # What decides nothing is worked out only for the winners.
            yield from _matches([match.seed for match in best], query, known, workers)

    return ranked()


def _limits(
    at_least: Mapping[str, float], at_most: Mapping[str, float]
) -> dict[str, tuple[float, float]]:
    for name, value in [*at_least.items(), *at_most.items()]:
        if not isinstance(value, numbers.Real) or not -inf <= value <= inf:
            raise InputError(f"the limit on {name} is {quoted(value)}; it must be a number")
    limits = {
        name: (at_least.get(name, -inf), at_most.get(name, inf)) for name in [*at_least, *at_most]
    }
    for name, (least, most) in limits.items():
        if least > most:
            raise InputError(f"{name} cannot be at least {least} and at most {most}")
    return limits


def _first(top: int | None, matches: Generator[Match, None, None]) -> Generator[Match, None, None]:
    with contextlib.closing(matches):
        yield from itertools.islice(matches, top)


def _best(top: int | None, matches: Iterable[Match], by: str, ascending: bool) -> list[Match]:
    def rank(match: Match) -> int:
        return match.measures[by] if ascending else -match.measures[by]

    return sorted(matches, key=rank) if top is None else heapq.nsmallest(top, matches, key=rank)


def _matches(
    seeds: Iterable[Seed],
    query: _Query,
    known: Mapping[str, Measure],
    workers: Workers | None,
    progress: Callable[[int], None] = lambda done: None,
) -> Generator[Match, None, None]:
    size = _task_size(query, known)
    if workers is None:
        is_short = isinstance(seeds, Sized) and len(seeds) < size * _TASKS_WORTH_WORKERS
        workers = 1 if is_short else available_workers()
    waiting, done = iter(seeds), 0
    batches = iter(lambda: [*map(seed_text, itertools.islice(waiting, size))], [])
    with contextlib.closing(run_jobs(functools.partial(_sift, query), batches, workers)) as found:
        for tried, matches in found:
            done += tried
            progress(done)
            yield from matches


def _task_size(query: _Query, known: Mapping[str, Measure]) -> int:
    dearest = max(known[name].cost for name in query.names)
    is_filtered = any(known[name].cost < Cost.VOXELS for name in query.limits)
    # Few seeds may get as far as being painted, or all may.
    return _SEEDS_A_TASK[dearest] * (4 if dearest == Cost.VOXELS and is_filtered else 1)


def _sift(query: _Query, seeds: list[str]) -> tuple[int, list[Match]]:
    """How many seeds were tried, and those that match."""
    blueprint = query.blueprint
    settings = current_settings(blueprint.values, blueprint.plugins)
    room_kinds = load_kit(blueprint.plugins).room_kinds
    known = measures_for(room_kinds)
    # Limits come before all that is only reported, however cheap.
    steps = sorted(query.names, key=lambda name: name not in query.limits)
    matches = []
    for seed in seeds:
        # A site alone takes a tenth of the time that a world does.
        site = Site(seed, settings, blueprint.terrain or Dunes(seed, settings.terrain), room_kinds)
        tomb, values = Subject(site, functools.partial(blueprint.world, seed)), {}
        for name in steps:
            values[name] = known[name].count(tomb)
            least, most = query.limits.get(name, (-inf, inf))
            if not least <= values[name] <= most:
                break
        else:
            matches.append(Match(seed, {name: values[name] for name in query.names}))
    return len(seeds), matches
