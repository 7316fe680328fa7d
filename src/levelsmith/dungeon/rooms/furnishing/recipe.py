"""The order in which a floor is furnished. What comes first has the first choice of cells."""

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import mix
from levelsmith.dungeon.rooms.floors.floor import Floor
from levelsmith.dungeon.rooms.furnishing.catalog import (
    AXIS,
    CENTRE,
    CORNERS,
    PLACE,
    Catalog,
    Table,
)
from levelsmith.dungeon.rooms.furnishing.furniture import (
    keep_runner_clear,
    place_centrepiece,
    place_everywhere,
)
from levelsmith.dungeon.rooms.furnishing.lights import hang_torches, light_the_dark
from levelsmith.dungeon.rooms.furnishing.placed import Placed
from levelsmith.dungeon.rooms.furnishing.seating import REFUSED, TO_LURK, UPSTAIRS, WISH, Y, seat


@lean_kernel
def furnish(
    floor: Floor,
    placed: Placed,
    catalog: Catalog,
    guests: Table,
    is_gallery: bool,
    has_torches: bool,
    key: int,
) -> None:
    """A gallery is furnished before the ground, which takes any guest that it had no cell for."""
    rules = catalog.rules
    for number in range(len(rules)):
        if rules[number, PLACE] <= CENTRE and not is_gallery:
            place_centrepiece(floor, placed, catalog, rules[number], mix(key, number))
        elif rules[number, PLACE] >= AXIS and not is_gallery:
            place_everywhere(floor, placed, catalog, rules[number], mix(key, number))
    keep_runner_clear(floor)
    for number in range(len(guests)):
        wish, is_waiting = guests[number, WISH], guests[number, Y] == REFUSED
        if is_waiting and wish != TO_LURK and (wish == UPSTAIRS or not is_gallery):
            seat(floor, guests[number], mix(key, ~number))
    if has_torches:
        hang_torches(floor, placed)
    for number in range(len(rules)):
        if (CORNERS if is_gallery else CENTRE + 1) <= rules[number, PLACE] < AXIS:
            place_everywhere(floor, placed, catalog, rules[number], mix(key, number))
    light_the_dark(floor, placed, catalog)
    for number in range(len(guests)):
        if guests[number, WISH] == TO_LURK and not is_gallery:
            seat(floor, guests[number], mix(key, ~number))
