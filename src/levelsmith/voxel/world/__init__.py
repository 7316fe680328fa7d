"""Worlds: a terrain and detail generators that serve any box, in any order, from any thread."""

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.voxel.box import CHUNK, Box, Cell, cube_at
from levelsmith.voxel.light import REACH, Columns, Light, light_of, sky_below
from levelsmith.voxel.materials import Item, Material, Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.terrain.ground import Terrain
from levelsmith.voxel.world.block_cache import BlockCache
from levelsmith.voxel.world.canvas import Canvas

LARGEST_REGION = 300_000_000
LONGEST_SIDE = 4096
FARTHEST_CELL = 2_000_000_000
# Cells of terrain that `whole` includes around the bounds.
MARGIN = 8
_PACKED_IN_PLACE_FROM = 1 << 20
# A generator that claims to touch every height is searched for roofs this far over the ground.
TALLEST_UNBOUNDED = 1024

# The worlds of a batch have the same materials, and so can share the tables that a palette keeps.
_shared_palette = functools.lru_cache(maxsize=8)(Palette)


class DetailGenerator(ABC):
    """Adds one kind of detail to a world.

    What it leaves in a cell may depend only on its own settings, the cell's position, and the
    voxels within `reach`; never on the box that is asked for.
    """

    materials: Sequence[Material] = ()
    items: Sequence[Item] = ()
    reach: Cell = (0, 0, 0)
    """How far from a cell it reads along x, y and z."""
    extent: Box | None = None
    """A box that holds every cell that it reads or changes, if there is one."""
    phases: Sequence[str] = ()
    """The names of its stages in order, for `until`."""

    @abstractmethod
    def touches(self, box: Box) -> bool:
        """Whether it might add anything in the box. This must be cheap."""

    @abstractmethod
    def detail(self, canvas: Canvas) -> None:
        """Change the canvas's voxels, and add sources of markers and models to it."""


class World:
    """An endless world. Nothing in it depends on what was asked for before."""

    def __init__(
        self,
        terrain: Terrain,
        generators: Iterable[DetailGenerator] = (),
        *,
        bounds: Box | None = None,
        about: Mapping[str, Any] | None = None,
        restyled: Iterable[Material] = (),
    ) -> None:
        """Each of `restyled` takes the place of the material of its name."""
        self.terrain = terrain
        self.generators = tuple(generators)
        self.about = about or {}
        self._bounds = bounds
        declared = [
            *terrain.materials,
            *(each for one in self.generators for each in one.materials),
        ]
        styles = {material.name: material for material in restyled}
        self.palette = _shared_palette(
            tuple(styles.get(material.name, material) for material in declared),
            tuple(item for one in self.generators for item in one.items),
        )
        self._blocks = BlockCache()
        self._reach = _total_reach(self.generators)
        self._read = _read_by(self.generators)

    @property
    def bounds(self) -> Box:
        """The box around what is worth exporting."""
        if self._bounds is None:
            raise InputError("this world has no bounds; give it some, or save a region of it")
        return self._bounds

    def chunk(self, cx: int, cy: int, cz: int, until: str | None = None) -> Region:
        """The 16 x 16 x 16 cells from (16 cx, 16 cy, 16 cz) on."""
        box = cube_at(_cell((cx, cy, cz)))
        if until is None and max(map(abs, box.lo)) < FARTHEST_CELL:
            return self._blocks.chunk(box, self._region)
        return self.region(*box, until)

    @property
    def whole_box(self) -> Box:
        """The bounds, with a margin of terrain on every side."""
        return self.bounds.grown(MARGIN, MARGIN, MARGIN)

    def whole(self, until: str | None = None) -> Region:
        return self.region(*self.whole_box, until)

    def region(self, lo: Sequence[int], hi: Sequence[int], until: str | None = None) -> Region:
        """The cells from `lo` up to `hi`, each (x, y, z). `until` stops after the named phase."""
        return self._region(checked_box(lo, hi), until)

    def light(self, lo: Sequence[int], hi: Sequence[int]) -> Light:
        """The light in the cells from `lo` up to `hi`, from all that shines on them."""
        box = checked_box(lo, hi)
        around = self._region(box.grown(REACH - 1, REACH - 1, REACH - 1))
        # A column that is shut at the region's top needs no search.
        top = around.part(around.box.layers(around.box.hi[1] - 1, around.box.hi[1]))
        above = self._sky_above(around.box, sky_below(top))
        _, sky, glow, clear = light_of(around, above).part(box)
        return Light(box, sky.copy(), glow.copy(), clear.copy())

    def sky_above(self, lo: Sequence[int], hi: Sequence[int]) -> Columns:
        """Which [z, x] columns of a box have nothing over them that stops light, however high."""
        box = checked_box(lo, hi)
        return self._sky_above(box, np.ones(box.shape[1:], bool))

    def _sky_above(self, box: Box, columns: Columns) -> Columns:
        """Climb from the box's top, and strike out each of `columns` that meets a roof.

        Empty space is crossed in ever longer strides, and the rest is made a chunk at a time.
        """
        ground, floor = int(self.terrain.heights(box).max()), self.terrain.bottom
        beyond = box.layers(FARTHEST_CELL, FARTHEST_CELL + 1)
        bounded = [each for each in self.generators if not each.touches(beyond)]
        unbounded = len(bounded) < len(self.generators)
        searched = ground + TALLEST_UNBOUNDED * unbounded

        def is_empty(part: Box) -> bool:
            under_all = floor is not None and part.hi[1] <= floor - TALLEST_UNBOUNDED * unbounded
            no_ground = part.lo[1] > searched or under_all
            return no_ground and not any(each.touches(part) for each in bounded)

        y, stride = box.hi[1], CHUNK
        while columns.any() and y < FARTHEST_CELL and not is_empty(box.layers(y, FARTHEST_CELL)):
            if is_empty(box.layers(y, y + stride)):
                y, stride = y + stride, 2 * stride
            elif stride > CHUNK:
                stride //= 2
            else:
                slab = _around(columns, box).layers(y, y + CHUNK)
                within = slab.slices(box.lo)[1:]
                columns[within] = sky_below(self._region(slab), columns[within])
                y += CHUNK
        return columns

    def _region(self, box: Box, until: str | None = None) -> Region:
        near = box.grown(*self._reach)
        generators = [each for each in self._generators_until(until) if each.touches(near)]
        padded = self._with_margin(box, _total_reach(generators))
        canvas = Canvas(padded, self.terrain.voxels(padded, self.palette), self.palette, until)
        for generator in generators:
            generator.detail(canvas)
        voxels = _cropped(canvas, box)
        sources = canvas.marker_sources, canvas.model_sources
        return Region(box, voxels, self.palette, self.about, *sources, canvas.memories)

    def _with_margin(self, box: Box, reach: Cell) -> Box:
        """The box and what generators may read around it. A margin costs a copy to cut off."""
        padded = box.grown(*reach)
        return padded.overlap(box.joined(self._read)) if self._read else padded

    def _generators_until(self, until: str | None) -> Sequence[DetailGenerator]:
        if until is None:
            return self.generators
        for count, generator in enumerate(self.generators, 1):
            if until in generator.phases:
                return self.generators[:count]
        phases = [phase for generator in self.generators for phase in generator.phases]
        raise InputError(f"there is no phase {quoted(until)}; {suggestion(str(until), phases)}")


