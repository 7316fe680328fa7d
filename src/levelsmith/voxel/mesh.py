"""Greedy meshing: the faces that show, merged into rectangles of one value and shade."""

import itertools

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.voxel.light import Light
from levelsmith.voxel.materials import MOST_MATERIALS, Material
from levelsmith.voxel.mesh_shades import (
    SHADE_BITS,
    Shades,
    corner_light,
    corner_occlusion,
    packed_light,
)

# How a voxel value looks. A face shows towards any other value that is not opaque.
UNSEEN, CLEAR, OPAQUE = 0, 1, 2

# A quad is one face of a box of cells. Its row holds the box's first cell and size, each as
# (x, y, z), then the number of the face, the voxel value, and the shade of each corner.
Quads = NDArray[np.int16]
CELL, SIZE, FACE, VALUE, SHADES = slice(0, 3), slice(3, 6), 6, 7, slice(8, 12)

# The faces are east, west, top, bottom, south and north.
NORMALS = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)], np.int16)
# Which way is right and which is up on each face, as seen from outside.
RIGHTS = np.array([(0, 0, -1), (0, 0, 1), (1, 0, 0), (1, 0, 0), (1, 0, 0), (-1, 0, 0)], np.int16)
UPS = np.cross(NORMALS, RIGHTS)
TRIANGLES = (0, 1, 2, 0, 2, 3)

# The work space grows with the block, so larger volumes are meshed block by block.
LARGEST_BLOCK = 128

