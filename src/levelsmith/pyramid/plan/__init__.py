"""The plan: the handful of numbers from which every part of the monument is derived."""

import functools
from dataclasses import dataclass, replace
from typing import Any

from levelsmith.core.errors import InputError
from levelsmith.pyramid.plan.causeway import Leg, plan_causeway
from levelsmith.pyramid.settings import UNDERCROFT_HEIGHT, Settings
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.painting.operations import section_half
from levelsmith.voxel.storeys import Storey
from levelsmith.voxel.terrain.ground import Terrain

# Depths are counted in from the faces. Weathering takes the cells outside the shell, and no
# planned carve but the entrance comes nearer than the wall band.
SHELL_DEPTHS = range(2, 4)
WALL_BAND = 6

# How far a corridor and a room extend from the middle of a grid cell.
CORRIDOR_HALF = 2
# From the middle of a corridor's grid cell to its wall.
CELL_WALL = CORRIDOR_HALF + 1
ROOM_HALF = 3

_FOUNDATION_DEPTH = 3
_LEAST_GRID_RADIUS = 2
_WIDEST_CELL, _NARROWEST_CELL = 11, 8
_HALL_HALF, _HALL_HEIGHT = 2, 5
_APRON_HALF, _APRON_LENGTH = 11, 13
_PORTICO_HEIGHT = 12
_CHAMBER_ABOVE_BASE, _CHAMBER_HEIGHT = 4, 8


