"""The map of one floor of an interior, drawn in steps so that a caller can add its own marks."""

import math
from collections.abc import Sequence

import numpy as np

from levelsmith.export.voxels.sheet.ground import Colors, Ground
from levelsmith.export.voxels.sheet.interior.furniture import draw_furniture
from levelsmith.export.voxels.sheet.interior.inking import LEAST_SCALE_FOR_DETAIL, PARCHMENT, inked
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.names import write_name
from levelsmith.export.voxels.sheet.interior.plans import Plan, columns_of, grown
from levelsmith.export.voxels.sheet.interior.signposts import draw_course, draw_tags
from levelsmith.export.voxels.sheet.interior.space import Space
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.maps import Map, Window
from levelsmith.export.voxels.sheet.quests import beside_the_quest, cells_on, draw_quest
from levelsmith.export.voxels.sheet.symbols import GOAL, STAIRS, START, Symbol
from levelsmith.voxel.box import Box, Cell

# The rim of a map holds the hatching, and tags at its edge.
RIM = 5
_SYMBOL_CELLS, _SYMBOL_PIXELS = 1.9, (11, 30)
_LEAST_FOR_START_AND_GOAL = 17
LEAST_SCALE_FOR_TAGS = 3
# What it costs to cover each with words.
_FLOOR_COST, _FURNITURE_COST, _WALL_COST, _WAY_COST, _LINE_COST = 0.7, 1.7, 1.6, 2.0, 12.0


def window_around(level: Interior, plans: Sequence[Plan], cells: Sequence[Cell] = ()) -> Window:
    """One that holds all of these floors and cells, so that their maps lie true over each other."""
    region, shown = level.region, np.any([plan.is_open for plan in plans], axis=0)
    marked = list(cells)
    for plan in plans:
        marked += filter(region.box.holds, cells_on(plan.storey, level.stack, level.quest))
        for way in level.ways_on(plan.storey):
            shown[columns_of(region, way.cells)] = True
    columns = np.argwhere(shown)[:, ::-1] + region.origin[::2]
    points = np.vstack([columns, *(cell[::2] for cell in marked)])
    if not len(points):
        points = np.array([region.origin[::2]])
    return Window(points.min(axis=0) - RIM, points.max(axis=0) + 1 + RIM)


class Chart(Map):
    """It begins with the floor, its furniture and its ways."""

    def __init__(
        self,
        level: Interior,
        plan: Plan,
        window: Window,
        scale: float,
        legend: Legend,
        wash: Colors | None = None,
    ) -> None:
        self._level, self._plan, region = level, plan, level.region
        self._floor = level.stack.storeys.index(plan.storey)
        canvas = inked(level, plan, window, math.ceil(scale), legend, wash)
        is_open = window.cut(plan.is_open, region.origin)
        self._costs = np.where(is_open, _FLOOR_COST, _WALL_COST * grown(is_open)).astype(np.float32)
        self._costs[window.cut(plan.in_rooms, region.origin) & ~is_open] = _WALL_COST
        if scale >= LEAST_SCALE_FOR_DETAIL:
            self._costs[draw_furniture(canvas, region, plan, window)] = _FURNITURE_COST
        (west, north), (east, south) = window.lo.tolist(), window.hi.tolist()
        box = Box((west, region.box.lo[1], north), (east, region.box.hi[1], south))
        ground = Ground(canvas.pixels, is_open, ~is_open, canvas.scale, PARCHMENT)
        size = max(round((east - west) * scale), 1), max(round((south - north) * scale), 1)
        super().__init__(box, ground, window, size, legend)
        self.symbol_pixels = round(float(np.clip(_SYMBOL_CELLS * scale, *_SYMBOL_PIXELS)))
        if plan.on_stairs.any():
            legend.add(STAIRS)
        for way in level.ways_on(plan.storey):
            self._costs[way.cells[:, 2] - north, way.cells[:, 0] - west] = _WAY_COST
            draw_course(self, plan, way, self._floor)

    def pixels_for(self, symbol: Symbol) -> int:
        """The start and the goal must be found on the largest of maps."""
        return max(self.symbol_pixels, _LEAST_FOR_START_AND_GOAL * (symbol in (START, GOAL)))

    def spare(self, cells: Sequence[Cell]) -> None:
        """Keep words off these cells where that is possible, as for a line that runs over them."""
        x, z = (np.reshape(cells, (-1, 3))[:, ::2].astype(np.int64) - self._box.lo[::2]).T
        depth, width = self._costs.shape
        self._costs[z.clip(0, depth - 1), x.clip(0, width - 1)] = _LINE_COST

    def draw_signs(self, *, minor: bool = True) -> None:
        """The quest, and if `minor` and the scale allows, loot, creatures and other markers."""
        level, storey = self._level, self._plan.storey
        minor &= self.scale >= LEAST_SCALE_FOR_DETAIL
        if minor:
            # Torches would outnumber all else, and the cutaway shows their light.
            others = [m for m in beside_the_quest(level.region.markers) if m.kind != "torch"]
            self.draw_markers(level.stack.those_on(storey, others, lambda each: each.position))
        draw_quest(self, storey, level.stack, level.quest, level.region.palette, loot=minor)

    def write_words(self) -> int:
        """Names and tags keep off every sign so far. Gives the count of rooms left unnamed."""
        level, rooms = self._level, self._level.rooms[self._plan.storey]
        space = Space(self._costs, self.scale)
        for middle, pixels in self.stamped:
            space.take(middle, (pixels, pixels))
        named = 0
        if self.scale >= LEAST_SCALE_FOR_DETAIL:
            named = sum(write_name(self, space, room) for room in rooms)
        if self.scale >= LEAST_SCALE_FOR_TAGS:
            for way in level.ways_on(self._plan.storey):
                draw_tags(self, space, level, way, self._floor)
        return len(rooms) - named
