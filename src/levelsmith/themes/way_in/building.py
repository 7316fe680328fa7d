"""The building over the way in, drawn once for a theme and walked before it is used."""

from collections.abc import Iterator, Mapping

import numpy as np

from levelsmith.themes.tables import MistakeError
from levelsmith.themes.way_in.tables import AIR, STAIRWELL_LENGTH, TORCH, WayIn
from levelsmith.voxel.box import Box, Cell, turned
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.region import Region
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.walking.walk import Walk

_AIR_OVER_THE_ROOF = 3


class Building:
    """Its cells count from its own north-west corner, with the ground in layer 0."""

    def __init__(self, table: WayIn, props: Mapping[str, Prop], ground: str) -> None:
        self.box = table.box
        x, z = table.stairs
        self.top_step = x, 0, z
        self.doorstep = x, 1, table.size[2] - 1
        """Where one stands on arriving: at its south edge, in line with the stairs."""
        sculpture = Sculpture()
        sculpture.cells = np.zeros(self.box.shape, np.uint8)
        sculpture.box(*self.box, AIR)
        sculpture.box(*self.box.layer(0), ground)
        for shape in table.shapes:
            shape.apply(sculpture, table.letters, {})
        self._ground = sculpture.cells[0].copy()
        sculpture.box((x - 1, 0, z - STAIRWELL_LENGTH), (x + 2, 1, z), AIR)
        self.materials = sculpture.colors
        self.cells = sculpture.cells - 1
        """Indexed [y, z, x]: each cell's number among the `materials`."""
        self._standing = [
            (number, None if each.prop == TORCH else props[each.prop], cell, each.turn)
            for number, each in enumerate(table.props)
            for cell in each.cells()
        ]
        rows = [(*cell, turn) for _, prop, cell, turn in self._standing if prop is None]
        self.torches = np.array(rows, np.int64).reshape(-1, 4)
        """Rows of x, y, z and turn."""
        placed = [(prop, cell, turn) for _, prop, cell, turn in self._standing if prop]
        self.props = list(dict.fromkeys(prop for prop, _, _ in placed))
        rows_of_props = [(*cell, turn, self.props.index(prop)) for prop, cell, turn in placed]
        self.placements = np.array(rows_of_props, np.int64).reshape(-1, 5)
        """Rows of x, y, z, turn and a number among the `props`."""

    def check(self, palette: Palette) -> None:
        """Refuse one that a player could not walk into and out of, or that could trap one."""
        for number in np.unique(self._ground).tolist():
            name = self.materials[number - 1]
            if not palette.materials[palette.value(name)].firm:
                problem = f"layer 0 is the ground and must be solid, but they put {name} in it"
                raise MistakeError(problem, "shapes")
        region, (x, _, z) = self._on_the_ground(palette), self.top_step
        walk = Walk(region, (x, 1 - STAIRWELL_LENGTH, z - STAIRWELL_LENGTH))
        if not walk.reaches(self.doorstep):
            problem = f"one cannot walk from the stairs to its south edge, at {list(self.doorstep)}"
            raise MistakeError(problem, "shapes")
        if len(traps := walk.cells(returning=False)):
            problem = f"one who gets to {traps[0].tolist()} cannot get back to the stairs"
            raise MistakeError(problem, "shapes")

    def _on_the_ground(self, palette: Palette) -> Region:
        """With its props, the last flight of stairs, and a cell of open ground all round."""
        box = self.box.grown(1, 0, 1).layers(-STAIRWELL_LENGTH, self.box.hi[1] + _AIR_OVER_THE_ROOF)
        values = np.array([palette.value(name) for name in self.materials], np.uint8)
        region = Region(box, np.zeros(box.shape, np.uint8), palette)
        region.voxels[: STAIRWELL_LENGTH + 1] = values[self._ground[0, 0] - 1]
        region.voxels[self.box.slices(box.lo)] = values[self.cells]
        x, _, z = self.top_step
        for down in range(1, STAIRWELL_LENGTH + 1):
            step = Box((x - 1, 1 - down, z - down), (x + 2, 1, z - down + 1))
            region.voxels[step.slices(box.lo)] = 0
        for number, cell, host in self._hosts():
            if not self.box.holds(cell):
                problem = f"it reaches {list(cell)}, outside the size {list(self.box.hi)}"
                raise MistakeError(problem, "props", number, "at")
            if region.material(cell).kind == "air":
                region.voxels[region.index(cell)] = palette.value(host)
        return region

    def _hosts(self) -> Iterator[tuple[int, Cell, str]]:
        """For each piece of each prop: the number of its table, its cell and its material."""
        for number, prop, (x, y, z), turn in self._standing:
            if prop is None:
                yield number, (x, y, z), AIR
                continue
            for (right, up, forward), _, host in prop.pieces:
                east, south = turned(right, forward, turn)
                yield number, (x + east, y + up, z + south), host
