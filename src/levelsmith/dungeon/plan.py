"""The plan of a dungeon: its flow, cast and laid out. It takes no voxel to make."""

import functools
from collections.abc import Sequence

from levelsmith.dungeon.casting import cast
from levelsmith.dungeon.flows import Flow, progress
from levelsmith.dungeon.layout import lay_out
from levelsmith.dungeon.layout.parts import parts_of
from levelsmith.dungeon.layout.well import plot_of
from levelsmith.dungeon.rooms.room import Doorway, Room
from levelsmith.themes import Theme
from levelsmith.voxel.storeys import Storey


class Plan:
    def __init__(self, flow: Flow, theme: Theme, key: int, has_way_in: bool = True) -> None:
        self.flow = flow
        self._progress = progress(flow)
        designs = cast(flow, self._progress, theme, key)
        self.layout = lay_out(flow, designs, key, has_way_in)
        self.passages = parts_of(flow.links, self.layout.ways)
        well, below = self.layout.well, self.layout.bounds
        self.grounds = plot_of(well, theme.building).joined(well.roof) if well else None
        """Round the building over the way in, and the ground that covers its stairs."""
        self.bounds = below.joined(self.grounds) if self.grounds else below

    @functools.cached_property
    def rooms(self) -> Sequence[Room]:
        """In the order of the flow's."""
        flow, layout = self.flow, self.layout
        doorways: dict[str, list[Doorway]] = {room.name: [] for room in flow.rooms}
        for link, (first, last) in zip(flow.links, self.passages.doorways, strict=True):
            doorways[link.from_].append(first)
            doorways[link.to].append(last)
        if layout.well:
            doorways[flow.start].append(layout.well.doorway)
        return [
            Room(
                number=number,
                name=room.name,
                floor=room.floor or 0,
                design=layout.designs[number],
                y=layout.slabs[room.floor or 0] + 1,
                space=layout.spaces[number],
                doorways=tuple(doorways[room.name]),
                holds=room.holds,
                purpose=room.purpose,
                progress=self._progress[number],
                is_start=room.name == flow.start,
                is_goal=room.name == flow.goal,
                turn=layout.turns[number],
            )
            for number, room in enumerate(flow.rooms)
        ]

    @property
    def storeys(self) -> list[Storey]:
        """Lowest first. Each begins with its rooms' footing, and the lowest with the bounds."""
        slabs = self.layout.slabs
        bottoms = [*(slab - 1 for slab in slabs[:-1]), self.layout.bounds.lo[1]]
        return [
            Storey(f"floor_{floor}", f"Floor {floor}", floor, slabs[floor], bottoms[floor])
            for floor in reversed(range(len(slabs)))
        ]
