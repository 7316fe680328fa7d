"""The order in which a floor is furnished. What comes first has the first choice of cells."""

from levelsmith.core.kernels import lean_kernel
from levelsmith.core.randomness import mix
from levelsmith.core.records import Records
from levelsmith.dungeon.rooms.floors.floor import Floor
from levelsmith.dungeon.rooms.furnishing.catalog import AXIS, CENTRE, CORNERS, Catalog
from levelsmith.dungeon.rooms.furnishing.furniture import (
    keep_runner_clear,
    place_centrepiece,
    place_everywhere,
)
from levelsmith.dungeon.rooms.furnishing.lights import hang_torches, light_the_dark
from levelsmith.dungeon.rooms.furnishing.placed import Placed
from levelsmith.dungeon.rooms.furnishing.seating import REFUSED, TO_LURK, UPSTAIRS, Seat, seat


@lean_kernel
def furnish(
    floor: Floor,
    placed: Placed,
    catalog: Catalog,
    guests: Records[Seat],
    is_gallery: bool,
    has_torches: bool,
    key: int,
) -> None:
    """A gallery is furnished before the ground, which takes any guest that it had no cell for."""
    if not is_gallery:
        for number, rule in enumerate(catalog.rules):
            if rule.place <= CENTRE:
                place_centrepiece(floor, placed, catalog, rule, mix(key, number))
            elif rule.place >= AXIS:
                place_everywhere(floor, placed, catalog, rule, mix(key, number))
    keep_runner_clear(floor)
    for number, guest in enumerate(guests):
        is_waiting = guest.y == REFUSED and guest.wish != TO_LURK
        if is_waiting and (guest.wish == UPSTAIRS or not is_gallery):
            seat(floor, guest, mix(key, ~number))
    if has_torches:
        hang_torches(floor, placed)
    for number, rule in enumerate(catalog.rules):
        if (CORNERS if is_gallery else CENTRE + 1) <= rule.place < AXIS:
            place_everywhere(floor, placed, catalog, rule, mix(key, number))
    light_the_dark(floor, placed, catalog)
    for number, guest in enumerate(guests):
        if guest.wish == TO_LURK and not is_gallery:
            seat(floor, guest, mix(key, ~number))
