"""What the dungeons of a batch share, in a form that needs no file."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from levelsmith.core.randomness import seed_key
from levelsmith.core.seeds import Seed
from levelsmith.dungeon.inputs import Inputs, read_inputs
from levelsmith.dungeon.measures import DungeonSubject, measures_in
from levelsmith.dungeon.world import DungeonWorld, world_from
from levelsmith.quest.generators import Blueprint, Generator, Measure, Needs


@dataclass(frozen=True)
class DungeonBlueprint(Blueprint):
    """It holds the theme, the text of each plugin file, and a typed flow that is already proved."""

    inputs: Inputs

    @classmethod
    def read(cls, generator: Generator, settings: Any, plugins: Iterable[Any]) -> Self:
        """Read each file now, so that an edit during the batch changes nothing."""
        inputs = read_inputs(settings, plugins=plugins)
        return cls(generator, inputs.settings.model_dump(mode="json"), inputs.plugins, inputs)

    def world(self, seed: Seed) -> DungeonWorld:
        return world_from(seed, self.inputs)

    def measures(self) -> Mapping[str, Measure]:
        return measures_in(self.inputs.full_theme)

    def subjects(self, seeds: Iterable[str], needs: Needs) -> Iterator[DungeonSubject]:
        """Each comes with its flow, which takes far less time than its world would."""
        theme = self.inputs.full_theme
        for seed in seeds:
            level = DungeonSubject(functools.partial(self.world, seed), needs)
            level.key, level.theme = seed_key(seed), theme
            level.flow = self.inputs.flow(level.key)
            yield level
