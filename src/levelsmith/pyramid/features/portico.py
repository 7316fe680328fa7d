"""The portico on the south face: a pylon with the doorway, a pillared porch and a cornice."""

from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

_HALF = 8
_HEIGHT = 7
_PORCH_DEPTH = 6
_PILLARS = (-8, -4, 4, 8)


@feature("entrance")
def portico(site: Site, painter: Painter) -> None:
    plan, front = site.plan, site.plan.face + 1
    floor, roof = plan.ground_y + 1, plan.ground_y + _HEIGHT + 1
    eave = front + _PORCH_DEPTH

    def course(y: int, overhang: int, stone: str) -> None:
        # Each course starts at the face, so none can reach a carve inside.
        half = _HALF + overhang
        end = eave + overhang if y >= roof else front
        painter.box(plan.box((-half, y, plan.half_at(y)), (half, y, end)), stone)

    for y in range(floor, roof):
        course(y, 0, "masonry" if y == floor else "casing")
    course(roof, 0, "casing_band")
    course(roof + 1, 1, "casing")
    for x in _PILLARS:
        for z in (eave,) if abs(x) < _HALF else (eave, eave - _PORCH_DEPTH // 2):
            painter.box(plan.box((x, floor, z), (x, roof - 1, z)), "casing")
            painter.box(plan.box((x, floor, z), (x, floor, z)), "masonry")
            painter.box(plan.box((x, roof - 1, z), (x, roof - 1, z)), "casing_band")
    doorway = plan.opening.grown(0, 0, 1)
    frame = plan.box((-3, floor, front), (3, doorway.hi[1], front))
    painter.box(frame, "casing_band")
    painter.box(doorway, CARVE)
    painter.mark("entrance", plan.at(0, floor, eave + 3))
