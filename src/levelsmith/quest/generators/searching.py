"""The search for seeds whose levels lie within limits, and the ranking of those that do."""

import contextlib
import functools
import heapq
import itertools
import numbers
from collections import abc
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass, replace
from math import inf
from typing import Any, ClassVar, NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.jobs import Workers, available_workers, run_jobs
from levelsmith.core.seeds import MOST_SEEDS, Seed, many_seeds, seed_text
from levelsmith.quest.generators.batches import Blueprint, GivenSettings
from levelsmith.quest.generators.description import Generator
from levelsmith.quest.generators.measures import Measure, Needs, chosen_measures, most_needed
from levelsmith.quest.world import LevelWorld

# A shorter search is done before a second process has started.
_TASKS_WORTH_WORKERS = 20
# A limit on the layout may spare most seeds their painting, or none, so a task grows only a little.
_TASK_GROWTH_WHEN_FILTERED = 4


class _SeedAndMeasures(NamedTuple):
    seed: str
    measures: dict[str, float]
    """Those that were asked for, cheapest first."""


class Match(_SeedAndMeasures):
    """A seed that a search found. Each generator has a subclass, which `match_type` gives."""

    __slots__ = ()
    generator: ClassVar[Generator]

    def world(self, settings: GivenSettings = None, plugins: Iterable[Any] = ()) -> LevelWorld:
        """The level that was found, given the settings and plugins of the search."""
        return self.generator.create_world(self.seed, settings, plugins=plugins)

    def as_json(self) -> dict[str, Any]:
        return {"seed": self.seed, **self.measures}

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle finds a class by its name, and a subclass made at run time cannot be found so.
        return _unpickled_match, (self.generator, *self)


@functools.cache
def match_type(generator: Generator) -> type[Match]:
    """The class of a generator's matches. Each knows the generator, and is still only a pair."""
    return type("Match", (Match,), {"__slots__": (), "generator": generator})


def _unpickled_match(generator: Generator, seed: str, measures: dict[str, float]) -> Match:
    return match_type(generator)(seed, measures)


Matches = abc.Generator[Match, None, None]


class _Limit(NamedTuple):
    least: float = -inf
    most: float = inf


@dataclass(frozen=True)
class _Query:
    """All that a worker needs beside its seeds."""

    blueprint: Blueprint
    limits: dict[str, _Limit]
    names: tuple[str, ...]
    """The measures to report, cheapest first. Every measure that has a limit is among them."""

    def measures(self) -> dict[str, Measure]:
        known = self.blueprint.measures()
        return {name: known[name] for name in self.names}


def search(
    generator: Generator,
    seeds: Seed | Iterable[Seed],
    settings: GivenSettings = None,
    *,
    at_least: Mapping[str, float] | None = None,
    at_most: Mapping[str, float] | None = None,
    by: str | None = None,
    ascending: bool = False,
    top: int | None = None,
    show: str | Iterable[str] = (),
    plugins: Iterable[Any] = (),
    workers: Workers | None = 1,
    progress: Callable[[int], None] = lambda done: None,
) -> Matches:
    """The seeds whose measures lie within the limits, in order or ranked `by` a measure.

    `top` keeps that many, and ties go to the earlier seed. `show` names more measures to report.
    `workers=None` takes one a core for a long search. `progress` is told how many seeds are done.
    """
    seeds = many_seeds(seeds)
    blueprint = generator.blueprint_type.read(generator, settings, plugins)
    known = blueprint.measures()
    limits = _limits(at_least or {}, at_most or {})
    deciding = chosen_measures([*limits, *([] if by is None else [by])], known)
    named = chosen_measures([*deciding, *chosen_measures(show, known)], known)
    reported = named or [name for name, each in known.items() if each.needs == Needs.LAYOUT]
    if top is not None and not (isinstance(top, numbers.Integral) and 1 <= int(top) <= MOST_SEEDS):
        raise InputError(
            f"top is {quoted(top)}; it must be a whole number from 1 to {MOST_SEEDS:,}"
        )
    if ascending and by is None:
        raise InputError("an ascending order needs a measure to rank by")
    query = _Query(blueprint, limits, tuple(reported))
    if by is None:
        return _first(top, _matches(seeds, query, workers, progress))

    def ranked() -> Matches:
        deciding_query = replace(query, names=tuple(deciding))
        with contextlib.closing(_matches(seeds, deciding_query, workers, progress)) as matches:
            best = _best(top, matches, by, ascending)
        if deciding_query.names == query.names or not best:
            yield from best
        else:
            # The measures that are only shown are taken of the winners alone.
            yield from _matches([match.seed for match in best], query, workers)

    return ranked()


