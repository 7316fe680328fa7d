"""The last masonry: it plugs any carve that strayed into the shell, and lines cut terrain."""

from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import Feature, feature
from levelsmith.pyramid.plan import SHELL_DEPTHS
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.operations import Frustum
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import replace


@feature("seal")
def plug_the_shell(site: Site, painter: Painter) -> None:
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
    # There is no terrain within the body, so the carves that stay inside it need no lining.
    body = Frustum(plan.at(0, plan.apex_y, 0), plan.half_width, plan.foundation_y)
    painter.line_carves(replace("terrain", "masonry"), except_in=body)


liner = Feature("liner", line_galleries, on_site=True, on_floors=True)
