"""The stairwells between floors, and the flight that every stair is made of."""

from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CELL_WALL, CORRIDOR_HALF, Plan
from levelsmith.voxel.box import Box, Cell, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

STAIR_HALF = 1


def stair_headroom(plan: Plan) -> int:
    """Three is what a body needs to step up. More would break into the next of two close floors."""
    return min(plan.pitch - 1, 4)


def passage(painter: Painter, paving: Box, headroom: int) -> None:
    """Pave one layer and open the way over it."""
    painter.box(paving, "paving")
    painter.box(paving.layers(paving.hi[1], paving.hi[1] + headroom), CARVE)


def flight(painter: Painter, first: Cell, turn: int, run: int, rise: int, headroom: int) -> None:
    """A way `run` cells long from the paving at `first`: level, then `rise` steps, then level."""
    x, y, z = first
    level_before = (run - rise + 1) // 2
    to_last_step = level_before + rise - 1
    passage(painter, Box.strip(first, turn, level_before, STAIR_HALF), headroom)
    last_step = stepped((x, y + rise, z), turn, to_last_step)
    passage(painter, Box.strip(last_step, turn, run - to_last_step, STAIR_HALF), headroom)
    first_step = stepped((x, y + 1, z), turn, level_before)
    painter.ramp(first_step, turn, rise, STAIR_HALF, range(1), "paving")
    painter.ramp(first_step, turn, rise, STAIR_HALF, range(1, headroom + 1), CARVE)


@floor_feature("interior")
def stairwells(floor: Floor, painter: Painter) -> None:
    plan = floor.plan
    for stair in floor.stairs:
        x, y, z = floor.middle(*stair.foot)
        first = stepped((x, floor.y, z), stair.turn, CELL_WALL)
        run = (stair.length + 1) * plan.cell_pitch - 2 * CORRIDOR_HALF - 1
        flight(painter, first, stair.turn, run, plan.pitch, stair_headroom(plan))
        head_x, _, head_z = floor.middle(*stair.head)
        painter.mark("stair", (x, y, z), floor=floor.index, top=(head_x, y + plan.pitch, head_z))
