"""The way in, inside the shell: the hall from the south face, and the central plaza."""

from levelsmith.pyramid.features.stairs import passage
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.plan import WALL_BAND, Plan
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, replace

_WIDEST_PLAZA = 13
_PLAZA_HEIGHTS = (9, 7, 5)


def plaza_box(plan: Plan) -> Box:
    """The air of the plaza: as tall as a wide one can be, in the tip that stands over it."""
    y = plan.ground_y
    for height in _PLAZA_HEIGHTS:
        half = min(plan.half_at(y + height) - WALL_BAND, _WIDEST_PLAZA)
        if half == _WIDEST_PLAZA:
            break
    return plan.box((-half, y + 1, -half), (half, y + height, half))


def hall_box(plan: Plan) -> Box:
    """The air of the hall, from the plaza to the face."""
    (x, y, _), hi = plan.opening
    return Box((x, y, plaza_box(plan).hi[2]), hi)


@feature("entrance")
def plaza(site: Site, painter: Painter) -> None:
    plan, box = site.plan, plaza_box(site.plan)
    # Only the stone is paved: the head of the descent stays open.
    painter.box(box.layers(plan.ground_y, plan.ground_y + 1), replace("stratum", "paving"))
    painter.box(box, CARVE)
    painter.mark("plaza", plan.at(0, plan.ground_y + 1, 6))


@feature("entrance")
def hall(site: Site, painter: Painter) -> None:
    box = hall_box(site.plan)
    passage(painter, box.layers(box.lo[1] - 1, box.lo[1]), box.shape[0])
