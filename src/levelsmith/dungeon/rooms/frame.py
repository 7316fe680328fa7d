"""Which way a room faces.

Every room is planned with its head, the wall of its altar or throne, to the north. The plan is then
turned about its middle, so that the head lies where no doorway spoils it.
"""

from typing import NamedTuple

from levelsmith.core.kernels import inlined
from levelsmith.core.randomness import below
from levelsmith.core.records import Records, records_of
from levelsmith.dungeon.rooms.room import Room
from levelsmith.voxel.box import FACINGS

# What speaks for and against a wall as the head.
_AT_THE_END_OF_THE_LONG_AXIS, _FACES_A_DOORWAY = 5, 1
_DOORWAY_IN_ITS_MIDDLE, _DOORWAY_AT_ITS_SIDE = -8, -2
_MIDDLE_REACHES = 2


class Frame(NamedTuple):
    """How a plan, which includes the room's shell, lies in the world."""

    x: int
    y: int
    z: int
    """The world cell under the plan's middle, in its lowest layer."""
    turn: int
    width: int
    depth: int


class PlannedDoorway:
    x: int
    z: int
    turn: int
    """That which one faces on coming in."""


def frame_of(room: Room, draw: int) -> Frame:
    (x0, y0, z0), (x1, _, z1) = room.space
    x, z, width, depth = (x0 + x1) // 2, (z0 + z1) // 2, x1 - x0 + 2, z1 - z0 + 2
    merits = [_AT_THE_END_OF_THE_LONG_AXIS * is_long for is_long in (depth > width, width > depth)]
    merits *= 2
    for (door_x, _, door_z), turn in room.doorways:
        is_in_middle = abs(door_z - z if turn % 2 else door_x - x) <= _MIDDLE_REACHES
        merits[turn % 4] += _DOORWAY_IN_ITS_MIDDLE if is_in_middle else _DOORWAY_AT_ITS_SIDE
        merits[(turn + 2) % 4] += _FACES_A_DOORWAY
    best = max(merits)
    turns = [turn for turn in range(4) if merits[turn] == best]
    turn = turns[below(draw, len(turns))]
    return Frame(x, y0 - 1, z, turn, *((depth, width) if turn % 2 else (width, depth)))


def doorways_in(frame: Frame, room: Room) -> Records[PlannedDoorway]:
    """The room's doorways, as they lie in its plan."""
    rows = []
    for (x, _, z), turn in room.doorways:
        dx, dz = turned(x - frame.x, z - frame.z, -frame.turn)
        rows.append((frame.width // 2 + dx, frame.depth // 2 + dz, (turn - frame.turn) % 4))
    return records_of(PlannedDoorway, rows)


@inlined
def turned(dx: int, dz: int, turn: int) -> tuple[int, int]:
    """An offset after quarter turns, as `voxel.box.turned` gives it. Kernels can call this one."""
    sine, cosine = FACINGS[turn & 3]
    return dx * cosine + dz * sine, dz * cosine - dx * sine
