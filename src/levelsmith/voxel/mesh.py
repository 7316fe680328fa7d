"""Greedy meshing: the faces that show, merged into rectangles of one voxel value."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import kernel
from levelsmith.voxel.materials import MOST_MATERIALS, Material

# How a voxel value looks. A face shows towards any other value that is not opaque.
UNSEEN, CLEAR, OPAQUE = 0, 1, 2

# A quad is one face of a box of cells. Its row holds the box's first cell and size, each as
# (x, y, z), then the number of the face and the voxel value.
Quads = NDArray[np.int16]
CELL, SIZE, FACE, VALUE = slice(0, 3), slice(3, 6), 6, 7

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


def look_of(material: Material) -> int:
    """How a cube of the material looks; `Palette.table` turns this into a table of looks."""
    if material.kind == "air":
        return UNSEEN
    return CLEAR if material.kind in ("water", "passable") else OPAQUE


def greedy_mesh(padded: NDArray[np.uint8], looks: NDArray[np.uint8]) -> Quads:
    """The quads of a block, given with a margin of one cell, which only hides faces.

    Cells count from the first one inside the margin. `looks` is indexed by voxel value.
    """
    if padded.dtype != np.uint8 or looks.dtype != np.uint8 or looks.shape != (MOST_MATERIALS,):
        raise InputError(f"voxels must be uint8, and looks {MOST_MATERIALS} values of uint8")
    if padded.ndim != 3 or min(padded.shape) < 3 or max(padded.shape) > LARGEST_BLOCK + 2:
        raise InputError(
            f"a block of {padded.shape} cannot be meshed; with its margin, each of its three "
            f"sides must be from 3 to {LARGEST_BLOCK + 2}"
        )
    _, depth, width = padded.shape
    cells = np.require(padded, requirements=("C", "W")).ravel()
    exposed = np.empty(cells.size, np.int32)
    seen = np.empty(cells.size, np.uint8)
    count = _find_exposed(
        cells, np.require(looks, requirements=("C", "W")), depth, width, seen, exposed
    )
    quads = np.empty((len(NORMALS) * count, VALUE + 1), np.int16)
    unmerged = np.zeros(cells.size, np.uint8)
    return quads[: _merge_faces(cells, seen, depth, width, exposed[:count], unmerged, quads)].copy()


def corners(quads: Quads) -> NDArray[np.int16]:
    """Each quad's four corners as (x, y, z), anticlockwise as seen from outside."""
    unit: NDArray[np.int16] = _UNIT_CORNERS[quads[:, FACE]]
    return quads[:, None, CELL] + quads[:, None, SIZE] * unit


@kernel
def _find_exposed(
    cells: NDArray[np.uint8],
    looks: NDArray[np.uint8],
    depth: int,
    width: int,
    seen: NDArray[np.uint8],
    exposed: NDArray[np.int32],
) -> int:
    """Note every cell's look in `seen`, and list the cells that are not walled in. Counts those."""
    for cell in range(len(cells)):
        seen[cell] = looks[cells[cell]]
    layer = depth * width
    count = 0
    for first_in_layer in range(layer, len(cells) - layer, layer):
        for row in range(first_in_layer + width, first_in_layer + layer - width, width):
            # Views indexed from 0 spare the test for a negative index.
            west, here, east = seen[row:], seen[row + 1 :], seen[row + 2 :]
            north, south = seen[row + 1 - width :], seen[row + 1 + width :]
            below, above = seen[row + 1 - layer :], seen[row + 1 + layer :]
            for x in range(width - 2):
                around = west[x] & east[x] & north[x] & south[x] & below[x] & above[x]
                if here[x] != UNSEEN and around != OPAQUE:
                    exposed[count] = row + 1 + x
                    count += 1
    return count


@kernel
def _merge_faces(
    cells: NDArray[np.uint8],
    seen: NDArray[np.uint8],
    depth: int,
    width: int,
    exposed: NDArray[np.int32],
    unmerged: NDArray[np.uint8],
    quads: Quads,
) -> int:
    """Fill `quads`, and count them. Faces merge where `unmerged` holds the same key for them."""
    strides = (1, depth * width, width)
    count = 0
    for face in range(6):
        axis = face // 2
        outward = -strides[axis] if face % 2 else strides[axis]
        across, along = 2 if axis == 0 else 0, 2 if axis == 1 else 1
        step, row_step = strides[across], strides[along]
        for cell in exposed:
            if seen[cell + outward] != OPAQUE and cells[cell + outward] != cells[cell]:
                unmerged[cell] = cells[cell]
        for cell in exposed:
            key = unmerged[cell]
            if key == 0:
                continue
            # The margin holds no key, so both runs stop inside the array.
            run = 0
            while unmerged[cell + run * step] == key:
                unmerged[cell + run * step] = 0
                run += 1
            rows = 1
            while True:
                row, matched = cell + rows * row_step, 0
                while matched < run and unmerged[row + matched * step] == key:
                    matched += 1
                if matched < run:
                    break
                for i in range(run):
                    unmerged[row + i * step] = 0
                rows += 1
            quads[count, 0] = cell % width - 1
            quads[count, 1] = cell // strides[1] - 1
            quads[count, 2] = cell // width % depth - 1
            quads[count, 3 + axis] = 1
            quads[count, 3 + across] = run
            quads[count, 3 + along] = rows
            quads[count, FACE] = face
            quads[count, VALUE] = cells[cell]
            count += 1
    return count
