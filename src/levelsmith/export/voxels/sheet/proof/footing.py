"""Where a body can stand in a level, and how the proof found each such cell."""

import enum
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.sheet.building import Building
from levelsmith.export.voxels.sheet.ground import Colors, Ground, paint
from levelsmith.export.voxels.sheet.interior.plans import Plan, columns_of
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.stack import Stack
from levelsmith.quest import Survey
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import IMPORTED, Material
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops
from levelsmith.voxel.storeys import Storey
from levelsmith.voxel.walking.moves import cells_at


class Finding(enum.IntEnum):
    """Where two lie in one column of a map, the later one shows."""

    LAVA = 0
    NOT_REACHED = 1
    REACHED = 2
    STUCK = 3


TINTS = {
    Finding.LAVA: ("Lava", "#a8481c"),
    Finding.NOT_REACHED: ("Not reached", "#8b8a99"),
    Finding.REACHED: ("Reached", "#7fc8a4"),
    Finding.STUCK: ("Stuck for good", "#f08a78"),
}
_WALL = "#3a3542"
_MOST_BANDS = 16
# A band may hide a little floor, such as what lies under a bridge: this share, up to so many cells.
_SHARE_HIDDEN, _MOST_HIDDEN = 0.01, 150
# Cells of one column that are closer than this are a ladder or deep water, and not two floors.
_LEAST_SPACING = 3


class Footing(NamedTuple):
    cells: NDArray[np.int64]
    """Rows of (x, y, z)."""
    findings: NDArray[np.int64]

    @classmethod
    def joined(cls, parts: Sequence["Footing"]) -> "Footing":
        cells, findings = zip(*parts, strict=True)
        return cls(np.concatenate(cells), np.concatenate(findings))

    def where(self, kept: NDArray[np.bool_]) -> "Footing":
        return Footing(self.cells.compress(kept, axis=0), self.findings[kept])


def footing_of(survey: Survey, building: Building | None) -> Footing:
    """The cells of the walk, and any other floor under a roof, such as that of a sealed room."""
    region, moves = survey.region, survey.moves
    reached = survey.reached_cells()
    findings = np.where(reached, Finding.REACHED, Finding.NOT_REACHED)
    lost = survey.lost_cells()
    # If no play can win, then to call every cell stuck would hide how far one gets.
    if (reached & ~lost).any():
        findings[lost] = Finding.STUCK
    walked = Footing(cells_at(moves.box, moves.indices), findings)
    footing = Footing.joined([walked, *_roofed_floors_and_lava(region)])
    if building is None:
        return footing
    # One can often climb onto a building, and its roof would hide what is inside.
    x, y, z = (footing.cells - region.origin).T
    roofs = building.tops[z, x]
    return footing.where((y + region.origin[1] < roofs) | (roofs <= building.ground + 2))


def height_bands(region: Region, footing: Footing) -> list[Storey]:
    """Storeys for a level that lists none. A new one starts where a floor would hide another."""
    floor = footing.where(footing.findings != Finding.LAVA)
    x, y, z = (floor.cells - region.origin).T
    last_height = np.full(region.box.shape[1:], len(region.voxels))
    bottoms, hidden = [int(y.min(initial=len(region.voxels) - 1))], 0
    for height in np.unique(y).tolist():
        columns = z[y == height], x[y == height]
        hidden += int((last_height[columns] <= height - _LEAST_SPACING).sum())
        if hidden > min(len(y) * _SHARE_HIDDEN, _MOST_HIDDEN) and len(bottoms) < _MOST_BANDS:
            bottoms.append(height)
            last_height[:], hidden = len(region.voxels), 0
        last_height[columns] = height
    ends = [*bottoms[1:], len(region.voxels)]
    bands = []
    for number, (bottom, end) in enumerate(zip(bottoms, ends, strict=True)):
        lowest = bottom + region.origin[1]
        highest = int(y[y < end].max(initial=bottom)) + region.origin[1]
        title = f"Height {lowest}" if lowest == highest else f"Heights {lowest} to {highest}"
        bands.append(Storey(f"band_{number}", title, number, lowest - 1, lowest))
    return bands


def by_storey(footing: Footing, stack: Stack) -> dict[Storey, Footing]:
    numbers = stack.numbers_of(footing.cells)
    return {storey: footing.where(numbers == n) for n, storey in enumerate(stack.storeys)}


def ground_of(region: Region, footing: Footing, legend: Legend) -> Ground:
    shape = region.box.shape[1:]
    x, _, z = (footing.cells - region.origin).T
    found = np.full(shape, -1)
    np.maximum.at(found, (z, x), footing.findings)
    colors = np.full((*shape, 3), rgb(_WALL), np.uint8)
    paint(colors, [(*TINTS[finding], found == finding) for finding in Finding], legend)
    return Ground(colors, found >= 0, found < 0)


def wash_of(region: Region, footing: Footing, plan: Plan, legend: Legend) -> Colors:
    """The colour of each column's finding, or 0. What runs over or under a floor does not count."""
    columns = columns_of(region, footing.cells)
    on_the_floor = abs(footing.cells[:, 1] - plan.feet[columns]) <= 1
    is_told = (on_the_floor | ~plan.is_open[columns]) & (footing.findings != Finding.LAVA)
    ground = ground_of(region, footing.where(is_told), legend)
    return np.asarray(ground.colors * ground.shown[..., None], np.uint8)


def _is_floor_or_roof(material: Material) -> bool:
    """A build's slabs and stairs are drawn as models, but they are no props."""
    is_built = IMPORTED in material.tags and material.kind == "solid" and not material.tall
    return material.firm or is_built


def _roofed_floors_and_lava(region: Region) -> list[Footing]:
    """Layer by layer, the roofed cells with a firm floor and headroom, and those over lava."""
    voxels, is_firm = region.voxels, region.palette.table(_is_floor_or_roof) != 0
    is_lava = region.palette.table(lambda material: material.kind == "lava") != 0
    is_open = region.palette.table(lambda material: material.kind not in ("solid", "lava")) != 0
    roofs = column_tops(voxels, is_firm.view(np.uint8))
    found = []
    for y in range(1, len(voxels) - 1):
        floor, feet, head = voxels[y - 1 : y + 2]
        # Most cells are solid or lie under the sky, so these few are found first.
        is_free = is_open.take(feet)
        roofed = np.flatnonzero(is_free & (roofs > y))
        for finding, where in (
            (Finding.NOT_REACHED, roofed[is_firm[floor.take(roofed)] & is_open[head.take(roofed)]]),
            (Finding.LAVA, np.flatnonzero(is_lava.take(floor) & is_free)),
        ):
            z, x = np.divmod(where, feet.shape[1])
            cells = np.column_stack([x, np.full_like(x, y), z]) + region.origin
            found.append(Footing(cells, np.full(len(cells), finding)))
    return found
