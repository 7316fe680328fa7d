"""A room that is walled in. A lane leads from each link to a doorway, or a way leads all round.

# # # D D D # # #     D  the link's doorway, in the room's shell
# # # . . . . # #     .  the lane
# # # . . . . # #
# # # # # # o # #     o  the opening in the casing
# B B B B B d B #     B  the build, and d its doorway
"""

from collections.abc import Sequence

from levelsmith.dungeon.hand_made.interior import HandMadeInterior
from levelsmith.dungeon.hand_made.plots import CASING, LANE_HEIGHT
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.architecture.plan import Form, Plan
from levelsmith.dungeon.rooms.floors.floor import Floor, blank_floor
from levelsmith.dungeon.rooms.frame import doorways_in
from levelsmith.dungeon.rooms.furnishing.catalog import Catalog
from levelsmith.dungeon.rooms.parts import AIR, CEILING, FLOOR, LADDER, TRIM, WALL, Parts
from levelsmith.themes.hand_made.build import Door
from levelsmith.voxel.box import EAST, NORTH, ORIGIN, SOUTH, WEST, Box, Cell, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

_TORCH_HEIGHT = 2


class Walled(HandMadeInterior):
    """Nothing of the theme's stands in it."""

    def furnish(self, catalog: Catalog, wishes: Sequence[int], key: int) -> list[Cell | None]:
        self._hang(self._torches)
        self._light_the_build()
        return self._seat_inside(wishes, key)

    def paste(self, painter: Painter) -> None:
        super().paste(painter)
        for door in self._doors:
            if door.cut:
                painter.box(self.box_in_world(door.cut), CARVE)

    def _planned(self, form: Form) -> Plan:
        plan = Plan(form._replace(height=self.plot.height))
        self._torches: list[tuple[int, ...]] = []
        self._doors: list[Door] = []
        box = self.build.region.box
        inside = box.layers(box.lo[1], self.build.top).moved(self.offset)
        _hollow(plan.parts, inside)
        if self.plot.lanes is None:
            self._lay_way_round(plan, inside)
        else:
            for x, z, turn in doorways_in(self.frame, self.room).tolist():
                side = (turn + 2) % 4
                door = self.plot.lanes[side, (z if side % 2 else x) // TILE]
                self._lay_lane(plan, door, stepped((x, plan.y, z), turn, 1))
        for door in self._doors:
            self._open(plan, door)
        return plan

    def _surveyed(self) -> list[Floor]:
        return [blank_floor(self.plan.parts, self.plan.y)]

    def _lay_way_round(self, plan: Plan, inside: Box) -> None:
        y, width, depth = plan.y, self.frame.width, self.frame.depth
        (west, _, north), (east, _, south) = inside.grown(CASING, 0, CASING)
        for x0, z0, x1, z1 in (
            (1, 1, width - 1, north),
            (1, south, width - 1, depth - 1),
            (1, north, west, south),
            (east, north, width - 1, south),
        ):
            _hollow(plan.parts, Box((x0, y, z0), (x1, y + LANE_HEIGHT, z1)))
        # No doorway opens on a line between tiles, so those always have wall for a torch.
        high = y + _TORCH_HEIGHT
        for x in range(TILE, width - 1, 2 * TILE):
            self._torches += [(x, high, 1, SOUTH), (width - 1 - x, high, depth - 2, NORTH)]
        for z in range(TILE, depth - 1, 2 * TILE):
            self._torches += [(1, high, depth - 1 - z, EAST), (width - 2, high, z, WEST)]
        for door in self.build.doors:
            _hollow(plan.parts, self._porch(plan, door))
            self._doors.append(door)

    def _lay_lane(self, plan: Plan, door: Door, first: Cell) -> None:
        porch = self._porch(plan, door)
        lane = Box.doorway(first, door.side, 1, porch.shape[0]).joined(porch)
        _hollow(plan.parts, lane)
        (west, y, north), (east, _, south) = lane
        x, high, z = first[0], y + _TORCH_HEIGHT, first[2]
        if door.side % 2:
            self._torches += [(x, high, north, SOUTH), (x, high, south - 1, NORTH)]
        else:
            self._torches += [(west, high, z, EAST), (east - 1, high, z, WEST)]
        self._doors.append(door)

    def _porch(self, plan: Plan, door: Door) -> Box:
        """The air before a doorway, from the floor up."""
        before = door.opening.moved(self.offset).moved(stepped(ORIGIN, door.side, CASING + 1))
        return before.layers(plan.y, before.lo[1] + LANE_HEIGHT)

    def _open(self, plan: Plan, door: Door) -> None:
        """Pierce the casing, and lean a ladder to a doorway that lies more than a step up."""
        opening = door.opening.moved(self.offset).moved(stepped(ORIGIN, door.side, CASING))
        frame = plan.parts[opening.grown(1 - door.side % 2, 1, door.side % 2).slices(ORIGIN)]
        frame[frame == WALL] = TRIM
        plan.parts[opening.slices(ORIGIN)] = AIR
        x, y, z = stepped(door.middle, door.side, CASING + 1)
        dx, dy, dz = self.offset
        if y + dy > plan.y + 1:
            plan.parts[plan.y : y + dy, z + dz, x + dx] = LADDER


def _hollow(parts: Parts, box: Box) -> None:
    for layer, part in ((box.lo[1] - 1, FLOOR), (box.hi[1], CEILING)):
        skin = parts[box.layer(layer).slices(ORIGIN)]
        skin[skin == WALL] = part
    parts[box.slices(ORIGIN)] = AIR
