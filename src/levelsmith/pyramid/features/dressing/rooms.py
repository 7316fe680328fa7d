"""How each kind of room is furnished. Only its core and the bays between its doorways are used.

B . d d d b b b b b d d d . B     B  a brazier's corner
. . d d d b b b b b d d d . .     d  the way to a doorway
d d = = = = = = = = = = = d d     =  the lane
d d = = = c c c c c = = = d d     b  a bay, c  the core
"""

import functools
import itertools
from collections.abc import Callable, Iterator

from levelsmith.pyramid.features.dressing.spots import ABOVE_TORCHES, Arrangement
from levelsmith.pyramid.floors import kinds
from levelsmith.pyramid.plan import ROOM_HALF
from levelsmith.voxel.box import NORTH
from levelsmith.voxel.painting.strokes import Table

# From a room's wall to its core, and to its first bay.
_CORE = ROOM_HALF + 2
# A core this wide has room for more than a centrepiece.
_WIDE_CORE = 13
_COLUMN_SPACING = 4
# The sides that bring the north-west corner to the north-west and the north-east.
_NORTH_CORNERS = (0, 3)


class _Room(Arrangement):
    def __init__(self, size: int, height: int, cell_pitch: int) -> None:
        super().__init__(height, size)
        self.middle = size // 2
        self.wide = size - 2 * _CORE >= _WIDE_CORE
        self._cell_pitch = cell_pitch

    def sides(self) -> Iterator[int]:
        """Turn to each side. Whatever is put along the north wall goes along that one."""
        for side in range(4):
            self.side = side
            yield side
        self.side = 0

    def line_walls(self, middle: str, flanks: tuple[str, str], art: str, chance: float) -> None:
        """In each bay, one furnishing between two others, and art on the wall."""
        pitch = self._cell_pitch
        for _ in self.sides():
            for first in range(_CORE, self.size - _CORE, pitch):
                last = first + pitch - 4
                centre = (first + last) // 2
                high = self.height >= ABOVE_TORCHES + 2
                self.put(art, centre, 0, chance=0.6, y=ABOVE_TORCHES if high else 0)
                # Under a low ceiling the art has the wall, and the rest stands before it.
                self.put(middle, centre, 0 if high else 1, chance=chance)
                self.put(flanks[0], first, 0, chance=chance * 0.8)
                self.put(flanks[1], last, 0, chance=chance * 0.8)
                self.put("potsherds", first, 1, chance=0.25)
                self.put("planks", last, 1, chance=0.2)
            self.put("cobweb", 1, 0, chance=0.5, y=self.height - 1)
            self.put("stones", 1, 1, chance=0.3)


def _hall(room: _Room) -> None:
    """A forest of columns."""
    room.line_walls("amphora", ("stones", "vase"), "mural", 0.5)
    near = range(_CORE, room.middle - 1, _COLUMN_SPACING)
    for _ in room.sides():
        for x, z in itertools.product(near, near):
            room.column(x, z)
        room.put("stones", _CORE + 1, _CORE + 1, chance=0.4)


def _chamber(room: _Room) -> None:
    """A burial: a sarcophagus among its jars, and in a wide room one more in each corner."""
    room.line_walls("chest", ("vase", "amphora"), "mural", 0.6)
    middle = room.middle
    room.put("sarcophagus", middle, middle - 1)
    room.jars((middle - 2, middle + 2), (middle - 1, middle + 1))
    if room.wide:
        for _ in room.sides():
            room.put("sarcophagus", _CORE + 1, _CORE, chance=0.7)
            room.put("vase", _CORE + 3, _CORE, chance=0.5)


def _tall_room(room: _Room) -> None:
    """A shrine: the patron's colossus behind an altar."""
    room.line_walls("statue", ("vase", "vase"), "mural", 0.45)
    room.put("colossus", room.middle - 1, room.middle - 2)
    room.put("altar", room.middle, room.middle + 1)
    for side in room.sides():
        if room.wide:
            room.column(_CORE, _CORE)
            room.put("obelisk", _CORE + 3, _CORE + 3)
        elif side in _NORTH_CORNERS:
            room.column(_CORE, _CORE)


def _pit_room(room: _Room) -> None:
    """A cistern: cobras and water jars around the basin, and creepers over it."""
    room.line_walls("cobra_statue", ("amphora", "bones"), "relief", 0.8)
    for _ in room.sides():
        for x in range(_CORE, room.size - _CORE - 1, 3):
            room.put("vine", x, _CORE, chance=0.6, y=room.height - 2)


def _treasure_vault(room: _Room) -> None:
    """Chests along the walls, and a jackal at each corner of the hoard."""
    room.line_walls("chest", ("chest", "vase"), "relief", 0.9)
    for _ in room.sides():
        room.put("jackal_statue", _CORE, _CORE, NORTH)
        if room.wide:
            room.put("altar", room.middle, _CORE + 1, NORTH, chance=0.8)
            room.put("chest", _CORE + 2, _CORE + 2, NORTH, chance=0.8)


FURNISHERS: dict[str, Callable[[_Room], None]] = {
    kinds.HALL.name: _hall,
    kinds.CHAMBER.name: _chamber,
    kinds.TALL_ROOM.name: _tall_room,
    kinds.PIT_ROOM.name: _pit_room,
    kinds.TREASURE_VAULT.name: _treasure_vault,
}


@functools.cache
def room_spots(kind: str, size: int, height: int, cell_pitch: int) -> Table:
    """The spots of a room, counted from its lowest north-west cell."""
    room = _Room(size, height, cell_pitch)
    FURNISHERS[kind](room)
    return room.spots()
