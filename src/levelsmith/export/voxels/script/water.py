"""Water, for a game whose models do not say where one can swim."""

from collections.abc import Iterable

from levelsmith.export.voxels.script.cells import cells_of
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.region import Region

_ALONG_X, _ALONG_Y, _ALONG_Z = range(3)


def water_of(region: Region) -> tuple[Box, ...]:
    cells = cells_of(region, lambda material: material.kind == "water")
    boxes = [Box((x, y, z), (x + 1, y + 1, z + 1)) for x, y, z in cells]
    for axis in (_ALONG_X, _ALONG_Z, _ALONG_Y):
        boxes = _joined(boxes, axis)
    return tuple(boxes)


def _joined(boxes: Iterable[Box], axis: int) -> list[Box]:
    """Boxes that meet face to face along an axis become one."""

    def at(corner: Cell, place: int) -> tuple[int, ...]:
        return *corner[:axis], place, *corner[axis + 1 :]

    by_far_face: dict[tuple[tuple[int, ...], ...], Box] = {}
    for box in sorted(boxes):
        before = by_far_face.pop((box.lo, at(box.hi, box.lo[axis])), box)
        by_far_face[at(box.lo, box.hi[axis]), box.hi] = Box(before.lo, box.hi)
    return sorted(by_far_face.values())
