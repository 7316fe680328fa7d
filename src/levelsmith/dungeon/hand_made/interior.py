"""What every room with a build has in common: its plan lies as the build does in its file."""

from collections.abc import Sequence

import numpy as np

from levelsmith.core.randomness import below
from levelsmith.dungeon.hand_made.seating import seated
from levelsmith.dungeon.rooms.frame import Frame
from levelsmith.dungeon.rooms.furnishing.placed import TORCH
from levelsmith.dungeon.rooms.interior import Interior
from levelsmith.dungeon.rooms.room import Room
from levelsmith.voxel.box import FACINGS, Box, Cell
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE


class HandMadeInterior(Interior):
    def __init__(self, room: Room, key: int) -> None:
        assert room.design.plot is not None
        self.plot = room.design.plot
        self.build = self.plot.build
        super().__init__(room, key)

    def paste(self, painter: Painter) -> None:
        """Over its plan's masonry, which must be recorded first."""
        build, turn = self.build, self.frame.turn
        lo = self.box_in_world(build.region.box).lo
        painter.build(build.region, lo, turn, air=build.stands == "walled")
        roles = self.room.design.kind.roles
        filling = roles.floor if build.stands == "hall" else roles.wall
        for where, paint in ((build.is_filled, filling), (build.is_carved, CARVE)):
            if where.any():
                painter.stamp(lo, np.rot90(where, turn, axes=(1, 2)), {1: paint})

    @property
    def offset(self) -> Cell:
        """What is added to a cell of the build's file to give its cell in the plan."""
        frame, ((west, _, north), (east, _, south)) = self.frame, self.build.region.box
        x, z = (frame.width - east + west) // 2, (frame.depth - south + north) // 2
        if self.plot.corner:
            x, z = (along + 1 for along in self.plot.corner)
        return x - west, self.room.y - frame.y - self.build.y, z - north

    def box_in_world(self, box: Box) -> Box:
        """Where a box of the build's file lies."""
        first, (x, y, z) = box.moved(self.offset)
        return Box.spanning(self.in_world(*first), self.in_world(x - 1, y - 1, z - 1))

    @property
    def air(self) -> Box:
        above = super().air
        bottom = self.box_in_world(self.build.region.box).lo[1]
        return above.layers(min(above.lo[1], bottom), above.hi[1])

    def _framed(self, key: int) -> Frame:
        """Unless the layout has turned it, its front is turned to the room's first doorway."""
        room = self.room
        (x0, y0, z0), (x1, _, z1) = room.space
        x, z, sides = (x0 + x1) // 2, (z0 + z1) // 2, (x1 - x0, z1 - z0)

        def sides_before(turn: int) -> tuple[int, int]:
            return (sides[1], sides[0]) if turn % 2 else sides

        def merit(turn: int) -> tuple[bool, int]:
            fits = all(map(int.__le__, self.plot.size, sides_before(turn)))
            dx, dz = FACINGS[(self.build.front + turn) % 4]
            return fits, sum((at[0] - x) * dx + (at[2] - z) * dz for at, _ in room.doorways[:1])

        turns = [(below(key, 4) + turn) % 4 for turn in range(4)]
        turn = room.turn if self.plot.lanes else max(turns, key=merit)
        width, depth = sides_before(turn)
        return Frame(x, y0 - 1, z, turn, width + 2, depth + 2)

    def _seat_inside(self, wishes: Sequence[int], key: int) -> list[Cell | None]:
        dx, dy, dz = self.offset
        cells = seated(self.build, wishes, key) if wishes else []
        return [cell and self.in_world(cell[0] + dx, cell[1] + dy, cell[2] + dz) for cell in cells]

    def _light_the_build(self) -> None:
        if self.room.design.kind.torches:
            torches = self.build.torches + np.array([*self.offset, 0])
            self._hang(torches.tolist())

    def _hang(self, torches: Sequence[Sequence[int]]) -> None:
        """Each is a cell of the plan and a turn."""
        rows = np.array([(*torch, TORCH, 0) for torch in torches], np.int64)
        self.placed = np.concatenate([self.placed, rows.reshape(-1, self.placed.shape[1])])
