"""Draw the furnished places of one tomb, cut open, on one sheet: python room_sheet.py OUT.png"""

import sys

from contact_sheet import save_sheet
from PIL import Image

from levelsmith import pyramid
from levelsmith.export.isometric import Direction, render
from levelsmith.pyramid.features.entrance import hall_box, plaza_box
from levelsmith.voxel import Box, Region

VIEWS = {
    "portico": Direction(20, 12),
    "entrance hall": Direction(65, 30),
    "corridors": Direction(30, 58),
}
WORLD = pyramid.create_world(7, {"decor": {"density": 0.7}})
PLAN = WORLD.plan


def cut_open(air: Box) -> Region:
    """The air of a place with its floor and its far walls, less what hung on the near ones."""
    (x, y, z), hi = air
    region = WORLD.region((x - 1, y - 1, z - 1), hi)
    for edge in (region.voxels[:, -1], region.voxels[:, :, -1]):
        for hung in ("wall_art", "cobweb"):
            edge[edge == WORLD.palette.value(hung)] = 0
    return region


def room(kind: str, floors: range) -> Region:
    """The first room of a kind on these floors."""
    rooms = (each for index in floors for each in WORLD.floor(index).rooms)
    return cut_open(next(each.box for each in rooms if each.kind.name == kind))


def corridors(index: int) -> Region:
    y = PLAN.floors[index] + 1
    return cut_open(PLAN.box((-29, y, -11), (-7, y + PLAN.pitch - 3, 11)))


def places() -> dict[str, Region]:
    up = range(len(PLAN.floors))
    down, ground, chamber = up[::-1], PLAN.ground_y, PLAN.burial_chamber
    portico = PLAN.box((-12, ground, PLAN.face - 5), (12, ground + 9, PLAN.face + 14))
    return {
        "portico": WORLD.region(*portico),
        "entrance hall": cut_open(hall_box(PLAN)),
        "plaza": cut_open(plaza_box(PLAN)),
        "hall, looted": room("hall", down),
        "chamber, looted": room("chamber", down),
        "chamber, sealed": room("chamber", up),
        "tall room": room("tall_room", up[2:]),
        "pit room": room("pit_room", down),
        "treasure vault": room("treasure_vault", up[1:]),
        "corridors": corridors(3),
        "burial chamber": cut_open(chamber.layers(chamber.lo[1], chamber.lo[1] + 5)),
        "vault": cut_open(PLAN.vault),
    }


def draw(name: str, region: Region) -> Image.Image:
    eye = VIEWS.get(name, Direction(30, 32))
    return render(region, (560, 390), eye=eye, sun=Direction(55, 50))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    pictures = {name: draw(name, region) for name, region in places().items()}
    save_sheet(pictures, 3, "#262430", sys.argv[1])
