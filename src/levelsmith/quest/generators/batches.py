"""Batches of levels: what they share, and the proof of each."""

import functools
from collections import abc
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from levelsmith.core.jobs import Workers, run_jobs
from levelsmith.core.seeds import Seed, many_seeds
from levelsmith.core.settings import SettingsModel
from levelsmith.quest.generators.measures import Measure, Needs, Subject
from levelsmith.quest.proof.verdict import Verdict
from levelsmith.quest.world import LevelWorld

if TYPE_CHECKING:
    from levelsmith.quest.generators.description import Generator

GivenSettings = SettingsModel | Mapping[str, Any] | None


@dataclass(frozen=True)
class Blueprint:
    """All that makes a level, but for its seed. It pickles, so a worker need not share our disk."""

    generator: "Generator"
    values: dict[str, Any]
    """The settings. Their model may be made at run time, and then it would not pickle."""
    plugins: tuple[Any, ...]

    @classmethod
    def read(cls, generator: "Generator", settings: GivenSettings, plugins: Iterable[Any]) -> Self:
        """Validate the settings now, so that a mistake is told before any level is made."""
        plugins = tuple(plugins)
        parsed = generator.settings_model(plugins).parse(settings)
        return cls(generator, parsed.model_dump(mode="json"), plugins)

    def world(self, seed: Seed) -> LevelWorld:
        """The world that `create_world` gives for this seed."""
        return self.generator.create_world(seed, self.values, plugins=self.plugins)

    def measures(self) -> Mapping[str, Measure]:
        """What a search can ask of these levels."""
        return self.generator.measures(self.plugins)

    def subjects(self, seeds: Iterable[str], needs: Needs) -> abc.Iterator[Subject]:
        """Each seed's level, ready to be measured. None of it has been made yet."""
        for seed in seeds:
            yield self.generator.subject_type(functools.partial(self.world, seed), needs)


def check_seeds(
    generator: "Generator",
    seeds: Seed | Iterable[Seed],
    settings: GivenSettings = None,
    *,
    plugins: Iterable[Any] = (),
    workers: Workers = 1,
) -> abc.Generator[Verdict, None, None]:
    """The verdict on each seed's level, in order. `workers` is a count or a scheduler's address."""
    seeds = many_seeds(seeds)
    blueprint = generator.blueprint_type.read(generator, settings, plugins)
    return run_jobs(functools.partial(_check_seed, blueprint), seeds, workers)


def _check_seed(blueprint: Blueprint, seed: Seed) -> Verdict:
    return blueprint.generator.check(blueprint.world(seed))
