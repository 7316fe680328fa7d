"""How large a dungeon the studio takes on, and the ranges of settings that depend on others."""

from levelsmith.core.errors import InputError
from levelsmith.dungeon import Settings
from levelsmith.dungeon.flows.drawing import most_locks
from levelsmith.dungeon.settings import MOST_FLOORS

# The flow of so many still fits in an address, and its diagram is placed within a second.
MOST_ROOMS = 300


def refuse_too_many_rooms(rooms: int) -> None:
    if rooms > MOST_ROOMS:
        raise InputError(
            f"this dungeon has {rooms:,} rooms, and the studio takes up to {MOST_ROOMS}; "
            "make it with the generate command"
        )


def _room_counts(settings: Settings) -> range:
    for rooms in range(max(2, settings.floors), MOST_ROOMS + 1):
        if most_locks(settings.model_copy(update={"rooms": rooms})) >= settings.locks:
            return range(rooms, MOST_ROOMS + 1)
    raise InputError(f"locks is {settings.locks}, which takes more than {MOST_ROOMS} rooms")


def _floor_counts(settings: Settings) -> range:
    return range(1, min(settings.rooms, MOST_FLOORS) + 1)


def _lock_counts(settings: Settings) -> range:
    return range(most_locks(settings) + 1)


RANGES = {"rooms": _room_counts, "floors": _floor_counts, "locks": _lock_counts}
