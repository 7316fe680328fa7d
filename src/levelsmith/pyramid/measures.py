"""Named counts of what a tomb holds, each taken from the earliest stage that knows it."""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.plugins import Plugin, load_kit
from levelsmith.pyramid.site import Site
from levelsmith.pyramid.world import PyramidWorld
from levelsmith.quest.generators import ROUTE_LENGTH, Measure, Needs, Subject
from levelsmith.voxel.box import CHUNK
from levelsmith.voxel.region import Region


class _Contents(NamedTuple):
    gold: int
    creatures: int


class TombSubject(Subject):
    """A tomb that is being measured."""

    world: PyramidWorld

    @functools.cached_property
    def site(self) -> Site:
        return self.world.monument.site

    @property
    def floors(self) -> list[Floor]:
        return [self.site.floor(index) for index in range(len(self.site.plan.floors))]

    @functools.cached_property
    def contents(self) -> _Contents:
        """What the monument's voxels hold."""
        gold_id = [material.name for material in self.world.palette.materials].index("gold")
        gold = creatures = 0
        for slab in self._slabs():
            gold += int(np.count_nonzero(slab.voxels == gold_id))
            creatures += sum(marker.kind == "spawn" for marker in slab.markers)
        return _Contents(gold, creatures)

    def _slabs(self) -> Iterator[Region]:
        """The monument from the bottom up, a chunk's height at a time, so that any tomb fits."""
        plan = self.world.plan
        (_, bottom, _), (_, top, _) = plan.body
        for y in range(bottom - bottom % CHUNK, top, CHUNK):
            box = plan.section(max(y, bottom), min(y + CHUNK, top))
            yield self.region.part(box) if self.needs == Needs.WHOLE else self.world.region(*box)


def _rooms(tomb: TombSubject) -> int:
    return sum(len(draft.rooms) for draft in tomb.site.drafts)


def _rooms_of(name: str, tomb: TombSubject) -> int:
    return sum(kind.name == name for draft in tomb.site.drafts for kind in draft.rooms.values())


def _stairs(tomb: TombSubject) -> int:
    # One more leads down to the burial chamber.
    return sum(len(draft.stairs) for draft in tomb.site.drafts) + 1


def _pits(tomb: TombSubject) -> int:
    return sum(int(np.count_nonzero(floor.cells == maze.PIT)) for floor in tomb.floors)


def _secret_passages(tomb: TombSubject) -> int:
    if not tomb.site.settings.floors.secret_passages:
        return 0
    return sum(int(np.count_nonzero(floor.links == maze.SECRET)) for floor in tomb.floors)


def _dead_ends(tomb: TombSubject) -> int:
    """Corridor cells with one way out. A stair or a drop-pit is a way; a secret panel is not."""
    count = 0
    for floor in tomb.floors:
        is_passable = (floor.links == maze.OPEN) | (floor.links == maze.DOOR)
        to_east, to_south = is_passable.astype(np.uint8)
        ways_out = to_east + to_south
        # A cell's way west is its western neighbour's way east, and likewise for north.
        ways_out[:, 1:] += to_east[:, :-1]
        ways_out[1:] += to_south[:-1]
        is_corridor = (floor.cells == maze.CORRIDOR) | (floor.cells == maze.RUBBLE)
        count += int(np.count_nonzero(is_corridor & (ways_out == 1)))
    return count


def measures_for(plugins: Iterable[Plugin] = ()) -> dict[str, Measure]:
    """Every measure of a tomb with these plugins, cheapest first."""
    from_plan = functools.partial(Measure, seeds_per_task=1024)
    from_drafts = functools.partial(Measure, seeds_per_task=96)
    from_mazes = functools.partial(Measure, seeds_per_task=48)
    from_voxels = functools.partial(Measure, needs=Needs.VOXELS, seeds_per_task=2)
    return {
        "floors": from_plan(lambda tomb: len(tomb.site.plan.floors)),
        "rooms": from_drafts(_rooms),
        **{
            f"rooms.{kind.name}": from_drafts(functools.partial(_rooms_of, kind.name))
            for kind in load_kit(plugins).room_kinds
        },
        "stairs": from_drafts(_stairs),
        "pits": from_mazes(_pits),
        "secret_passages": from_mazes(_secret_passages),
        "dead_ends": from_mazes(_dead_ends),
        "gold": from_voxels(lambda tomb: tomb.contents.gold),
        "creatures": from_voxels(lambda tomb: tomb.contents.creatures),
        "route_length": ROUTE_LENGTH,
    }
