"""The worlds that recent requests named.

A route takes `world: Tomb` to read the query. With a `TombSpec` in its body, it takes
`worlds: AppWorlds` and calls `worlds.get(spec)`. Work on a whole tomb goes in `worlds.whole`.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection

from levelsmith.core.errors import InputError
from levelsmith.pyramid import PyramidWorld, create_world, load_settings
from levelsmith.pyramid.plugins import Plugin
from levelsmith.studio.heightmaps import Heightmaps, file_name
from levelsmith.studio.lanes import Lane, Result
from levelsmith.studio.tomb_spec import Spec, TombSpec
from levelsmith.voxel.heightmap import HeightImage, Heightmap

LARGEST_TOMB = 100_000_000
MOST_MAZE_CELLS = 300_000
LONG_JOBS_AT_ONCE, LONG_JOBS_WAITING = 2, 6

_WORLDS_KEPT = 8
_MAZE_CELLS_KEPT = 400_000


class Worlds:
    """One app's uploads, its recent worlds, and its line of long jobs."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.heightmaps = Heightmaps()
        self._plugins = plugins
        self._lock = threading.Lock()
        self._recent: OrderedDict[object, tuple[PyramidWorld, int]] = OrderedDict()
        self.long_jobs = Lane(LONG_JOBS_AT_ONCE, LONG_JOBS_WAITING)

    def get(self, spec: TombSpec) -> PyramidWorld:
        digest = spec.heightmap.lower() if spec.heightmap else None
        if digest:
            self.heightmaps.get(digest)
        key = spec.seed, spec.set, digest
        with self._lock:
            if key in self._recent:
                self._recent.move_to_end(key)
                return self._recent[key][0]
        world = self._create(*key)
        entry = world, _checked_maze_cells(world)
        with self._lock:
            world, _ = self._recent.setdefault(key, entry)
            while len(self._recent) > _WORLDS_KEPT or self._cells_kept() > _MAZE_CELLS_KEPT:
                self._recent.popitem(last=False)
        return world

    def upload(self, data: bytes) -> HeightImage:
        image = self.heightmaps.add(data)
        # A world would keep alive an image that the store has just dropped.
        with self._lock:
            self._recent.clear()
        return image

    async def whole(
        self, caller: HTTPConnection, world: PyramidWorld, work: Callable[[], Result]
    ) -> Result:
        """A long job that holds all of a tomb's voxels. Refuses a tomb too large for that."""
        if (volume := world.whole_box.volume) > LARGEST_TOMB:
            raise InputError(
                f"shape.height is {world.settings.shape.height}, which makes {volume:,} voxels; "
                f"the studio works on up to {LARGEST_TOMB:,} at once. Lower it or "
                "shape.half_width, stream chunks, or use the command line"
            )
        return await self.long_jobs.run(caller, work)

    def _cells_kept(self) -> int:
        return sum(cells for _, cells in self._recent.values())

    def _create(self, seed: str, overrides: tuple[str, ...], digest: str | None) -> PyramidWorld:
        settings = load_settings(None, overrides)
        # Looked at once parsed, so that no spelling or nesting of the key gets by.
        if settings.terrain.heightmap is not None:
            raise InputError(
                "terrain.heightmap names a file, and the studio reads none; upload the image to "
                "/api/heightmaps and give its digest as heightmap"
            )
        if digest is None:
            return create_world(seed, settings, plugins=self._plugins)
        terrain = Heightmap(self.heightmaps.get(digest), settings.terrain)
        named = settings.terrain.model_copy(update={"heightmap": file_name(digest)})
        settings = settings.model_copy(update={"terrain": named})
        return create_world(seed, settings, terrain, self._plugins)


def _checked_maze_cells(world: PyramidWorld) -> int:
    """The cells of all its floors, which decide the time and memory that even one batch takes."""
    cells = sum((2 * world.plan.grid_radius(y) + 1) ** 2 for y in world.plan.floors)
    if cells > MOST_MAZE_CELLS:
        raise InputError(
            f"shape.height is {world.settings.shape.height}, which makes {cells:,} maze cells; the "
            f"studio serves up to {MOST_MAZE_CELLS:,}. Lower it or shape.half_width, or stream "
            "the tomb from Python"
        )
    return cells


# A coroutine only to spare each request a trip to a thread.
async def _app_worlds(request: Request) -> Worlds:
    worlds: Worlds = request.app.state.worlds
    return worlds


AppWorlds = Annotated[Worlds, Depends(_app_worlds)]


def _world_in_query(spec: Spec, worlds: AppWorlds) -> PyramidWorld:
    return worlds.get(spec)


Tomb = Annotated[PyramidWorld, Depends(_world_in_query)]
