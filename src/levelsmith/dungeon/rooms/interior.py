"""The interior of one room: its plan, turned to suit its doorways, and all that stands in it."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np

from levelsmith.core.randomness import below, mix
from levelsmith.core.records import records_of
from levelsmith.dungeon.rooms.architecture import plan_for
from levelsmith.dungeon.rooms.architecture.ceilings import height_for
from levelsmith.dungeon.rooms.architecture.outlines import Mask
from levelsmith.dungeon.rooms.architecture.plan import Form, Plan, Style
from levelsmith.dungeon.rooms.floors.floor import CLEAR, WALKED, WAY, WET, Floor
from levelsmith.dungeon.rooms.floors.survey import floors_of
from levelsmith.dungeon.rooms.frame import Frame, doorways_in, frame_of, turned
from levelsmith.dungeon.rooms.furnishing.catalog import Catalog
from levelsmith.dungeon.rooms.furnishing.placed import empty_list, rows_in
from levelsmith.dungeon.rooms.furnishing.recipe import furnish
from levelsmith.dungeon.rooms.furnishing.seating import REFUSED, Seat
from levelsmith.dungeon.rooms.parts import AIR
from levelsmith.dungeon.rooms.room import Room
from levelsmith.voxel.box import Box, Cell

# How many different caves, or floors with patches, there are of each size.
_VARIANTS = 64
# Lamps round a wider square would leave its middle dark.
_WIDEST_CLEARING = 7
_NOTHING = rows_in(empty_list(0))


class Interior:
    """It starts as bare architecture, with a way laid from each doorway."""

    def __init__(self, room: Room, key: int) -> None:
        self.room = room
        self.frame = frame = self._framed(key)
        design, kind = room.design, room.design.kind
        style = Style(
            kind.paving,
            bool(kind.runner),
            kind.dais,
            kind.pillars,
            kind.trim,
            kind.depths,
            kind.corbelled,
            bool(kind.frieze),
            kind.drifts,
            kind.timbered,
            kind.plinth,
            kind.shored,
        )
        least_side = min(frame.width, frame.depth) - 2
        height = height_for(design, least_side, room.space.hi[1] - room.y)
        is_rough = design.shape == "cave" or kind.paving == "patches" or kind.drifts
        variant = below(mix(key, 0), _VARIANTS) if is_rough else 0
        size = frame.width, frame.depth, room.y - frame.y, height
        self.plan = self._planned(
            Form(design.shape, design.ceiling, design.feature, style, *size, variant)
        )
        self.floors = self._surveyed()
        """The ground floor, and then the gallery if there is one."""
        self.parts = self.floors[0].parts
        self.placed = _NOTHING
        """Its props and torches, in the cells of its plan."""

    def furnish(self, catalog: Catalog, wishes: Sequence[int], key: int) -> list[Cell | None]:
        """Place furniture and lights, and find a cell for each wish. A creature may get none."""
        guests = records_of(Seat, [(wish, 0, REFUSED, 0) for wish in wishes])
        # Each prop and torch takes a cell of its own, so there cannot be more of them than cells.
        placed, has_torches = empty_list(self.parts.size), self.room.design.kind.torches
        for floor in reversed(self.floors):
            furnish(floor, placed, catalog, guests, floor is not self.floors[0], has_torches, key)
        self.placed = rows_in(placed)
        return [None if y == REFUSED else self.in_world(x, y, z) for _, x, y, z in guests.tolist()]

    @contextlib.contextmanager
    def middle_kept_free(self) -> Iterator[None]:
        """Meanwhile nothing is put on a square a third as wide as the room, nor beside that."""
        side = min(self.plan.least_side // 3, _WIDEST_CLEARING)
        reach, outline, marks = (side - 1) // 2 + 1, self.plan.outline, self.floors[0].marks
        kept = (abs(outline.x) <= reach) & (abs(outline.z) <= reach) & (marks & WAY == 0)
        marks[kept] |= WAY
        yield
        marks[kept] &= ~WAY

    @property
    def air(self) -> Box:
        """The box round all that is hollow."""
        return self.room.space.layers(
            self.frame.y + self.plan.lowest, self.room.y + self.plan.form.height
        )

    def in_world(self, x: int, y: int, z: int) -> Cell:
        """Where a cell of the plan lies."""
        frame = self.frame
        dx, dz = turned(x - frame.width // 2, z - frame.depth // 2, frame.turn)
        return frame.x + dx, frame.y + y, frame.z + dz

    def free_floor(self) -> list[Cell]:
        """The dry cells of the ground floor that can be walked to, and that nothing has claimed."""
        level, marks = self.floors[0].level, self.floors[0].marks
        at_the_feet = np.take_along_axis(self.floors[0].parts, level[None], axis=0)[0]
        return self._cells((marks & (WALKED | WET | CLEAR) == WALKED) & (at_the_feet == AIR))

    def dry_floor(self) -> list[Cell]:
        """The dry cells of the ground floor that can be walked to, claimed or not."""
        return self._cells(self.floors[0].marks & (WALKED | WET) == WALKED)

    def ways(self) -> list[Cell]:
        """The cells in which one stands on the ways from the doorways."""
        return self._cells(self.floors[0].marks & WAY != 0)

    def _framed(self, key: int) -> Frame:
        return frame_of(self.room, key)

    def _planned(self, form: Form) -> Plan:
        return plan_for(form)

    def _surveyed(self) -> list[Floor]:
        return floors_of(self.plan, doorways_in(self.frame, self.room))

    def _cells(self, where: Mask) -> list[Cell]:
        level = self.floors[0].level
        return [self.in_world(x, int(level[z, x]), z) for z, x in np.argwhere(where).tolist()]
