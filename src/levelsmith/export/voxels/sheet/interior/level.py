"""A level that lies indoors, read once for all of its pictures."""

import dataclasses
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.export.voxels.sheet.building import roofs_of
from levelsmith.export.voxels.sheet.ground import rooms_among
from levelsmith.export.voxels.sheet.interior.steps import Steps
from levelsmith.export.voxels.sheet.interior.ways import Way, find_ways
from levelsmith.export.voxels.sheet.stack import Stack
from levelsmith.quest import Quest
from levelsmith.quest.grounds import fenced, grounds_of
from levelsmith.voxel.box import Box
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey
from levelsmith.voxel.walking.moves import Moves
from levelsmith.voxel.walking.walk import Walk


class _Floors(Stack):
    """A stack in which a cell may be claimed for a storey, as a chasm is for that of its room."""

    def __init__(self, storeys: Sequence[Storey], box: Box) -> None:
        super().__init__(storeys)
        self._box = box
        self.claims = np.zeros(box.shape, np.min_scalar_type(len(storeys)))
        """For each [y, z, x], one more than the place of the storey that claims it, or 0."""

    def numbers_of(self, cells: ArrayLike) -> NDArray[np.intp]:
        (west, bottom, north), (east, top, south) = self._box
        rows = np.asarray(cells, np.int64).reshape(-1, 3)
        x, y, z = (
            rows.clip(self._box.lo, (east - 1, top - 1, south - 1)) - (west, bottom, north)
        ).T
        claims = self.claims[y, z, x].astype(np.intp)
        return np.where(claims > 0, claims - 1, super().numbers_of(rows))


class Interior:
    """Its floors, the rooms on each, and the ways between them."""

    def __init__(
        self, region: Region, quest: Quest, storeys: Sequence[Storey], moves: Moves | None = None
    ) -> None:
        """`moves` saves a second walk if the level has had one, with all of its gates open."""
        self.region, self.quest, self.roofs = region, _within(region.box, quest), roofs_of(region)
        self.grounds = grounds_of(region)
        rooms = [room for room in rooms_among(region.markers) if region.box.meets(box_of(room))]
        self.steps = Steps.of(_walked(region, self.quest, rooms) if moves is None else moves)
        self.stack = floors = _Floors(storeys, region.box)
        self.rooms = Stack(storeys).markers_by_storey(rooms)
        for number, storey in enumerate(storeys, 1):
            for room in self.rooms[storey]:
                floors.claims[box_of(room).slices(region.origin)] = number
        x, y, z = (self.steps.cells - region.origin).T
        self.in_a_room = floors.claims[y, z, x] > 0
        """For each cell of the steps."""
        self.floor_numbers = floors.numbers_of(self.steps.cells).astype(np.int64)
        """Likewise, the place of its storey in the stack."""
        self.ways = self._ways()
        for way in self.ways:
            # Each cell of a way goes on the map of the nearest end.
            distances = [abs(way.cells - end.middle).sum(axis=1) for end in way.ends]
            numbers = np.array([end.floor for end in way.ends])[np.argmin(distances, axis=0)]
            x, y, z = (way.cells - region.origin).T
            floors.claims[y, z, x] = numbers + 1

    def ways_on(self, storey: Storey) -> list[Way]:
        number = self.stack.storeys.index(storey)
        return [way for way in self.ways if any(end.floor == number for end in way.ends)]

    def _ways(self) -> list[Way]:
        region, heights = self.region, self.steps.cells[:, 1]
        x, y, z = (self.steps.cells - region.origin).T
        is_ladder = region.palette.table(lambda material: material.kind == "ladder") != 0
        is_level = np.isin(heights, [storey.slab + 1 for storey in self.stack.storeys])
        on_a_slab = is_level & (region.palette.firm[region.voxels[y - 1, z, x]] != 0)
        # The stairs of a way in are open to the sky, and no floor lies on the ground over them.
        is_covered = (heights < self.roofs[z, x]) | bool(self.grounds)
        off_floor = ~on_a_slab & ~self.in_a_room & is_covered
        on_ladder = is_ladder[region.voxels[y, z, x]] | is_ladder[region.voxels[y - 1, z, x]]
        ground = self.grounds.lo[1] if self.grounds else None
        return find_ways(self.steps, off_floor, on_ladder, self.floor_numbers, ground)


def box_of(room: Marker) -> Box:
    return Box(tuple(room.lo), tuple(room.hi))


def _within(box: Box, quest: Quest) -> Quest:
    """A part that was cut from a level inherits the quest, though it may hold little of it."""
    gates = tuple(gate for gate in quest.gates if box.contains(gate.box))
    pickups = tuple(pickup for pickup in quest.pickups if box.holds(pickup.position))
    return dataclasses.replace(quest, gates=gates, pickups=pickups)


def _walked(region: Region, quest: Quest, rooms: Sequence[Marker]) -> Moves:
    """From the start, or from a room of a part that lacks it."""
    starts = [quest.start, *(room.position for room in rooms), region.origin]
    start, gates = next(filter(region.box.holds, starts)), [gate.box for gate in quest.gates]
    return Walk(
        fenced(region, [start]), start, gates=gates, **dataclasses.asdict(quest.body)
    ).moves()
