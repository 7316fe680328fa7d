"""The world that holds a tomb: dunes or the user's terrain, with the pyramid sunk into it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from levelsmith.core.seeds import Seed, seed_text
from levelsmith.pyramid.configuration import current_settings
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.materials import BUILT_IN, restyled
from levelsmith.pyramid.monument import Monument
from levelsmith.pyramid.plan import WALL_BAND, Plan, plan_as_json
from levelsmith.pyramid.plugins import Plugin, with_files_read
from levelsmith.pyramid.settings import GENERATOR_VERSION, Settings
from levelsmith.quest import Gate, LevelWorld, Pickup, Quest, Survey, Verdict
from levelsmith.voxel.box import Box
from levelsmith.voxel.desert import Desert
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.spawner import Enclosure, Spawner
from levelsmith.voxel.terrain.dunes import Dunes
from levelsmith.voxel.terrain.ground import HeightFunction, Terrain
from levelsmith.voxel.terrain.heightmap import Heightmap


class PyramidWorld(LevelWorld):
    """A world with one tomb."""

    def __init__(
        self, seed: str, settings: Settings, terrain: Terrain, plugins: Iterable[Plugin] = ()
    ) -> None:
        self.seed = seed
        self.settings = settings
        self.monument = Monument(seed, settings, terrain, plugins)
        self.plan = self.monument.plan
        bounds = self.monument.site.bounds
        about = {
            "title": "Tomb",
            "seed": seed,
            "generator": GENERATOR_VERSION,
            "settings": _recorded(settings),
            "plugins": list(self.monument.kit.files),
            **terrain.about,
            "plan": plan_as_json(self.plan, bounds),
            "storeys": [dict(vars(storey)) for storey in self.plan.storeys],
        }
        self.desert = Desert(seed, terrain, settings.desert, keep_clear=bounds)
        self.spawner = _spawner(seed, settings, self.plan)
        generators = [self.monument, self.desert, self.spawner]
        styles = restyled([*BUILT_IN, *self.monument.kit.materials], settings.materials)
        super().__init__(terrain, generators, bounds=bounds, about=about, restyled=styles)

    def floor(self, index: int) -> Floor:
        """The layout of a floor; 0 is the lowest."""
        return self.monument.site.floor(index)

    def verdict_on(self, survey: Survey) -> Verdict:
        # The proof imports this module.
        from levelsmith.pyramid.proof import check

        return check(survey)

    def _region(self, box: Box, until: str | None = None) -> Region:
        self.monument.check_plugins(self.palette)
        return super()._region(box, until)

    def _list_places(self) -> Sequence[Marker]:
        return self.monument.places(self.palette)

    def _make_quest(self) -> Quest:
        """From the entrance to the vault, or to the burial chamber if there is no river."""
        if self.settings.river.enabled:
            goal, (lo, hi) = "vault", self.plan.vault
        else:
            goal, (lo, hi) = "burial_chamber", self.plan.burial_chamber
        promises = self.monument.promises(self.palette)
        return Quest(
            start=self.monument.landmark(self.palette, "entrance"),
            goal=self.monument.landmark(self.palette, goal),
            gates=tuple(each for each in promises if isinstance(each, Gate)),
            pickups=tuple(each for each in promises if isinstance(each, Pickup)),
            goal_lo=lo,
            goal_hi=hi,
        )


def _spawner(seed: str, settings: Settings, plan: Plan) -> Spawner:
    # Nothing lives above the top floor, so the hall and the plaza are safe to arrive in.
    heights = range(plan.base_y + 1, plan.floors[-1] + 2)
    interior = Enclosure(plan.center, lambda y: plan.half_at(y) - WALL_BAND)
    return Spawner(seed, heights, settings.spawner, interior)


def create_world(
    seed: Seed,
    settings: Settings | Mapping[str, Any] | None = None,
    terrain: Terrain | Callable[[int, int], float] | None = None,
    plugins: Iterable[Plugin] = (),
) -> PyramidWorld:
    """Plan a tomb. `terrain`, which may be any function `height(x, z)`, replaces the dunes."""
    plugins = with_files_read(plugins)
    text, parsed = seed_text(seed), current_settings(settings, plugins)
    if terrain is None and parsed.terrain.heightmap is not None:
        terrain = Heightmap(parsed.terrain.heightmap, parsed.terrain)
    elif terrain is None:
        terrain = Dunes(text, parsed.terrain)
    elif not isinstance(terrain, Terrain):
        terrain = HeightFunction(terrain, bottom=parsed.terrain.bottom)
    return PyramidWorld(text, parsed, terrain, plugins)


def _recorded(settings: Settings) -> dict[str, Any]:
    """The settings as outputs hold them. A shipped level must not name its maker's folders."""
    values = settings.model_dump(mode="json")
    if settings.terrain.heightmap is not None:
        values["terrain"]["heightmap"] = Path(settings.terrain.heightmap).name
    return values
