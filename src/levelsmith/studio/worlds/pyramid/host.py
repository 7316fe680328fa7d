"""The pyramid as the studio hosts it: on an uploaded heightmap, and limited by its mazes."""

from collections.abc import Sequence
from typing import Any, cast

from levelsmith import pyramid
from levelsmith.core.settings import SettingsModel
from levelsmith.game import SEALED_TOMB
from levelsmith.pyramid import PyramidWorld, Settings
from levelsmith.quest import LevelWorld
from levelsmith.studio.worlds.heightmaps import Heightmaps, heightmap_name
from levelsmith.studio.worlds.host import Host
from levelsmith.studio.worlds.maps import StoreyMap
from levelsmith.studio.worlds.pyramid import api, limits
from levelsmith.studio.worlds.pyramid.maps import map_of
from levelsmith.studio.worlds.spec import LevelSpec
from levelsmith.voxel.terrain.ground import Terrain
from levelsmith.voxel.terrain.heightmap import HeightImage, Heightmap, read_heightmap

_HEIGHT, _SEALS = "shape.height", "seals.count"


class PyramidHost(Host):
    title = "Buried pyramid"
    main_settings = {  # noqa: RUF012
        _HEIGHT: "Height",
        _SEALS: "Seals",
        "floors.complexity": "Maze complexity",
        "floors.room_density": "Room density",
        "decor.density": "Dressing",
        "torches.density": "Torchlight",
        "exterior.ruin": "Ruin",
        "gold.door_price": "Door price",
        "river.enabled": "River and vault",
    }
    dependent_settings = (_HEIGHT, _SEALS)
    phases = pyramid.PHASES
    game = "/pyramid/play"
    short_game = SEALED_TOMB
    routers = (api.router,)
    heightmap_setting = "terrain.heightmap"

    def __init__(self, plugins: Sequence[Any] = ()) -> None:
        super().__init__(pyramid.GENERATOR, plugins)

    def settings(self, spec: LevelSpec) -> Settings:
        """An upload is named as the file that it downloads as."""
        settings = cast(Settings, super().settings(spec))
        if spec.heightmap is None:
            return settings
        terrain = settings.terrain.model_copy(update={"heightmap": heightmap_name(spec.heightmap)})
        return settings.model_copy(update={"terrain": terrain})

    def spec_of(self, seed: str, settings: SettingsModel, heightmaps: Heightmaps) -> LevelSpec:
        terrain = cast(Settings, settings).terrain
        if terrain.heightmap is None:
            return super().spec_of(seed, settings, heightmaps)
        digest = heightmaps.keep(read_heightmap(terrain.heightmap)).sha256
        fileless = {"terrain": terrain.model_copy(update={"heightmap": None})}
        spec = super().spec_of(seed, settings.model_copy(update=fileless), heightmaps)
        return spec.model_copy(update={"heightmap": digest})

    def create_world(self, spec: LevelSpec, heightmap: HeightImage | None) -> PyramidWorld:
        settings = self.settings(spec)
        terrain = None if heightmap is None else Heightmap(heightmap, settings.terrain)
        return pyramid.create_world(spec.seed, settings, terrain, self.plugins)

    def maps(self, world: LevelWorld) -> list[StoreyMap]:
        tomb = cast(PyramidWorld, world)
        mazes = range(len(tomb.plan.floors))
        return [
            map_of(tomb.floor(storey.floor), storey)
            for storey in tomb.storeys
            if storey.floor in mazes
        ]

    def range_of(self, setting: str, spec: LevelSpec, heightmap: HeightImage | None) -> range:
        if setting == _HEIGHT:
            return self._heights(spec, heightmap)
        terrain = self.create_world(spec.with_setting(_SEALS, 0), heightmap).terrain
        return limits.seal_counts_that_fit(
            lambda count: self._on_terrain(spec.with_setting(_SEALS, count), terrain)
        )

    def weight(self, world: LevelWorld) -> int:
        return limits.maze_cells(cast(PyramidWorld, world))

    def refuse_if_too_large_to_stream(self, world: LevelWorld) -> None:
        limits.refuse_if_too_large_to_stream(cast(PyramidWorld, world))

    def refuse_if_too_large_to_hold(self, world: LevelWorld) -> None:
        limits.refuse_if_too_large_to_hold(cast(PyramidWorld, world))

    def _heights(self, spec: LevelSpec, heightmap: HeightImage | None) -> range:
        unsealed = spec.with_setting(_SEALS, 0)
        lowest = limits.lowest_height(
            lambda height: self.settings(unsealed.with_setting(_HEIGHT, height))
        )
        terrain = self.create_world(unsealed.with_setting(_HEIGHT, lowest), heightmap).terrain

        def check_size(height: int) -> None:
            world = self._on_terrain(unsealed.with_setting(_HEIGHT, height), terrain)
            self.refuse_if_too_large_to_stream(world)
            self.refuse_if_too_large_to_hold(world)

        def check_seals(height: int) -> None:
            self._on_terrain(spec.with_setting(_HEIGHT, height), terrain)

        return limits.heights_that_fit(lowest, check_size, check_seals)

    def _on_terrain(self, spec: LevelSpec, terrain: Terrain) -> PyramidWorld:
        """A search makes many worlds. They share a terrain, since a heightmap's is slow to make."""
        return pyramid.create_world(spec.seed, self.settings(spec), terrain, self.plugins)
