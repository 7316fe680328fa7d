"""The dressing that no robber reached: the burial chamber and the vault."""

from levelsmith.pyramid.features.dressing.landmarks import FLANKS, paint_friezes, set_out
from levelsmith.pyramid.features.dressing.looks import ROYAL_LOOK
from levelsmith.pyramid.features.dressing.paintwork import mosaic
from levelsmith.pyramid.features.dressing.spots import ABOVE_TORCHES, Arrangement
from levelsmith.pyramid.features.undercroft.burial_chamber import dais
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import EAST, NORTH, WEST
from levelsmith.voxel.painting.painter import Painter

# The stretches of the chamber's walls, as (x, z) corners, that are clear of its ways out.
_UNBROKEN_WALLS = (
    ((-11, -8), (-4, -8)),
    ((4, -8), (11, -8)),
    ((-11, -8), (-11, 8)),
    ((11, -8), (11, 1)),
    ((-3, 8), (3, 8)),
)
_FRIEZE_COURSE = 5


@feature("dressing", when=lambda settings: settings.decor.enabled)
def burial_dressing(site: Site, painter: Painter) -> None:
    plan = site.plan
    chamber = Arrangement(plan.burial_chamber.shape[0])
    chamber.put("royal_sarcophagus", -2, 0, EAST, y=1)
    chamber.jars((-3, 3), (-2, 2), y=1)
    chamber.put("altar", -9, 0, EAST)
    chamber.put("scarab_mural", -10, 0, EAST, y=ABOVE_TORCHES)
    chamber.put("eye_mural", 10, -2, WEST, 0.9)
    chamber.put("procession_mural", 0, 7, NORTH, 0.9)
    for sign, _ in FLANKS:
        chamber.column(6 * sign, -3)
        chamber.put("statue", 4 * sign, -7)
        chamber.put("mural", 7 * sign, -7, chance=0.9)
        chamber.put("vase", 3 * sign, 7, NORTH, 0.8)
        chamber.put("chest", -10, 4 * sign, EAST, 0.8)
        chamber.put("amphora", -10, 3 * sign, EAST, 0.6)
    chamber.put("chest", 10, -5, WEST, 0.8)
    set_out(site, painter, ROYAL_LOOK, chamber, plan.chamber_y + 1)
    y = plan.chamber_y + _FRIEZE_COURSE
    walls = (plan.box((x0, y, z0), (x1, y, z1)) for (x0, z0), (x1, z1) in _UNBROKEN_WALLS)
    paint_friezes(site, painter, ROYAL_LOOK, walls)
    if site.settings.decor.mosaics:
        border = dais(plan).grown(2, 0, 2).layers(plan.chamber_y, plan.chamber_y + 1)
        painter.outline(border, mosaic(ROYAL_LOOK))


@feature("dressing", when=lambda settings: settings.decor.enabled and settings.river.enabled)
def vault_dressing(site: Site, painter: Painter) -> None:
    """Kings and chests line the way to the hoard, which has the back of the vault to itself."""
    plan, box = site.plan, site.plan.vault
    vault, half = Arrangement(box.shape[0]), box.shape[2] // 2
    front = box.hi[2] - 1 - plan.center[1]
    for sign, turn in FLANKS:
        vault.column(3 * sign, front - 2)
        vault.put("pharaoh_statue", sign * half, front - 3, turn)
        vault.put("scarab_mural", sign * half, front - 3, turn, 0.9, ABOVE_TORCHES)
        for z in (front - 2, front - 4):
            vault.put("chest", sign * half, z, turn, 0.9)
        vault.put("vase", 4 * sign, front, NORTH, 0.9)
    set_out(site, painter, ROYAL_LOOK, vault, box.lo[1])
