"""The world that holds a dungeon, under level ground."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from levelsmith.core.files import PathLike
from levelsmith.core.randomness import seed_key
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.dungeon.configuration import as_recorded
from levelsmith.dungeon.flows import Flow
from levelsmith.dungeon.flows.puzzles import with_puzzles
from levelsmith.dungeon.inputs import GivenFlow, Inputs, read_inputs
from levelsmith.dungeon.plan import Plan
from levelsmith.dungeon.plugins import NO_PLUGINS, Kit, Plugin, load_kit
from levelsmith.dungeon.settings import GENERATOR_VERSION, Settings
from levelsmith.dungeon.works import Works
from levelsmith.quest import Gate, LevelWorld, Pickup, Quest
from levelsmith.quest.places import places_among
from levelsmith.themes import Theme
from levelsmith.voxel.box import Box
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.terrain.ground import Heights, Terrain


class _LevelGround(Terrain):
    def __init__(self, theme: Theme) -> None:
        self.materials = theme.ground

    def heights(self, box: Box) -> Heights:
        return np.zeros(box.shape[1:], np.int64)


class DungeonWorld(LevelWorld):
    """A world with one dungeon."""

    def __init__(
        self, seed: str, settings: Settings, flow: Flow, theme: Theme, kit: Kit = NO_PLUGINS
    ) -> None:
        key = seed_key(seed)
        self.seed, self.settings, self.flow, self.theme = seed, settings, flow, theme
        self.plan = Plan(flow, theme, key, settings.way_in)
        self._works = Works(self.plan, theme, settings, key, kit)
        self._has_features = kit.draws
        about = {
            "title": "Dungeon",
            "buried": True,
            "seed": seed,
            "generator": GENERATOR_VERSION,
            "settings": as_recorded(settings),
            "plugins": list(kit.files),
            "theme": {"name": theme.name, "digest": theme.digest},
            "bestiary": theme.bestiary,
            "key_picture": theme.definition.key,
            "flow": flow.as_json(),
            "storeys": [dict(vars(storey)) for storey in self.plan.storeys],
        }
        if self.plan.grounds and (well := self.plan.layout.well):
            about["grounds"] = [list(corner) for corner in self.plan.grounds]
            about["stairwell"] = [list(corner) for corner in well.box.grown(1, 0, 1)]
        bounds = self.plan.bounds
        super().__init__(_LevelGround(theme), [self._works], bounds=bounds, about=about)

    @property
    def planned_markers(self) -> list[Marker]:
        """Those that are known without painting: all but torches and the markers of props."""
        return [marker for _, marker in self._works.recording(self.palette).markers]

    def underground(self) -> Region:
        """The rooms and links with the quest, which is all that a proof of this world needs.

        The building over the way in was walked when the theme was loaded. But a plugin may build
        on the ground too, and then nothing is left out.
        """
        region = self.region(*(self.bounds if self._has_features else self.plan.layout.bounds))
        return dataclasses.replace(region, about={**self.about, "quest": self.quest.as_json()})

    def _list_places(self) -> Sequence[Marker]:
        return sorted(places_among(self.planned_markers), key=lambda marker: -marker.position[1])

    def _make_quest(self) -> Quest:
        ends = {place.kind: place.position for place in self.places}
        promises = self._works.recording(self.palette).promises
        return Quest(
            start=ends["entrance"],
            goal=ends["goal"],
            gates=tuple(each for each in promises if isinstance(each, Gate)),
            pickups=tuple(each for each in promises if isinstance(each, Pickup)),
        )


def create_world(
    seed: Seed,
    settings: Settings | Mapping[str, Any] | None = None,
    *,
    flow: GivenFlow = None,
    theme: Theme | PathLike | None = None,
    plugins: Iterable[Plugin] = (),
) -> DungeonWorld:
    """Plan a dungeon. A `flow` or a `theme` takes the place of the one that the settings give."""
    return world_from(seed, read_inputs(settings, flow, theme, plugins))


def world_from(seed: Seed, inputs: Inputs) -> DungeonWorld:
    text = seed_text(seed)
    flow = with_puzzles(inputs.flow(seed_key(text)), seed_key(text))
    return DungeonWorld(text, inputs.settings, flow, inputs.full_theme, load_kit(inputs.plugins))
