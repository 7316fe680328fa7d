"""What the tombs of a batch share, in a form that needs no file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from levelsmith.core.seeds import Seed
from levelsmith.pyramid.configuration import current_settings
from levelsmith.pyramid.plugins import Plugin, with_files_read
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.world import PyramidWorld, create_world
from levelsmith.voxel.terrain.ground import Terrain
from levelsmith.voxel.terrain.heightmap import Heightmap


@dataclass(frozen=True)
class Blueprint:
    """Settings, plugins and a heightmap. It pickles, so a worker need not share our disk."""

    values: dict[str, Any]
    plugins: tuple[Plugin, ...]
    terrain: Terrain | None

    @classmethod
    def read(
        cls, settings: Settings | Mapping[str, Any] | None, plugins: Iterable[Plugin] = ()
    ) -> Self:
        """Read each file now, so that an edit during the batch changes nothing."""
        plugins = with_files_read(plugins)
        parsed = current_settings(settings, plugins)
        image = parsed.terrain.heightmap
        terrain = None if image is None else Heightmap(image, parsed.terrain)
        return cls(parsed.model_dump(mode="json"), plugins, terrain)

    def world(self, seed: Seed) -> PyramidWorld:
        """The world that `create_world` gives for this seed."""
        return create_world(seed, self.values, self.terrain, self.plugins)
