"""The vault on the far bank, and the offering door that is the only way into it."""

from levelsmith.pyramid.features.stairs import passage
from levelsmith.pyramid.features.undercroft.river import BRIDGE_REACH, crossing, has_river
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

FORECOURT_HALF = 5
# The id of its gate in the quest.
DOOR = "vault_door"


@feature("river", when=has_river)
def vault(site: Site, painter: Painter) -> None:
    plan, y = site.plan, site.plan.chamber_y
    door_z = plan.door.lo[2] - plan.center[1]
    bridge_end = crossing(site) - BRIDGE_REACH - 1
    forecourt = plan.box((-FORECOURT_HALF, y, door_z + 1), (FORECOURT_HALF, y, bridge_end - 1))
    passage(painter, forecourt, plan.vault.shape[0] + 1)
    painter.box(plan.vault.grown(1, 1, 1), "vault_wall")
    painter.box(plan.vault, CARVE)
    lo, hi = plan.door
    price = site.settings.gold.door_price
    painter.gate(plan.door, "vault_door", needs="gold", count=price, consumes=True, id=DOOR)
    painter.mark("vault_door", plan.at(0, y + 1, door_z + 1), price=price, lo=lo, hi=hi)
    painter.mark("vault", plan.at(0, y + 1, door_z - 2))