@dataclass(frozen=True)
class Plan:
    """Where the monument stands and how it is divided. Heights name the layer that one walks on."""

    center: tuple[int, int]
    foundation_y: int
    base_y: int
    ground_y: int
    apex_y: int
    half_width: int
    pitch: int
    """The layers from one floor's slab to the next."""
    cell_pitch: int
    """The width of a cell of the floors' grids."""
    seals: int = 0
    causeway: tuple[Leg, ...] = ()

    def half_at(self, y: int) -> int:
        """The section at `y` is `2 * half + 1` wide. Negative where there is none."""
        return section_half(self.apex_y, self.half_width, y) if y >= self.foundation_y else -1

    def at(self, dx: int, y: int, dz: int) -> Cell:
        """The cell at height `y` that lies so far east and south of the axis."""
        return self.center[0] + dx, y, self.center[1] + dz

    def box(self, one: Cell, other: Cell) -> Box:
        """The box between two corners, both included, each given as for `at`."""
        (x, z), (ax, ay, az), (bx, by, bz) = self.center, one, other
        return Box.spanning((x + ax, ay, z + az), (x + bx, by, z + bz))

    def section(self, bottom: int, top: int) -> Box:
        """The box around the body from layer `bottom` up to but not including `top`."""
        half = max(self.half_at(max(bottom, self.foundation_y)), 0)
        return self.box((-half, 0, -half), (half, 0, half)).layers(bottom, top)

    def grid_radius(self, slab_y: int) -> int:
        """How many cells fit on each side of a floor's middle one, at the height of its ceiling."""
        room = self.half_at(slab_y + self.pitch - 1) - WALL_BAND
        return (room - ROOM_HALF - 1) // self.cell_pitch

    @functools.cached_property
    def floors(self) -> tuple[int, ...]:
        """The height of each floor's slab, lowest first."""
        lowest = -(-(self.base_y + UNDERCROFT_HEIGHT) // self.pitch) * self.pitch
        slabs = range(lowest, self.ground_y - self.pitch + 1, self.pitch)
        return tuple(y for y in slabs if self.grid_radius(y) >= _LEAST_GRID_RADIUS)

    @property
    def sealed_floors(self) -> list[int]:
        """The floors whose way down is sealed, from the top. They part the stack evenly."""
        count = len(self.floors)
        return [count - seal * count // (self.seals + 1) for seal in range(1, self.seals + 1)]

    @property
    def storeys(self) -> list[Storey]:
        """The undercroft, each floor, and all that is above them."""
        top = self.floors[-1] + self.pitch
        return [
            Storey("undercroft", "Burial chamber", -1, self.chamber_y, self.foundation_y),
            *(Storey(f"floor_{n}", f"Floor {n}", n, y, y) for n, y in enumerate(self.floors)),
            Storey("above", "Entrance", len(self.floors), self.ground_y, top),
        ]

    @functools.cached_property
    def body(self) -> Box:
        return self.section(self.foundation_y, self.apex_y + 1)

    @functools.cached_property
    def face(self) -> int:
        """How far south of the axis the entrance meets the face."""
        return self.half_at(self.ground_y + 1)

    @functools.cached_property
    def opening(self) -> Box:
        """Where the entrance hall passes through the shell."""
        top = self.ground_y + _HALL_HEIGHT
        inner = self.half_at(top) - SHELL_DEPTHS[-1]
        return self.box((-_HALL_HALF, self.ground_y + 1, inner), (_HALL_HALF, top, self.face))

    @functools.cached_property
    def apron(self) -> Box:
        """The paving that the portico stands on."""
        y = self.ground_y
        return self.box(
            (-_APRON_HALF, y, self.face + 1), (_APRON_HALF, y, self.face + _APRON_LENGTH)
        )

    @functools.cached_property
    def outside_works(self) -> tuple[Box, ...]:
        """Footprints of all that projects from the south face, with the walls that line it."""
        (x, y, z), hi = self.apron.grown(1, 0, 1)
        portico = Box((x, y, z - _PORTICO_HEIGHT), hi)
        return portico, *(leg.box.grown(1, 0, 1) for leg in self.causeway)

    @functools.cached_property
    def chamber_y(self) -> int:
        """The floor of the burial chamber, and of the banks, the vault and the cavern."""
        return self.base_y + _CHAMBER_ABOVE_BASE

    @functools.cached_property
    def burial_chamber(self) -> Box:
        return self._undercroft((-10, -7), (10, 7))

    @functools.cached_property
    def grotto(self) -> Box:
        """The room kept for the river, north of the burial chamber."""
        reach = self._undercroft_reach(88)
        return self._undercroft((-reach, -36), (reach, -12))

    @functools.cached_property
    def vault(self) -> Box:
        """The inside of the vault, on the far bank."""
        return self.box((-6, self.chamber_y + 1, -45), (6, self.chamber_y + 6, -38))

    @functools.cached_property
    def door(self) -> Box:
        """The offering door, in the vault's south wall."""
        return self.box((-1, self.chamber_y + 1, -37), (1, self.chamber_y + 4, -37))

    @functools.cached_property
    def cavern(self) -> Box:
        """The room kept for the lake and the lava, east of the burial chamber."""
        reach = self._undercroft_reach(64)
        return self._undercroft((15, -8), (reach, reach - 14))

    def _undercroft(self, north_west: tuple[int, int], south_east: tuple[int, int]) -> Box:
        (x0, z0), (x1, z1) = north_west, south_east
        return self.box((x0, self.chamber_y + 1, z0), (x1, self.chamber_y + _CHAMBER_HEIGHT, z1))

    def _undercroft_reach(self, most: int) -> int:
        return min(self.half_at(self.chamber_y + _CHAMBER_HEIGHT) - WALL_BAND - 1, most)


def make_plan(settings: Settings, terrain: Terrain) -> Plan:
    """Sink the monument into the terrain. Refuses a terrain that is too shallow to hold it."""
    shape = settings.shape
    x, z = shape.center
    half = min(shape.half_width or shape.height, shape.height)
    corners = [(x + dx, z + dz) for dx in (-half, half) for dz in (-half, half)]
    ground_y = max(terrain.height(*column) for column in [(x, z), *corners])
    apex_y = ground_y + shape.exposed_height
    base_y = apex_y - shape.height
    lowest_ground = terrain.lowest(Box.spanning((x - half, 0, z - half), (x + half, 0, z + half)))
    if terrain.bottom is not None and terrain.bottom > min(base_y, lowest_ground):
        raise InputError(
            f"the terrain's bottom is {terrain.bottom}, but this pyramid needs ground down to "
            f"{min(base_y, lowest_ground)}; lower terrain.bottom, or bury less of the pyramid"
        )
    narrowing = round((_WIDEST_CELL - _NARROWEST_CELL) * settings.floors.complexity)
    plan = Plan(
        center=shape.center,
        foundation_y=min(base_y - _FOUNDATION_DEPTH, lowest_ground),
        base_y=base_y,
        ground_y=ground_y,
        apex_y=apex_y,
        half_width=half,
        pitch=settings.floors.pitch,
        cell_pitch=_WIDEST_CELL - narrowing,
        seals=settings.seals.count,
    )
    if plan.seals:
        _check_room_for_seals(plan)
    apron_end = (x, ground_y, plan.apron.hi[2] - 1)
    return replace(plan, causeway=plan_causeway(terrain, apron_end, z + half, half))


def _check_room_for_seals(plan: Plan) -> None:
    """The height of the ground can gain or cost a floor, and settings must suit every seed."""

    def raised(layers: int) -> Plan:
        heights = ("foundation_y", "base_y", "ground_y", "apex_y")
        changes: dict[str, Any] = {name: getattr(plan, name) + layers for name in heights}
        return replace(plan, **changes)

    fewest = min(len(raised(layers).floors) for layers in range(plan.pitch))
    if plan.seals >= fewest:
        raise InputError(
            f"seals.count is {plan.seals}, but a seal lies between two floors and these settings "
            f"may give as few as {fewest}; ask for at most {fewest - 1}, or raise shape.height"
        )


def plan_as_json(plan: Plan, bounds: Box) -> dict[str, Any]:
    """What files record of a plan: enough to map a tomb and to check it."""
    heights = ("foundation_y", "base_y", "chamber_y", "ground_y", "apex_y")
    boxes = {"bounds": bounds, "opening": plan.opening, "door": plan.door}
    return {
        "center": list(plan.center),
        **{name: getattr(plan, name) for name in (*heights, "half_width", "pitch", "cell_pitch")},
        "floors": list(plan.floors),
        **{name: {"lo": list(box.lo), "hi": list(box.hi)} for name, box in boxes.items()},
    }
