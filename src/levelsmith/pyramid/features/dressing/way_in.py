"""The dressing of the way in: the portico's guardians, the entrance hall and the plaza."""

from levelsmith.pyramid.features.dressing.landmarks import FLANKS, paint_friezes, set_out
from levelsmith.pyramid.features.dressing.looks import ENTRANCE_LOOK
from levelsmith.pyramid.features.dressing.paintwork import mosaic
from levelsmith.pyramid.features.dressing.spots import ABOVE_TORCHES, Arrangement
from levelsmith.pyramid.features.entrance import hall_box, plaza_box
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import NORTH
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.stock.murals import SCENES
from levelsmith.voxel.stock.statues import PATRONS

# What everyone sees first is kept whole.
_UNSPOILED = ENTRANCE_LOOK._replace(looted=0)
_PORCH_HEIGHT = 7
_HALL_BAY = 6
_WIDE_PLAZA = 12


@feature("dressing", when=lambda settings: settings.decor.enabled)
def portico_dressing(site: Site, painter: Painter) -> None:
    plan, porch = site.plan, Arrangement(_PORCH_HEIGHT)
    wall = plan.face + 2
    for sign, _ in FLANKS:
        porch.put("guardian", 9 * sign, wall + 6)
        porch.put("statue", 4 * sign, wall)
        porch.put("relief", 6 * sign, wall)
        porch.put("eye_mural", 6 * sign, wall, chance=0.9, y=ABOVE_TORCHES)
    porch.put("winged_sun", 0, wall + 6, y=_PORCH_HEIGHT)
    set_out(site, painter, _UNSPOILED, porch, plan.ground_y + 1)


@feature("dressing", when=lambda settings: settings.decor.enabled)
def hall_dressing(site: Site, painter: Painter) -> None:
    """A gallery of murals, with the litter of everyone who came this way."""
    plan, box = site.plan, hall_box(site.plan)
    hall, half = Arrangement(box.shape[0]), box.shape[2] // 2
    first, end = box.lo[2] - plan.center[1], plan.opening.lo[2] - plan.center[1]
    for bay, z in enumerate(range(first + 2, end, _HALL_BAY)):
        for sign, turn in FLANKS:
            x = sign * half
            hall.put(f"{SCENES[(bay + sign) % len(SCENES)]}_mural", x, z, turn, 0.9)
            hall.put("amphora" if (bay + turn // 2) % 2 else "potsherds", x, z + 3, turn, 0.6)
            hall.put("vine", x, z + 2 * sign, turn, 0.45, hall.height - 2)
    set_out(site, painter, ENTRANCE_LOOK, hall, box.lo[1])
    top = box.hi[1]
    paint_friezes(site, painter, ENTRANCE_LOOK, [box.grown(1, 0, 0).layers(top - 1, top)])
    if site.settings.decor.mosaics:
        runner = box.grown(-half, 0, 0).layers(plan.ground_y, plan.ground_y + 1)
        painter.box(runner, mosaic(ENTRANCE_LOOK))


@feature("dressing", when=lambda settings: settings.decor.enabled)
def plaza_dressing(site: Site, painter: Painter) -> None:
    """A court of columns around the descent, where the patrons of all the floors stand together."""
    plan, box = site.plan, plaza_box(site.plan)
    plaza, half = Arrangement(box.shape[0]), box.shape[2] // 2
    for number, patron in enumerate(PATRONS):
        plaza.put(f"{patron}_statue", 2 * number - len(PATRONS) + 1, -half)
    plaza.put("winged_sun", 0, -half, y=ABOVE_TORCHES)
    for sign, turn in FLANKS:
        for z in (3 - half, half - 3):
            for x in range(half - 3, 2, -5):
                plaza.column(sign * x, z)
        plaza.put("obelisk", 3 * sign, half - 1, NORTH)
        plaza.put("vase", 6 * sign, -half, chance=0.8)
        plaza.put("amphora", 6 * sign, half, NORTH, 0.8)
        for scene, z in zip(SCENES[1 + sign :], (-5, 5), strict=False):
            plaza.put(f"{scene}_mural", sign * half, z, turn, 0.9)
        plaza.put("relief", sign * half, 0, turn, 0.9, ABOVE_TORCHES)
        if half >= _WIDE_PLAZA:
            plaza.put("altar", sign * (half - 1), 0, turn)
    set_out(site, painter, _UNSPOILED, plaza, box.lo[1])
    top = box.hi[1]
    paint_friezes(site, painter, _UNSPOILED, [box.grown(1, 0, 1).layers(top - 1, top)])
    if site.settings.decor.mosaics:
        border = box.grown(-1, 0, -1).layers(plan.ground_y, plan.ground_y + 1)
        painter.outline(border, mosaic(_UNSPOILED))
