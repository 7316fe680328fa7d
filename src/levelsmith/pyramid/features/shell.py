"""The last masonry: the seal that plugs stray carves, and the liner that faces cut terrain."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import Feature, feature
from levelsmith.pyramid.plan import SHELL_DEPTHS
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.operations import X0, X1, Y0, Y1, Z0, Z1, Table
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import replace


@feature("seal")
def seal(site: Site, painter: Painter) -> None:
    plan, plug = site.plan, replace("air", "casing")
    (x0, y0, z0), (x1, y1, z1) = plan.body
    (west, low, inner), (east, high, _) = plan.opening
    all_but_the_opening = (
        plan.body.layers(y0, low),
        plan.body.layers(high, y1),
        Box((x0, low, z0), (west, high, z1)),
        Box((east, low, z0), (x1, high, z1)),
        Box((west, low, z0), (east, high, inner)),
    )
    for box in all_but_the_opening:
        painter.frustum(box, plan.at(0, plan.apex_y, 0), plan.half_width, plug, SHELL_DEPTHS)
    painter.box(plan.section(y0, y0 + 1), plug)


def line_galleries(part: Site | Floor, painter: Painter) -> None:
    plan = part.plan
    x, z = plan.center

    def leaves_the_body(rows: Table) -> NDArray[np.bool_]:
        """Within the body there is no terrain to line, so most carves need not be painted again."""
        if not len(rows):
            return np.zeros(0, np.bool_)
        west, north = x + 1 - rows[:, X0], z + 1 - rows[:, Z0]
        reach = np.maximum(np.maximum(west, rows[:, X1] - x), np.maximum(north, rows[:, Z1] - z))
        too_low = rows[:, Y0] <= plan.foundation_y
        leaves = reach > plan.half_at(int(rows[:, Y1].max()))
        leaves[leaves] = reach[leaves] > [plan.half_at(y) for y in rows[leaves, Y1].tolist()]
        return np.asarray(too_low | leaves, np.bool_)

    painter.line_carves(replace("terrain", "masonry"), leaves_the_body)


liner = Feature("liner", line_galleries, on_site=True, on_floors=True)
