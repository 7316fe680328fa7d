"""The stairwells between floors, and the flight that every stair is made of."""

from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF, Plan
from levelsmith.voxel.box import FACINGS, Box, Cell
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
    """`run` cells from the paving at `first` on: level, then `rise` steps, then level again."""
    x, y, z = first
    dx, dz = FACINGS[turn]
    level = (run - rise + 1) // 2

    def cell(along: int, height: int, aside: int = 0) -> Cell:
        return x + along * dx + aside * dz, height, z + along * dz + aside * dx

    for start, end, height in ((0, level - 1, y), (level + rise - 1, run - 1, y + rise)):
        paving = Box.spanning(cell(start, height, -STAIR_HALF), cell(end, height, STAIR_HALF))
        passage(painter, paving, headroom)
    painter.ramp(cell(level, y + 1), turn, rise, STAIR_HALF, range(1), "paving")
    painter.ramp(cell(level, y + 1), turn, rise, STAIR_HALF, range(1, headroom + 1), CARVE)


@floor_feature("interior")
def stairwells(floor: Floor, painter: Painter) -> None:
    plan = floor.plan
    for stair in floor.stairs:
        x, y, z = floor.middle(*stair.foot)
        dx, dz = FACINGS[stair.turn]
        first = (x + dx * (CORRIDOR_HALF + 1), floor.y, z + dz * (CORRIDOR_HALF + 1))
        run = (stair.length + 1) * plan.cell_pitch - 2 * CORRIDOR_HALF - 1
        flight(painter, first, stair.turn, run, plan.pitch, stair_headroom(plan))
        head_x, _, head_z = floor.middle(*stair.head)
        painter.mark("stair", (x, y, z), floor=floor.index, top=(head_x, y + plan.pitch, head_z))
