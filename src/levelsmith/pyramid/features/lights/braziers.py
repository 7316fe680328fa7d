"""Braziers, in the corners of rooms and at the landmarks. One whose floor is gone is dropped."""

from levelsmith.pyramid.features.entrance import plaza_box
from levelsmith.pyramid.features.undercroft.river import BANK_HALF, course
from levelsmith.pyramid.features.undercroft.vault import FORECOURT_HALF
from levelsmith.pyramid.floors.kinds import TALL_ROOM, TREASURE_VAULT
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.props.brazier import brazier
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.painting.painter import Painter

_STRIDE_ALONG_THE_BANKS = 11


def _are_lit(settings: Settings) -> bool:
    return settings.torches.enabled and settings.torches.braziers


def _corners(box: Box) -> list[Cell]:
    """The four corners of a box's lowest layer: the ends of one diagonal, then of the other."""
    (x0, y, z0), (x1, _, z1) = box
    return [(x0, y, z0), (x1 - 1, y, z1 - 1), (x1 - 1, y, z0), (x0, y, z1 - 1)]


@floor_feature("lights", when=_are_lit)
def room_braziers(floor: Floor, painter: Painter) -> None:
    cells = []
    for room in floor.rooms:
        corners = _corners(room.box)
        if room.kind is TALL_ROOM or room.kind is TREASURE_VAULT:
            cells += corners
        else:
            # One bit of the room's draw chooses which diagonal is lit.
            cells += corners[2:] if room.key & 2 else corners[:2]
    painter.props(brazier(), cells, marker="brazier")


@feature("lights", when=_are_lit)
def landmark_braziers(site: Site, painter: Painter) -> None:
    plan = site.plan
    cells = [plan.at(x, plan.ground_y + 1, plan.face + 10) for x in (-6, 6)]
    cells += _corners(plaza_box(plan)) + _corners(plan.burial_chamber) + _corners(plan.vault)
    x, y, z = plan.door.lo
    cells += [(x + 1 + side * (FORECOURT_HALF - 1), y, z + 1) for side in (-1, 1)]
    west = plan.grotto.lo[0]
    for along, middle in enumerate(course(site).tolist()):
        stop, between = divmod(west + along - plan.center[0], _STRIDE_ALONG_THE_BANKS)
        if stop and not between:
            cells.append((west + along, y, middle + (BANK_HALF - 1) * (1 if stop % 2 else -1)))
    painter.props(brazier(), cells, marker="brazier")