_UNIT_CORNERS = np.stack(
    [(1 + NORMALS + a * RIGHTS + b * UPS) // 2 for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))], 1
)
_CELL_COLUMNS, _SIZE_COLUMNS = (np.tile(np.r_[columns], 4) for columns in (CELL, SIZE))
# The same axes in an array indexed [y, z, x]: each face's normal, right and up.
_FRAMES = np.stack([NORMALS, RIGHTS, UPS], axis=1)[..., [1, 2, 0]].astype(np.int64)
_WORD = 8
_CORNER = 2**SHADE_BITS - 1
_NO_LIGHT = np.zeros(0, np.int32)


def look_of(material: Material) -> int:
    """How a cube of the material looks; `Palette.table` turns this into a table of looks."""
    # A ladder has no cube. `mesh_region.model_instances` gives its rails and rungs.
    if material.kind in ("air", "ladder"):
        return UNSEEN
    return CLEAR if material.kind in ("water", "passable") else OPAQUE


def greedy_mesh(
    padded: NDArray[np.uint8],
    looks: NDArray[np.uint8],
    light: Light | None = None,
    *,
    occlusion: bool = True,
) -> Quads:
    """The quads of a block, given with a margin of one cell, which only hides and shades faces.

    Cells count from the first one inside the margin. `looks` is indexed by voxel value. `light`
    covers the margin too.
    """
    if padded.dtype != np.uint8 or looks.dtype != np.uint8 or looks.shape != (MOST_MATERIALS,):
        raise InputError(f"voxels must be uint8, and looks {MOST_MATERIALS} values of uint8")
    if padded.ndim != 3 or min(padded.shape) < 3 or max(padded.shape) > LARGEST_BLOCK + 2:
        raise InputError(
            f"a block of {padded.shape} cannot be meshed; with its margin, each of its three "
            f"sides must be from 3 to {LARGEST_BLOCK + 2}"
        )
    if light is not None and {each.shape for each in light[1:]} != {padded.shape}:
        raise InputError(f"the light is {light.sky.shape}; it must be {padded.shape}, as the block")
    return _quads_of(padded, looks, light, occlusion)


def greedy_meshes(blocks: NDArray[np.uint8], looks: NDArray[np.uint8]) -> list[Quads]:
    """The unshaded quads of each [block, y, z, x] on its own. It is for many small blocks."""
    count, height, depth, width = blocks.shape
    # They are meshed as one pile, with a layer of air over each.
    pile = np.zeros((1 + count * (height + 1), depth + 2, width + 2), np.uint8)
    pile[1:].reshape(count, height + 1, depth + 2, width + 2)[:, :-1, 1:-1, 1:-1] = blocks
    quads = _quads_of(pile, looks, None, occlusion=False)
    numbers, quads[:, 1] = np.divmod(quads[:, 1], height + 1)
    starts = numbers.searchsorted(np.arange(count + 1)).tolist()
    return [quads[start:end] for start, end in itertools.pairwise(starts)]


def _quads_of(
    padded: NDArray[np.uint8], looks: NDArray[np.uint8], light: Light | None, occlusion: bool
) -> Quads:
    _, depth, width = padded.shape
    # The kernels skip through cells a word at a time.
    cells, seen, faces = np.zeros((3, -(-padded.size // _WORD) * _WORD), np.uint8)
    cells[: padded.size].reshape(padded.shape)[:] = padded
    inside = np.zeros((depth, width), np.uint8)
    inside[1:-1, 1:-1] = 255
    table = np.require(looks, requirements=("C", "W"))
    cell_words, seen_words, face_words = (each.view(np.uint64) for each in (cells, seen, faces))
    _look_up(cells, cell_words, table, seen, seen_words)
    _find_faces(seen, len(padded), width, inside.ravel(), faces)
    quads = np.empty((len(NORMALS) * np.count_nonzero(faces), SHADES.stop), np.int16)
    lit = _NO_LIGHT if light is None else packed_light(*light[1:]).ravel()
    steps = _FRAMES @ (depth * width, width, 1)
    count = _merge_faces(cells, seen, lit, bool(occlusion), steps, faces, face_words, quads)
    return quads[:count].copy()


def shades(quads: Quads) -> Shades:
    """The occlusion and the light at each quad's four corners."""
    return Shades.unpack(quads[:, SHADES])


def corners(quads: Quads) -> NDArray[np.int16]:
    """Each quad's four corners as (x, y, z), anticlockwise as seen from outside."""
    # NumPy is slow along a short last axis, so each quad's twelve numbers are kept in one row.
    points: NDArray[np.int16] = _UNIT_CORNERS.reshape(len(NORMALS), -1).take(quads[:, FACE], axis=0)
    points *= quads.take(_SIZE_COLUMNS, axis=1)
    points += quads.take(_CELL_COLUMNS, axis=1)
    return points.reshape(-1, 4, 3)


@lean_kernel
def _look_up(
    cells: NDArray[np.uint8],
    words: NDArray[np.uint64],
    looks: NDArray[np.uint8],
    seen: NDArray[np.uint8],
    seen_words: NDArray[np.uint64],
) -> None:
    """Note each cell's look in `seen`. The words are views of the same bytes."""
    for word in range(len(words)):
        # Looking up is the one step that cannot be done many cells at once, and rock repeats.
        if word and words[word] == words[word - 1]:
            seen_words[word] = seen_words[word - 1]
        else:
            for cell in range(_WORD):
                seen[np.uint64(word * _WORD + cell)] = looks[cells[np.uint64(word * _WORD + cell)]]


@lean_kernel
def _find_faces(
    seen: NDArray[np.uint8],
    height: int,
    width: int,
    inside: NDArray[np.uint8],
    faces: NDArray[np.uint8],
) -> None:
    """Note in `faces` a bit for each side of a cell that no wall hides."""
    # Unsigned indices spare the test for a negative one, which would stop vectorising.
    one, row, layer = np.uint64(1), np.uint64(width), np.uint64(len(inside))
    for y in range(1, height - 1):
        for i in range(layer):
            cell = np.uint64(y) * layer + i
            # OPAQUE is bit 1 of a look.
            hidden = (seen[cell + one] & OPAQUE) >> 1 | seen[cell - one] & OPAQUE
            hidden |= (seen[cell + layer] & OPAQUE) << 1 | (seen[cell - layer] & OPAQUE) << 2
            hidden |= (seen[cell + row] & OPAQUE) << 3 | (seen[cell - row] & OPAQUE) << 4
            faces[cell] = (hidden ^ 63) & inside[i] & (255 if seen[cell] != UNSEEN else 0)


@jitable
def _is_wall(seen: NDArray[np.uint8], cell: int) -> bool:
    return bool(seen[np.uint64(cell)] == OPAQUE)


@jitable
def _shade(
    seen: NDArray[np.uint8],
    light: NDArray[np.int32],
    occlusion: bool,
    front: int,
    right: int,
    up: int,
) -> int:
    """The four corner shades of the face behind the cell `front`, in one number."""
    # The corners run anticlockwise: a is bottom left, b bottom right, c top right and d top left.
    a = b = c = d = 0
    if occlusion:
        on_left, on_right = _is_wall(seen, front - right), _is_wall(seen, front + right)
        under, over = _is_wall(seen, front - up), _is_wall(seen, front + up)
        a = corner_occlusion(on_left, under, _is_wall(seen, front - right - up))
        b = corner_occlusion(on_right, under, _is_wall(seen, front + right - up))
        c = corner_occlusion(on_right, over, _is_wall(seen, front + right + up))
        d = corner_occlusion(on_left, over, _is_wall(seen, front - right + up))
    if len(light):
        a |= corner_light(light, front, -right, -up)
        b |= corner_light(light, front, right, -up)
        c |= corner_light(light, front, right, up)
        d |= corner_light(light, front, -right, up)
    return a | b << SHADE_BITS | c << 2 * SHADE_BITS | d << 3 * SHADE_BITS


@lean_kernel
def _merge_faces(
    cells: NDArray[np.uint8],
    seen: NDArray[np.uint8],
    light: NDArray[np.int32],
    occlusion: bool,
    steps: NDArray[np.int64],
    faces: NDArray[np.uint8],
    words: NDArray[np.uint64],
    quads: Quads,
) -> int:
    """Fill `quads`, and count them. `words` views `faces`, whose bits the quads clear."""
    layer, width = np.uint32(steps[2, 0]), np.uint32(steps[4, 0])
    count = 0
    for word in range(len(words)):
        while words[word]:
            lowest = np.int64(trailing_zeros(words[word]))
            cell, face = word * _WORD + lowest // 8, lowest % 8
            bit, value = 1 << face, cells[cell]
            outward, right, up = steps[face, 0], steps[face, 1], steps[face, 2]
            faces[cell] ^= bit
            if cells[cell + outward] == value:
                continue
            shade = _shade(seen, light, occlusion, cell + outward, right, up)
            a, b = shade & _CORNER, shade >> SHADE_BITS & _CORNER
            c, d = shade >> 2 * SHADE_BITS & _CORNER, shade >> 3 * SHADE_BITS
            # A quad may grow only in a direction in which its shade does not change.
            run, rows = 1, 1
            growing_run, growing_rows = a == b and c == d, a == d and b == c
            step, row_step = abs(right), abs(up)
            # The margin holds no face, so growth stops inside the array.
            while growing_run or growing_rows:
                first = cell + (run * step if growing_run else rows * row_step)
                end = first + (1 if growing_run else run) * step
                other = first
                while (
                    other < end
                    and faces[np.uint64(other)] & bit
                    and cells[np.uint64(other)] == value
                    and cells[np.uint64(other + outward)] != value
                    and _shade(seen, light, occlusion, other + outward, right, up) == shade
                ):
                    other += step
                if other < end:
                    growing_run, growing_rows = False, growing_rows and growing_run
                    continue
                while other > first:
                    other -= step
                    faces[np.uint64(other)] ^= bit
                run, rows = run + growing_run, rows + (not growing_run)
            y, in_layer = divmod(np.uint32(cell), layer)
            z, x = divmod(np.uint32(in_layer), width)
            axis = face // 2
            quads[count, 0], quads[count, 1], quads[count, 2] = x - 1, y - 1, z - 1
            quads[count, 3] = 1 if axis == 0 else run
            quads[count, 4] = 1 if axis == 1 else rows
            quads[count, 5] = run if axis == 0 else rows if axis == 1 else 1
            quads[count, FACE], quads[count, VALUE] = face, value
            quads[count, 8], quads[count, 9], quads[count, 10], quads[count, 11] = a, b, c, d
            count += 1
    return count
