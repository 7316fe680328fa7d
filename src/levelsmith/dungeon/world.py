"""The world that holds a dungeon, under level ground."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from levelsmith.core.randomness import seed_key
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.dungeon.flows import Flow, flow_for
from levelsmith.dungeon.plan import Plan
from levelsmith.dungeon.settings import GENERATOR_VERSION, Settings
from levelsmith.dungeon.works import Works
from levelsmith.quest import Gate, LevelWorld, Pickup, Quest
from levelsmith.quest.places import places_among
from levelsmith.themes import Theme, load_theme
from levelsmith.voxel.box import Box
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.terrain.ground import Heights, Terrain


class _LevelGround(Terrain):
    def __init__(self, theme: Theme) -> None:
        self.materials = theme.ground

    def heights(self, box: Box) -> Heights:
        return np.zeros(box.shape[1:], np.int64)


class DungeonWorld(LevelWorld):
    """A world with one dungeon."""

    def __init__(self, seed: str, settings: Settings, flow: Flow, theme: Theme) -> None:
        self.seed, self.settings, self.flow, self.theme = seed, settings, flow, theme
        self.plan = Plan(flow, theme, seed_key(seed))
        self._works = Works(self.plan, theme, settings, seed_key(seed))
        about = {
            "title": "Dungeon",
            "seed": seed,
            "generator": GENERATOR_VERSION,
            "settings": _recorded(settings),
            "theme": {"name": theme.name, "digest": theme.digest},
            "flow": flow.as_json(),
            "storeys": [dict(vars(storey)) for storey in self.plan.storeys],
        }
        bounds = self.plan.layout.bounds
        super().__init__(_LevelGround(theme), [self._works], bounds=bounds, about=about)

    def _list_places(self) -> Sequence[Marker]:
        markers = (marker for _, marker in self._works.recording(self.palette).markers)
        return sorted(places_among(markers), key=lambda marker: -marker.position[1])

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
    flow: Flow | Mapping[str, Any] | None = None,
    theme: Theme | None = None,
    plugins: Iterable[Any] = (),
) -> DungeonWorld:
    """Plan a dungeon. A `flow` or a `theme` takes the place of the one that the settings give."""
    text, parsed = seed_text(seed), Settings.parse(settings)
    chosen = flow_for(parsed, seed_key(text), flow)
    return DungeonWorld(text, parsed, chosen, theme or load_theme(parsed.theme))


def _recorded(settings: Settings) -> dict[str, Any]:
    """The settings as outputs hold them. A shipped level must not name its maker's folders."""
    values = settings.model_dump(mode="json")
    return values | {name: Path(values[name]).name for name in ("theme", "flow") if values[name]}
