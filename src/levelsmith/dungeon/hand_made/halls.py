"""A building that stands on the floor of a hall or a cavern, with a way all round it."""

import copy
from collections.abc import Sequence

import numpy as np

from levelsmith.dungeon.hand_made.interior import HandMadeInterior
from levelsmith.dungeon.hand_made.plots import CLEARANCE, LANE_HEIGHT
from levelsmith.dungeon.rooms.architecture import plan_for
from levelsmith.dungeon.rooms.architecture.outlines import Grid, Mask
from levelsmith.dungeon.rooms.architecture.plan import Form, Plan
from levelsmith.dungeon.rooms.floors.floor import CLEAR, NOWHERE, WAY, Floor
from levelsmith.dungeon.rooms.furnishing.catalog import Catalog
from levelsmith.dungeon.rooms.furnishing.seating import IN_THE_OPEN, ON_THE_AXIS, TO_LURK
from levelsmith.dungeon.rooms.parts import AIR, FLOOR, TAKEN, WALL
from levelsmith.voxel.box import ORIGIN, Cell

# The way round is cut out of whatever the hall has there. Furniture keeps off it.
_WAY_ROUND = 2
_SEATS_TO_A_GUEST = 6


class Hall(HandMadeInterior):
    """The hall is built and furnished as any room of its kind, but for the building's ground."""

    def furnish(self, catalog: Catalog, wishes: Sequence[int], key: int) -> list[Cell | None]:
        """Finds go indoors while there is room, and so does every second creature."""
        indoors = [
            number
            for number, wish in enumerate(wishes)
            if wish not in (ON_THE_AXIS, IN_THE_OPEN) and (wish != TO_LURK or number % 2)
        ][: len(self.build.seats.cells) // _SEATS_TO_A_GUEST]
        seats = self._seat_inside([wishes[number] for number in indoors], key)
        cells = {number: cell for number, cell in zip(indoors, seats, strict=True) if cell}
        outdoors = [number for number in range(len(wishes)) if number not in cells]
        found = super().furnish(catalog, [wishes[number] for number in outdoors], key)
        self._light_the_build()
        both = cells | dict(zip(outdoors, found, strict=True))
        return [both[number] for number in range(len(wishes))]

    def _planned(self, form: Form) -> Plan:
        style = form.style._replace(has_dais=False, has_pillars=False, is_shored=False)
        plan = copy.copy(plan_for(form._replace(style=style, height=self.plot.height)))
        plan.parts = plan.parts.copy()
        plan.slab = plan.parts[plan.y - 1]
        cleared = self._footprint(_WAY_ROUND)
        plan.slab[cleared & (plan.slab == WALL)] = FLOOR
        plan.fill_up_to(cleared, plan.y, self._heights_to_clear(plan.y), AIR)
        return plan

    def _surveyed(self) -> list[Floor]:
        [floor] = floors = super()._surveyed()
        footprint = self._footprint(0)
        floor.marks[self._footprint(_WAY_ROUND)] |= CLEAR
        floor.marks[self._footprint(1)] |= WAY
        floor.marks[footprint], floor.level[footprint] = CLEAR, NOWHERE
        box = self.build.region.box.moved(self.offset)
        floor.parts[box.layers(box.lo[1], floor.y).slices(ORIGIN)] = AIR
        floor.parts[(floor.parts == AIR) & footprint] = TAKEN
        return floors

    def _footprint(self, margin: int) -> Mask:
        box = self.build.region.box.moved(self.offset).grown(margin, 0, margin)
        footprint = np.zeros((self.frame.depth, self.frame.width), np.bool_)
        footprint[box.slices(ORIGIN)[1:]] = True
        return footprint

    def _heights_to_clear(self, feet: int) -> Grid:
        """For each column, the layer up to which a walk on the building or beside it needs air."""
        region = self.build.region
        layers = np.arange(1, len(region.voxels) + 1) + region.origin[1] + self.offset[1]
        tops = np.zeros((self.frame.depth, self.frame.width), np.int64)
        tops[self._footprint(0)] = ((region.voxels != 0) * layers[:, None, None]).max(0).ravel()
        around = np.lib.stride_tricks.sliding_window_view(np.pad(tops, 1), (3, 3))
        return np.asarray(np.maximum(around.max(axis=(2, 3)) + CLEARANCE, feet + LANE_HEIGHT))
