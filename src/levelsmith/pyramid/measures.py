"""Named counts of what a tomb holds, each taken from the earliest stage that knows it."""

import enum
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.kinds import RoomKind
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.measures_route import layout_route
from levelsmith.pyramid.site import Site
from levelsmith.pyramid.world import PyramidWorld
from levelsmith.voxel.box import CHUNK


class Cost(enum.IntEnum):
    """What must be worked out for a measure. Each needs all those before it."""

    PLAN, DRAFTS, MAZES, ROUTE, VOXELS = range(5)


class Subject:
    """A tomb that is being measured. Its world is made only if voxels are asked for."""

    def __init__(self, site: Site, make_world: Callable[[], PyramidWorld]) -> None:
        self.site = site
        self._make_world = make_world

    @property
    def floors(self) -> list[Floor]:
        return [self.site.floor(index) for index in range(len(self.site.plan.floors))]

    @functools.cached_property
    def gold_and_creatures(self) -> tuple[int, int]:
        """Painted a slab at a time, so that a tomb of any height fits in memory."""
        world, gold, creatures = self._make_world(), 0, 0
        names = [material.name for material in world.palette.materials]
        (_, bottom, _), (_, top, _) = world.plan.body
        for y in range(bottom - bottom % CHUNK, top, CHUNK):
            slab = world.region(*world.plan.section(max(y, bottom), min(y + CHUNK, top)))
            gold += int(np.count_nonzero(slab.voxels == names.index("gold")))
            creatures += sum(marker.kind == "spawn" for marker in slab.markers)
        return gold, creatures


class Measure(NamedTuple):
    cost: Cost
    count: Callable[[Subject], int]


def _rooms(tomb: Subject) -> int:
    return sum(len(draft.rooms) for draft in tomb.site.drafts)


def _rooms_of(name: str, tomb: Subject) -> int:
    return sum(kind.name == name for draft in tomb.site.drafts for kind in draft.rooms.values())


def _stairs(tomb: Subject) -> int:
    # One more leads down to the burial chamber.
    return sum(len(draft.stairs) for draft in tomb.site.drafts) + 1


def _pits(tomb: Subject) -> int:
    return sum(int(np.count_nonzero(floor.cells == maze.PIT)) for floor in tomb.floors)


def _secret_passages(tomb: Subject) -> int:
    if not tomb.site.settings.floors.secret_passages:
        return 0
    return sum(int(np.count_nonzero(floor.links == maze.SECRET)) for floor in tomb.floors)


def _dead_ends(tomb: Subject) -> int:
    """A stair and a drop-pit are ways on. A secret panel is a wall."""
    count = 0
    for floor in tomb.floors:
        east, south = ((floor.links == maze.OPEN) | (floor.links == maze.DOOR)).view(np.uint8)
        ways = east + south
        ways[:, 1:] += east[:, :-1]
        ways[1:] += south[:-1]
        plain = (floor.cells == maze.CORRIDOR) | (floor.cells == maze.RUBBLE)
        count += int(np.count_nonzero(plain & (ways == 1)))
    return count


def measures_for(room_kinds: Sequence[RoomKind]) -> dict[str, Measure]:
    """Every measure of a tomb with these kinds of room, cheapest first."""
    return {
        "floors": Measure(Cost.PLAN, lambda tomb: len(tomb.site.plan.floors)),
        "rooms": Measure(Cost.DRAFTS, _rooms),
        **{
            f"rooms.{kind.name}": Measure(Cost.DRAFTS, functools.partial(_rooms_of, kind.name))
            for kind in room_kinds
        },
        "stairs": Measure(Cost.DRAFTS, _stairs),
        "pits": Measure(Cost.MAZES, _pits),
        "secret_passages": Measure(Cost.MAZES, _secret_passages),
        "dead_ends": Measure(Cost.MAZES, _dead_ends),
        "route_length": Measure(Cost.ROUTE, lambda tomb: layout_route(tomb.site).length),
        "gold": Measure(Cost.VOXELS, lambda tomb: tomb.gold_and_creatures[0]),
        "creatures": Measure(Cost.VOXELS, lambda tomb: tomb.gold_and_creatures[1]),
    }


def chosen_measures(names: str | Iterable[str], known: dict[str, Measure]) -> dict[str, Measure]:
    """The named measures, cheapest first. An unknown name is refused."""
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        if name not in known:
            # Part of a name, as in `halls` or `route`, is too short to be a near spelling.
            holders = [each for each in known if str(name).lower().removesuffix("s") in each]
            advice = suggestion(holders[0] if len(holders) == 1 else str(name), known)
            raise InputError(f"there is no measure {quoted(name)}; {advice}")
    return {name: each for name, each in known.items() if name in wanted}


def measure(world: PyramidWorld, names: str | Iterable[str] | None = None) -> dict[str, int]:
    """The named measures of a world, or all of them. Only `gold` and `creatures` paint voxels."""
    if not isinstance(world, PyramidWorld):
        raise InputError(f"{quoted(world)} is no world; pyramid.create_world makes one of a seed")
    known = measures_for(world.monument.kit.room_kinds)
    tomb = Subject(world.monument.site, lambda: world)
    chosen = known if names is None else chosen_measures(names, known)
    return {name: each.count(tomb) for name, each in chosen.items()}
