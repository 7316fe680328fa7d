"""A MagicaVoxel scene (`.vox`) as a region: the tight box round all that it places.

The format's z is up, so its (x, y, z) is our (x, z, -y).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import ORIGIN, Box
from levelsmith.voxel.files.cursor import Cursor
from levelsmith.voxel.files.limits import MOST_CELLS, checked_shape
from levelsmith.voxel.files.vox.chunks import Chunk, Chunks, chunks_in
from levelsmith.voxel.files.vox.colors import materials_of
from levelsmith.voxel.files.vox.scene import Transform, instances_in
from levelsmith.voxel.materials import MOST_MATERIALS, Palette
from levelsmith.voxel.region import Region

MARK = b"VOX "

# From the scene's axes to those of our arrays, [y, z, x].
_TO_ARRAY = Transform(axes=(2, 1, 0), signs=(1, -1, 1))
# Voxels are placed in batches, since their indices take more memory than they do.
_BATCH = 2**20


class _Model(NamedTuple):
    size: tuple[int, ...]
    voxels: NDArray[np.uint8]
    """A row of x, y, z and colour for each."""
    extremes: list[tuple[int, int]]
    """The least and the greatest x, y and z among them."""


class _Placed(NamedTuple):
    model: _Model
    transform: Transform
    """From the x, y and z of one of its voxels to a cell's [y, z, x]."""

    def span(self, axis: int) -> list[int]:
        """The first and the last cell that it fills along an axis of the array."""
        source, sign, shift = (part[axis] for part in self.transform)
        return sorted(sign * extreme + shift for extreme in self.model.extremes[source])


def read(data: bytes) -> Region:
    file = Cursor(data, "its header")
    _, version = file.unpack("<4si")
    chunks = chunks_in(file)
    colors, used = _painted(_placed_models(chunks))
    values = np.zeros(MOST_MATERIALS, np.uint8)
    values[used] = range(1, len(used) + 1)
    for layer in colors:
        layer[:] = values[layer]
    height, depth, width = colors.shape
    about = {"source": {"format": "vox", "version": version}}
    palette = Palette(materials_of(chunks, used))
    return Region.holding(Box(ORIGIN, (width, height, depth)), colors, palette, about)


def _placed_models(chunks: Chunks) -> list[_Placed]:
    sizes, contents = chunks[b"SIZE"], chunks[b"XYZI"]
    if len(sizes) != len(contents):
        raise InputError(f"it has {len(sizes)} chunks SIZE for {len(contents)} chunks XYZI")
    instances = instances_in(chunks)
    models = {}
    for number in dict.fromkeys(instance.model for instance in instances):
        if not 0 <= number < len(sizes):
            raise InputError(f"its scene uses model {number}, but it holds {len(sizes)} models")
        models[number] = _model(sizes[number], contents[number])
    if sum(len(models[instance.model].voxels) for instance in instances) > MOST_CELLS:
        raise InputError(f"its scene places more than the limit of {MOST_CELLS:,} voxels")
    placed = (_placed(models[number], transform) for number, transform in instances)
    return [each for each in placed if len(each.model.voxels)]


def _model(size: Chunk, content: Chunk) -> _Model:
    sides = size.unpack("<3i")
    voxels = np.frombuffer(content.take(4 * content.integer()), np.uint8).reshape(-1, 4)
    # Colour 0 is no voxel.
    voxels = voxels if voxels[:, 3].all() else voxels[voxels[:, 3] != 0]
    if not len(voxels):
        return _Model(sides, voxels, [])
    extremes = [(int(column.min()), int(column.max())) for column in voxels.T[:3]]
    if any(greatest >= side for (_, greatest), side in zip(extremes, sides, strict=True)):
        raise InputError(f"it is damaged: a model has a voxel outside its size {sides}")
    return _Model(sides, voxels, extremes)


def _placed(model: _Model, transform: Transform) -> _Placed:
    """A model turns about the corner at half its size, rounded down."""
    centring = Transform(shift=tuple(-(side // 2) for side in model.size))
    axes, signs, shift = _TO_ARRAY.after(transform).after(centring)
    # The cell from p to p + 1 is mirrored into the cell that starts at -p - 1.
    shift = tuple(by - (sign < 0) for by, sign in zip(shift, signs, strict=True))
    return _Placed(model, Transform(axes, signs, shift))


def _painted(placed: list[_Placed]) -> tuple[NDArray[np.uint8], list[int]]:
    """Each cell's colour, and the colours in use. Where models overlap, the later one counts."""
    if not placed:
        raise InputError("its scene holds no voxel")
    spans = [[end for each in placed for end in each.span(axis)] for axis in range(3)]
    height, depth, width = (max(ends) - min(ends) + 1 for ends in spans)
    colors = np.zeros(checked_shape(width, height, depth), np.uint8)
    to_corner = Transform(shift=tuple(-min(ends) for ends in spans))
    used = np.zeros(MOST_MATERIALS, bool)
    for model, transform in placed:
        rows = list(zip(*to_corner.after(transform), strict=True))
        for first in range(0, len(model.voxels), _BATCH):
            batch = model.voxels[first : first + _BATCH]
            y, z, x = (sign * batch[:, axis].astype(np.intp) + by for axis, sign, by in rows)
            colors[y, z, x] = batch[:, 3]
            used[batch[:, 3]] = True
    return colors, np.flatnonzero(used).tolist()
