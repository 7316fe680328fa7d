"""The marks on the casing: accent bands, wear, and patches where it has fallen away."""

from levelsmith.core.randomness import below, mix
from levelsmith.pyramid.features.mass import CASING_BELOW_GROUND, paint_body
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.plan import SHELL_DEPTHS, Plan
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box, turned
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import replace

_BANDS_ABOVE_GROUND = ((3, 5), (7, 8))
_CASINGS = ("casing", "casing_worn", "casing_band")
_CRACK = replace(_CASINGS, "casing_cracked", chance=0.6)
_FALL_AWAY = replace("stone", "air")
_AREA_PER_PATCH = 190
_MOST_PATCHES_A_FACE = 600
_CRACKED_MARGIN = 3


@feature("mass", when=lambda settings: settings.exterior.accent_bands)
def accent_bands(site: Site, painter: Painter) -> None:
    for bottom, top in _BANDS_ABOVE_GROUND:
        y = site.plan.ground_y
        paint_body(site.plan, painter, y + bottom, y + top, "casing_band", range(2))


@feature("mass")
def ruin(site: Site, painter: Painter) -> None:
    plan, amount = site.plan, site.settings.exterior.ruin
    worn = replace("casing", "casing_worn", chance=0.6 * amount)
    paint_body(plan, painter, plan.ground_y - CASING_BELOW_GROUND, plan.apex_y, worn, range(1))
    exposed = plan.apex_y - plan.ground_y
    area = exposed * plan.face
    for face in range(4):
        for patch in range(round(amount * min(2 + area / _AREA_PER_PATCH, _MOST_PATCHES_A_FACE))):
            key = painter.key("patch", face, patch)
            # It takes the lower of two draws, since there is more face lower down.
            y = plan.ground_y + 3 + min(below(mix(key, n), exposed - 12) for n in (0, 1))
            along = below(mix(key, 2), 2 * plan.half_at(y) - 3) - plan.half_at(y) + 2
            _lose_patch(site, painter, key, face, along, y)


def _lose_patch(site: Site, painter: Painter, key: int, face: int, along: int, y: int) -> None:
    """Courses fall away in a ragged lens. Each bite is open outward, so it can trap no one."""
    plan = site.plan
    courses, widest = 3 + below(mix(key, 3), 4), 2 + below(mix(key, 4), 5)
    whole = _on_face(plan, face, along - widest - 1, along + widest + 1, y, y + courses)
    if site.terrain.heights(whole).max() >= y:
        return
    margin = whole.grown(_CRACKED_MARGIN, _CRACKED_MARGIN - 1, _CRACKED_MARGIN)
    painter.ellipsoid(margin, _CRACK)
    apex = plan.at(0, plan.apex_y, 0)
    for course in range(courses):
        draw = mix(key, 5 + course)
        half = max(widest - abs(2 * course + 1 - courses) // 2, 1)
        west, east = along - half + below(draw, 3) - 1, along + half + draw % 3 - 1
        bite = _on_face(plan, face, west, east, y + course, y + course + 1)
        lost = SHELL_DEPTHS.start if 0 < course < courses - 1 else 1
        painter.frustum(bite, apex, plan.half_width, "sandstone", range(lost, lost + 2))
        painter.frustum(bite, apex, plan.half_width, _FALL_AWAY, range(lost))


def _on_face(plan: Plan, face: int, start: int, end: int, bottom: int, top: int) -> Box:
    """The box around the shell of one face, from `start` to `end` along it."""
    x0, z0 = turned(start, plan.half_at(top - 1) - SHELL_DEPTHS[-1], face)
    x1, z1 = turned(end, plan.half_at(bottom), face)
    return plan.box((x0, bottom, z0), (x1, top - 1, z1))
