"""Named counts of what a dungeon holds, each taken from the earliest stage that knows it."""

import collections
import functools
import itertools
from collections.abc import Iterable

from levelsmith.core.randomness import seed_key
from levelsmith.dungeon.casting.kinds import choose_kinds
from levelsmith.dungeon.casting.situations import situations_in
from levelsmith.dungeon.flows import Flow, progress
from levelsmith.dungeon.flows.progress import arrivals
from levelsmith.dungeon.layout.tiles import TIER, TILE
from levelsmith.dungeon.play_time import minutes_if_won
from levelsmith.dungeon.plugins import Plugin, load_kit
from levelsmith.dungeon.world import DungeonWorld
from levelsmith.quest.generators import ROUTE_LENGTH, Measure, Needs, Subject
from levelsmith.themes import Theme, load_theme
from levelsmith.voxel.box import Cell

_LINKS_AT_A_HUB = 4


class DungeonSubject(Subject):
    """A dungeon that is being measured."""

    world: DungeonWorld

    @functools.cached_property
    def key(self) -> int:
        return seed_key(self.world.seed)

    @functools.cached_property
    def theme(self) -> Theme:
        return self.world.theme

    @functools.cached_property
    def flow(self) -> Flow:
        return self.world.flow

    @functools.cached_property
    def links_at(self) -> collections.Counter[int]:
        """How many links each room has, by its number."""
        return collections.Counter(itertools.chain.from_iterable(self.flow.ends))

    @functools.cached_property
    def kinds(self) -> collections.Counter[str]:
        situations = situations_in(self.flow, progress(self.flow), self.key)
        kinds = choose_kinds(situations, self.theme, self.key)
        return collections.Counter(kind.name for kind in kinds)


def _puzzles(level: DungeonSubject) -> int:
    return sum(held.source == "puzzle" for room in level.flow.rooms for held in room.holds)


def _stairs(level: DungeonSubject) -> int:
    """Links between floors that lead both ways. Some are built as ladders."""
    flow = level.flow
    return sum(
        not link.one_way and flow.rooms[from_].floor != flow.rooms[to].floor
        for link, (from_, to) in zip(flow.links, flow.ends, strict=True)
    )


def _cycles(level: DungeonSubject) -> int:
    """The links that a tree of the same rooms would not have."""
    return len(level.flow.links) - (len(level.flow.rooms) - 1)


def _dead_ends(level: DungeonSubject) -> int:
    flow = level.flow
    ends = flow.numbers[flow.start], flow.numbers[flow.goal]
    return sum(links == 1 and room not in ends for room, links in level.links_at.items())


def _hubs(level: DungeonSubject) -> int:
    return sum(links >= _LINKS_AT_A_HUB for links in level.links_at.values())


def _depth(level: DungeonSubject) -> int:
    """The links to the goal, counting those to each key but not the ways back from them."""
    goal = level.flow.numbers[level.flow.goal]
    return next(arrival.step for arrival in arrivals(level.flow) if arrival.room == goal)


def _rooms_of(kind: str, level: DungeonSubject) -> int:
    return level.kinds[kind]


def _width(level: DungeonSubject) -> int:
    _, depth, width = level.world.bounds.shape
    return max(depth, width)


def _corridor_length(level: DungeonSubject) -> int:
    """The first and the last tile of a way lie in its rooms."""
    return TILE * sum(len(way) - 2 for way in level.world.plan.layout.ways)


def _creatures(level: DungeonSubject) -> int:
    return sum(marker.kind == "spawn" for marker in level.world.planned_markers)


def _loot(level: DungeonSubject) -> int:
    """The pickups that the flow does not name."""
    return len(level.world.quest.pickups) - sum(len(room.holds) for room in level.flow.rooms)


def _backtracking(level: DungeonSubject) -> int:
    """Ground is counted in tiles, since a way back may run one cell beside the way there."""
    slab = level.world.plan.layout.slabs[0]

    def tile_of(cell: Cell) -> Cell:
        x, y, z = cell
        return x // TILE, (y - slab) // TIER, z // TILE

    walked: set[Cell] = set()
    moves = 0
    for tile, cells in itertools.groupby(level.route, tile_of):
        if tile in walked:
            moves += len(list(cells))
        walked.add(tile)
    return moves


def _minutes(level: DungeonSubject) -> float:
    """A level that cannot be won measures 0, as its route does."""
    return minutes_if_won(level.survey) or 0


def measures_in(theme: Theme) -> dict[str, Measure]:
    """Every measure of a dungeon of this theme, cheapest first."""
    from_flow = functools.partial(Measure, seeds_per_task=128)
    from_casting = functools.partial(Measure, needs=Needs.DETAIL, seeds_per_task=96)
    from_world = functools.partial(Measure, needs=Needs.DETAIL, seeds_per_task=8)
    return {
        "rooms": from_flow(lambda level: len(level.flow.rooms)),
        "floors": from_flow(lambda level: level.flow.floors),
        "locks": from_flow(lambda level: level.flow.locks),
        "puzzles": from_flow(_puzzles),
        "secrets": from_flow(lambda level: sum(link.secret for link in level.flow.links)),
        "drops": from_flow(lambda level: sum(link.one_way for link in level.flow.links)),
        "stairs": from_flow(_stairs),
        "cycles": from_flow(_cycles),
        "dead_ends": from_flow(_dead_ends),
        "hubs": from_flow(_hubs),
        "depth": from_flow(_depth),
        **{
            f"rooms.{kind}": from_casting(functools.partial(_rooms_of, kind))
            for kind in sorted(theme.kinds)
        },
        "width": from_world(_width),
        "corridor_length": from_world(_corridor_length),
        "creatures": from_world(_creatures),
        "loot": from_world(_loot),
        "route_length": ROUTE_LENGTH._replace(seeds_per_task=4),
        "backtracking": Measure(_backtracking, Needs.WHOLE, seeds_per_task=4),
        "minutes": Measure(_minutes, Needs.WHOLE, seeds_per_task=4),
    }


def measures_for(plugins: Iterable[Plugin] = ()) -> dict[str, Measure]:
    """Those of the default theme. A blueprint knows those of its own."""
    return measures_in(load_kit(plugins).added_to(load_theme()))
