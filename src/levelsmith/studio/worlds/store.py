"""The worlds that recent requests named, and the lines in which work on them waits.

A world starts empty and fills with what it has drawn, by several kilobytes for each maze cell. So
memory is bounded twice: by the cells of the worlds that are kept, and by how many are at work.

A route takes `tomb: Tomb` to read the query, and hands its work to `tomb.run` or `tomb.run_whole`.
With a `TombSpec` in its body, it takes `worlds: AppWorlds` and calls `worlds.run`.
"""

import dataclasses
import threading
from collections.abc import Callable, Sequence
from typing import Annotated

from cachetools import LRUCache
from fastapi import Depends, Request
from fastapi.requests import HTTPConnection

from levelsmith.core.errors import InputError
from levelsmith.pyramid import PyramidWorld, create_world, load_settings
from levelsmith.pyramid.plugins import Plugin
from levelsmith.studio.lanes import Lane, Result
from levelsmith.studio.worlds.heightmaps import Heightmaps, file_name
from levelsmith.studio.worlds.limits import (
    heights_that_fit,
    maze_cells,
    refuse_if_too_large_to_hold,
    refuse_if_too_large_to_stream,
)
from levelsmith.studio.worlds.spec import Spec, TombSpec
from levelsmith.voxel.terrain.heightmap import HeightImage, Heightmap

LONG_JOBS_AT_ONCE, LONG_JOBS_WAITING = 2, 6

_MAZE_CELLS_KEPT = 400_000
# A tomb of up to this many maze cells is small. It counts as this many, so eight are kept.
_SMALL_TOMB = 50_000
_SMALL_TOMBS_AT_ONCE, _LARGE_TOMBS_AT_ONCE = 4, 1
# Planning is quick, but it may copy a heightmap.
_PLANS_AT_ONCE = 2


class Worlds:
    """One app's plugins, its uploads, its recent worlds, and its lines of work."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.plugins = plugins
        self.heightmaps = Heightmaps()
        self.long_jobs = Lane(LONG_JOBS_AT_ONCE, LONG_JOBS_WAITING)
        # A request in these lines holds no world while it waits, so any number may wait.
        self._plans = Lane(_PLANS_AT_ONCE, most_waiting=None)
        self._small_tombs = Lane(_SMALL_TOMBS_AT_ONCE, most_waiting=None)
        self._large_tombs = Lane(_LARGE_TOMBS_AT_ONCE, most_waiting=None)
        self._lock = threading.Lock()
        self._recent: LRUCache[object, PyramidWorld] = LRUCache(
            _MAZE_CELLS_KEPT, lambda world: max(maze_cells(world), _SMALL_TOMB)
        )

    def get(self, spec: TombSpec) -> PyramidWorld:
        """The tomb's world. Whatever draws in it belongs in `run` or `whole`."""
        return self._find(spec) or self._add(spec)

    async def planned(self, caller: HTTPConnection, spec: TombSpec) -> PyramidWorld:
        """`get`, for a coroutine."""
        return self._find(spec) or await self._plans.run(caller, lambda: self._add(spec))

    def upload(self, data: bytes, name: str) -> HeightImage:
        image = self.heightmaps.add(data, name)
        # A world would keep alive an image that the store has just dropped.
        with self._lock:
            self._recent.clear()
        return image

    async def run(
        self, caller: HTTPConnection, spec: TombSpec, work: Callable[[PyramidWorld], Result]
    ) -> Result:
        """Work on a part of a tomb, in the line for tombs of its size."""
        cells = maze_cells(await self.planned(caller, spec))
        lane = self._small_tombs if cells <= _SMALL_TOMB else self._large_tombs
        return await lane.run(caller, lambda: work(self.get(spec)))

    async def whole(
        self, caller: HTTPConnection, world: PyramidWorld, work: Callable[[], Result]
    ) -> Result:
        """A long job that holds all of a tomb's voxels. Refuses a tomb too large for that."""
        refuse_if_too_large_to_hold(world)
        return await self.long_jobs.run(caller, work)

    async def heights(self, caller: HTTPConnection, spec: TombSpec) -> range:
        """The values of `shape.height` at which `whole` takes the tomb."""
        return await self._plans.run(caller, lambda: heights_that_fit(spec, self._create))

    def _find(self, spec: TombSpec) -> PyramidWorld | None:
        if spec.heightmap:
            # This refuses an upload that is gone, and counts as a use of one that is not.
            self.heightmaps.get(spec.heightmap)
        with self._lock:
            return self._recent.get(_key(spec))

    def _add(self, spec: TombSpec) -> PyramidWorld:
        world = self._create(spec)
        refuse_if_too_large_to_stream(world)
        with self._lock:
            return self._recent.setdefault(_key(spec), world)

    def _create(self, spec: TombSpec) -> PyramidWorld:
        settings = load_settings(None, spec.set)
        # Looked at once parsed, so that no spelling or nesting of the key gets by.
        if settings.terrain.heightmap is not None:
            raise InputError(
                "terrain.heightmap names a file, and the studio reads none; upload the image to "
                "/api/heightmaps and give its digest as heightmap"
            )
        if spec.heightmap is None:
            return create_world(spec.seed, settings, plugins=self.plugins)
        terrain = Heightmap(self.heightmaps.get(spec.heightmap), settings.terrain)
        named = settings.terrain.model_copy(update={"heightmap": file_name(spec.heightmap)})
        settings = settings.model_copy(update={"terrain": named})
        return create_world(spec.seed, settings, terrain, self.plugins)


def _key(spec: TombSpec) -> object:
    return spec.seed, spec.set, spec.heightmap


# These dependencies are coroutines only to spare each request a trip to a thread.
async def _app_worlds(request: Request) -> Worlds:
    worlds: Worlds = request.app.state.worlds
    return worlds


AppWorlds = Annotated[Worlds, Depends(_app_worlds)]


@dataclasses.dataclass(frozen=True)
class RequestedTomb:
    """The tomb that a request's query names."""

    request: Request
    spec: TombSpec
    worlds: Worlds

    async def run(self, work: Callable[[PyramidWorld], Result]) -> Result:
        return await self.worlds.run(self.request, self.spec, work)

    async def run_whole(self, work: Callable[[PyramidWorld], Result]) -> Result:
        world = await self.worlds.planned(self.request, self.spec)
        return await self.worlds.whole(self.request, world, lambda: work(world))


async def _tomb_in_query(request: Request, spec: Spec, worlds: AppWorlds) -> RequestedTomb:
    return RequestedTomb(request, spec, worlds)


Tomb = Annotated[RequestedTomb, Depends(_tomb_in_query)]
