"""The site: a seed's plan and floor layouts, which is all that features draw from."""

import functools
from collections.abc import Sequence

from levelsmith.core.randomness import decision_key, seed_key
from levelsmith.pyramid.floors.drafts import FloorDraft, draft_floors
from levelsmith.pyramid.floors.keys import place_keys
from levelsmith.pyramid.floors.kinds import RoomKind
from levelsmith.pyramid.floors.layout import Floor, lay_out_floor
from levelsmith.pyramid.plan import make_plan
from levelsmith.pyramid.settings import Settings
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain.ground import Terrain

# Nothing outside stands taller than this over the paving.
_ABOVE_PAVING = 14


class Site:
    """Decides everything and paints nothing. A floor is laid out when it is first asked for."""

    def __init__(
        self, seed: str, settings: Settings, terrain: Terrain, room_kinds: Sequence[RoomKind]
    ) -> None:
        self.settings = settings
        self.terrain = terrain
        self.key: int = decision_key(seed_key(seed), "pyramid")
        self.plan = make_plan(settings, terrain)
        self._room_kinds = room_kinds
        self._floors: dict[int, Floor] = {}

    def floor(self, index: int) -> Floor:
        """The layout of a floor; 0 is the lowest."""
        count = len(self.plan.floors)
        if not -count <= index < count:
            raise IndexError(f"there is no floor {index}; this tomb has floors 0 to {count - 1}")
        index %= count
        if index not in self._floors:
            layout = lay_out_floor(self.plan, self.settings, self.key, self.drafts, index)
            self._floors[index] = layout
        return self._floors[index]

    @functools.cached_property
    def drafts(self) -> tuple[FloorDraft, ...]:
        """Each floor's rooms and stairs, which are known before any maze is cut."""
        density = self.settings.floors.room_density
        drafts = draft_floors(self.plan, self.key, density, self._room_kinds)
        place_keys(drafts)
        return drafts

    @functools.cached_property
    def outside_works(self) -> tuple[Box, ...]:
        """The plan's outside works, from the ground under them to the top of any cutting."""
        boxes = []
        for box in self.plan.outside_works:
            heights = self.terrain.heights(box)
            bottom, top = min(int(heights.min()), box.lo[1]), max(int(heights.max()), box.hi[1])
            boxes.append(box.layers(bottom, top + _ABOVE_PAVING))
        return tuple(boxes)

    @functools.cached_property
    def bounds(self) -> Box:
        """The box around the monument and its outside works."""
        los, his = zip(self.plan.body, *self.outside_works, strict=True)
        (x0, y0, z0), (x1, y1, z1) = map(min, *los), map(max, *his)
        return Box((x0, y0, z0), (x1, y1, z1))
