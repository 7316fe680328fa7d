"""Regions: a finished box of a world, with its markers and microvoxel models."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.collector import collector_paused
from levelsmith.core.errors import InputError
from levelsmith.voxel.box import Box, Cell, cells_within
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.microvoxels import Microvoxels
from levelsmith.voxel.microvoxels.placements import Placements, standing

if TYPE_CHECKING:
    from levelsmith.voxel.blocks.memory import Memory
    from levelsmith.voxel.blocks.states import GameBlock

# Sources are called with the region's own box, and only if someone reads the result.
MarkerSource = Callable[[Box], Iterable[Marker]]
ModelSource = Callable[[Box], Placements]


@dataclass(eq=False)
class Region:
    """The voxels of a box, indexed [y, z, x]. They are the caller's own, free to change."""

    box: Box
    voxels: NDArray[np.uint8]
    palette: Palette
    about: Mapping[str, Any] = field(default_factory=dict)
    """What made it, as JSON values: for a tomb, `seed`, `generator`, `settings` and `plan`."""
    marker_sources: Sequence[MarkerSource] = field(default=(), repr=False)
    model_sources: Sequence[ModelSource] = field(default=(), repr=False)
    memories: Sequence["Memory"] = field(default=(), repr=False)
    """The exact blocks of each imported build in it. A later one lies over an earlier one."""

    @classmethod
    def holding(
        cls,
        box: Box,
        voxels: NDArray[np.uint8],
        palette: Palette,
        about: Mapping[str, Any] | None = None,
        markers: Sequence[Marker] = (),
        microvoxels: Microvoxels | None = None,
    ) -> "Region":
        """A region made of finished parts. Markers and models outside the box are left out."""

        def markers_in(part: Box) -> list[Marker]:
            return [marker for marker in markers if part.holds(marker.position)]

        def models_in(records: Microvoxels, part: Box) -> Placements:
            inside = cells_within(records.cells, part)
            columns: Any = (np.take(column, inside, axis=0) for column in records[1:])
            return Placements.of(Microvoxels(records.models, *columns), voxels, box.lo)

        models = [functools.partial(models_in, microvoxels)] if microvoxels else []
        return cls(box, voxels, palette, about or {}, [markers_in], models)

    @property
    def origin(self) -> Cell:
        """The (x, y, z) of `voxels[0, 0, 0]`."""
        return self.box.lo

    def index(self, cell: Cell) -> tuple[int, int, int]:
        """Where a world cell lies in `voxels`."""
        if not self.box.holds(cell):
            raise IndexError(f"{cell} is outside the region {self.box.lo} to {self.box.hi}")
        x, y, z = self.origin
        return cell[1] - y, cell[2] - z, cell[0] - x

    def material(self, cell: Cell) -> Material:
        return self.palette.materials[int(self.voxels[self.index(cell)])]

    def block(self, cell: Cell) -> "GameBlock | None":
        """The block that an imported cell was. A cell that was changed since then has none."""
        material = self.material(cell)
        found = (memory.block_at(cell, material) for memory in reversed(self.memories))
        return next((block for block in found if block), None)

    def part(self, box: Box) -> "Region":
        """What lies in the box, as a region that shares this one's voxels."""
        if not self.box.meets(box):
            raise InputError(f"{box.lo} to {box.hi} is outside {self.box.lo} to {self.box.hi}")
        box = self.box.overlap(box)
        return replace(self, box=box, voxels=self.voxels[box.slices(self.origin)])

    def turned(self, turn: int, origin: Cell | None = None) -> "Region":
        """A copy after quarter turns about y, anticlockwise as seen from above.

        Its first cell is `origin`, or else the same as this one's. Models, markers and remembered
        blocks turn with it. A quest and a plan name cells of their own, and are left behind.
        """
        swung = self.box.turned(turn)
        x, y, z = np.subtract(self.origin if origin is None else origin, swung.lo).tolist()
        voxels = np.rot90(self.voxels, turn, axes=(1, 2)).copy()
        box = swung.moved((x, y, z))

        def markers_in(part: Box) -> list[Marker]:
            markers = (marker.turned(turn, (x, y, z)) for marker in self.markers)
            return [marker for marker in markers if part.holds(marker.position)]

        def models_in(part: Box) -> Placements:
            placements = Placements.of(self.microvoxels, self.voxels, self.origin)
            return placements.turned(turn, (x, y, z)).within(part)

        about = {key: value for key, value in self.about.items() if key not in ("quest", "plan")}
        memories = [memory.turned(turn, (x, y, z)) for memory in self.memories_inside()]
        return Region(box, voxels, self.palette, about, [markers_in], [models_in], memories)

    def memories_inside(self) -> list["Memory"]:
        """The memories, cut to the region's box."""
        distinct = dict.fromkeys(self.memories)
        return [memory.within(self.box) for memory in distinct if memory.box.meets(self.box)]

    def validate(self) -> None:
        """Refuse voxels that do not fill the box, or that name no material."""
        if self.voxels.dtype != np.uint8 or self.voxels.shape != self.box.shape:
            found = f"{self.voxels.dtype} {self.voxels.shape}"
            raise InputError(f"the voxels are {found}; their box needs uint8 {self.box.shape}")
        highest, count = self.voxels.max(), len(self.palette.materials)
        if highest >= count:
            raise InputError(f"a voxel has the value {highest}; the materials end at {count - 1}")

    @functools.cached_property
    def markers(self) -> list[Marker]:
        """Every marker whose position is in the box, in the order of kind and position."""
        by_kind: dict[str, list[Marker]] = {}
        with collector_paused():
            for source in self.marker_sources:
                for kind, run in itertools.groupby(source(self.box), operator.itemgetter(0)):
                    by_kind.setdefault(kind, []).extend(run)
        # Most markers are torches that come in order already, which a sort of their own soon sees.
        found = []
        for kind in sorted(by_kind):
            found += sorted(by_kind[kind], key=operator.itemgetter(1))
        return found

    @functools.cached_property
    def microvoxels(self) -> Microvoxels:
        """The model on each host voxel. Models are in the order of their names."""
        return standing([source(self.box) for source in self.model_sources], self.voxels, self.box)