def _cropped(canvas: Canvas, box: Box) -> NDArray[np.uint8]:
    """The box's voxels. A large canvas is packed in place, since new memory is slow to come by."""
    inner = canvas.voxels[box.slices(canvas.box.lo)]
    if inner.size < _PACKED_IN_PLACE_FROM or inner.flags.c_contiguous:
        return np.ascontiguousarray(inner)
    packed = canvas.voxels.ravel()[: inner.size].reshape(inner.shape)
    for target, layer in zip(packed, inner, strict=True):
        target[:] = layer
    return packed


def _around(columns: Columns, box: Box) -> Box:
    """The least footprint that holds the chosen columns of the box."""
    xs, zs = (np.flatnonzero(columns.any(axis=axis)).tolist() for axis in (0, 1))
    x, y, z = box.lo
    return Box.spanning((x + xs[0], y, z + zs[0]), (x + xs[-1], y, z + zs[-1]))


def _total_reach(generators: Sequence[DetailGenerator]) -> Cell:
    # Each generator reads what the ones before it wrote, so their reaches add up.
    x = y = z = 0
    for generator in generators:
        dx, dy, dz = generator.reach
        x, y, z = x + dx, y + dy, z + dz
    return x, y, z


def _read_by(generators: Sequence[DetailGenerator]) -> Box | None:
    """The box around the extents of those that look beyond a cell, if each of them has one."""
    extents = [each.extent for each in generators if any(each.reach)]
    known = [extent for extent in extents if extent]
    return functools.reduce(Box.joined, known) if known and known == extents else None


def checked_box(lo: Sequence[int], hi: Sequence[int]) -> Box:
    """The box between two corners, if a region may have it."""
    (x0, y0, z0), (x1, y1, z1) = box = Box(_cell(lo), _cell(hi))
    height, depth, width = sides = box.shape
    if min(sides) < 1:
        raise InputError(f"the corner {box.hi} must lie beyond {box.lo} along every axis")
    if max(x1, y1, z1, -x0, -y0, -z0) > FARTHEST_CELL:
        raise InputError(f"{box.lo} to {box.hi} is not within {FARTHEST_CELL:,} of the origin")
    if height * depth * width > LARGEST_REGION or max(sides) > LONGEST_SIDE:
        raise InputError(
            f"{width} x {height} x {depth} is {box.volume:,} voxels; the limit at one time is "
            f"{LARGEST_REGION:,}, and {LONGEST_SIDE} a side. Ask for less, or stream it in chunks"
        )
    return box


def _cell(parts: Sequence[int]) -> Cell:
    try:
        x, y, z = map(operator.index, parts)
    except (TypeError, ValueError):
        raise InputError(f"{quoted(parts)} must be three integers (x, y, z)") from None
    return x, y, z
