"""What the tombs of a batch share, in a form that needs no file."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from levelsmith.core.seeds import Seed
from levelsmith.pyramid.configuration import current_settings
from levelsmith.pyramid.measures import TombSubject
from levelsmith.pyramid.plugins import Plugin, load_kit, with_files_read
from levelsmith.pyramid.site import Site
from levelsmith.pyramid.world import PyramidWorld, create_world
from levelsmith.quest.generators import Blueprint, Generator, Needs
from levelsmith.voxel.terrain.dunes import Dunes
from levelsmith.voxel.terrain.heightmap import Heightmap


@dataclass(frozen=True)
class TombBlueprint(Blueprint):
    """It holds the text of each plugin file, and the heightmap if the settings name one."""

    heightmap: Heightmap | None

    @classmethod
    def read(cls, generator: Generator, settings: Any, plugins: Iterable[Plugin]) -> Self:
        """Read each file now, so that an edit during the batch changes nothing."""
        plugins = with_files_read(plugins)
        parsed = current_settings(settings, plugins)
        image = parsed.terrain.heightmap
        heightmap = None if image is None else Heightmap(image, parsed.terrain)
        return cls(generator, parsed.model_dump(mode="json"), plugins, heightmap)

    def world(self, seed: Seed) -> PyramidWorld:
        return create_world(seed, self.values, self.heightmap, self.plugins)

    def subjects(self, seeds: Iterable[str], needs: Needs) -> Iterator[TombSubject]:
        """Each comes with its site, which takes a tenth of the time that its world would."""
        settings = current_settings(self.values, self.plugins)
        room_kinds = load_kit(self.plugins).room_kinds
        for seed in seeds:
            tomb = TombSubject(functools.partial(self.world, seed), needs)
            terrain = self.heightmap or Dunes(seed, settings.terrain)
            tomb.site = Site(seed, settings, terrain, room_kinds)
            yield tomb