def _limits(at_least: Mapping[str, float], at_most: Mapping[str, float]) -> dict[str, _Limit]:
    for name, value in [*at_least.items(), *at_most.items()]:
        # NaN is a real number that fails every comparison.
        if not isinstance(value, numbers.Real) or not -inf <= value <= inf:
            raise InputError(f"the limit on {name} is {quoted(value)}; it must be a number")
    limits = {
        name: _Limit(at_least.get(name, -inf), at_most.get(name, inf))
        for name in [*at_least, *at_most]
    }
    for name, (least, most) in limits.items():
        if least > most:
            raise InputError(f"{name} cannot be at least {least} and at most {most}")
    return limits


def _first(top: int | None, matches: Matches) -> Matches:
    with contextlib.closing(matches):
        yield from itertools.islice(matches, top)


def _best(top: int | None, matches: Iterable[Match], by: str, ascending: bool) -> list[Match]:
    def rank(match: Match) -> float:
        return match.measures[by] if ascending else -match.measures[by]

    return sorted(matches, key=rank) if top is None else heapq.nsmallest(top, matches, key=rank)


def _matches(
    seeds: Iterable[Seed],
    query: _Query,
    workers: Workers | None,
    progress: Callable[[int], None] = lambda done: None,
) -> Matches:
    seeds_per_task = _seeds_per_task(query)
    if workers is None:
        is_short = isinstance(seeds, Sized) and len(seeds) < seeds_per_task * _TASKS_WORTH_WORKERS
        workers = 1 if is_short else available_workers()
    work, done = functools.partial(_try_seeds, query), 0
    make_match = match_type(query.blueprint.generator)
    with contextlib.closing(run_jobs(work, _tasks(seeds, seeds_per_task), workers)) as results:
        for tried, found in results:
            done += tried
            progress(done)
            yield from itertools.starmap(make_match, found)


def _tasks(seeds: Iterable[Seed], seeds_per_task: int) -> abc.Iterator[list[str]]:
    waiting = map(seed_text, seeds)
    while task := list(itertools.islice(waiting, seeds_per_task)):
        yield task


def _seeds_per_task(query: _Query) -> int:
    measures = query.measures()
    fewest = min((each.seeds_per_task for each in measures.values()), default=1)
    paints = most_needed(measures.values()) >= Needs.VOXELS
    is_filtered = any(measures[name].needs < Needs.VOXELS for name in query.limits)
    return fewest * _TASK_GROWTH_WHEN_FILTERED if paints and is_filtered else fewest


def _try_seeds(query: _Query, seeds: list[str]) -> tuple[int, list[tuple[str, dict[str, float]]]]:
    """How many seeds were tried, and each that matches with its measures."""
    measures, no_limit = query.measures(), _Limit()
    # A measure that is only reported waits until every limit has held, however cheap it is.
    limited_first = sorted(query.names, key=lambda name: name not in query.limits)
    levels = query.blueprint.subjects(seeds, most_needed(measures.values()))
    found = []
    for seed, level in zip(seeds, levels, strict=True):
        values = {}
        for name in limited_first:
            values[name] = measures[name].take(level)
            least, most = query.limits.get(name, no_limit)
            if not least <= values[name] <= most:
                break
        else:
            found.append((seed, {name: values[name] for name in query.names}))
    return len(seeds), found
