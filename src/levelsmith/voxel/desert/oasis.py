"""An oasis: a pool in a hollow, with reeds at its edge and palms on the grass around it."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import turned
from levelsmith.voxel.desert import plants
from levelsmith.voxel.desert.site import DEEPEST, Site
from levelsmith.voxel.terrain.ground import Heights

# In cells from the water: the level bank, the ring of palms, and the lush and the dry grass.
_BANK = 4
_PALMS_FROM, _PALMS_TO = 2, 7
_LUSH, _DRY = 5, 8
_MOST_PALMS = 10


def oasis(site: Site) -> None:
    shore = _distances_from_shore(site)
    under_pool = np.sort(site.ground[shore < 0])
    y = int(under_pool[len(under_pool) // 4])
    if not site.level(y, np.maximum(shore - _BANK, 0) * 2 // 3):
        return
    # The water's top layer is the bank's, so one can climb out anywhere.
    depth = np.clip((1 - shore) // 2, 0, DEEPEST - 1)
    ground = site.ground
    ragged = shore + site.pick(-1, 1, "grass", site.dz, site.dx)
    site.columns(ground, ground + (ragged < _DRY), "dry_grass")
    site.columns(ground, ground + (ragged < _LUSH), "oasis_grass")
    site.columns(y - depth, y + (shore < 0), "oasis_mud")
    site.columns(y + 1 - depth, y + 1, "water")
    site.painter.mark("oasis", site.at(0, y, 0))
    _plant_palms(site, shore)
    # Reeds grow in stands, each decided by a square of four columns by four.
    stands = site.pick(0, 1, "stand", site.dz >> 2, site.dx >> 2) == 0
    reeds = (shore == 0) & stands | (shore == 1) & stands & site.scatter(0.4, "reeds")
    site.painter.props(plants.REEDS, *_spots(site, reeds))
    tufts = (shore > 1) & (shore < _DRY + 2) & site.scatter(0.05, "tufts")
    site.painter.props(plants.TUFT, *_spots(site, tufts))


def _distances_from_shore(site: Site) -> Heights:
    """Negative in the pool, which is a round one in the middle and two bays."""
    shore: Heights = site.distances(0, 0) - site.pick(6, 8, "pool")
    turn = site.pick(0, 3, "turn")
    for bay, side in enumerate((-1, 1)):
        dx, dz = turned(side * site.pick(4, 7, "out", bay), site.pick(-4, 4, "aside", bay), turn)
        shore = np.minimum(shore, site.distances(dx, dz) - site.pick(4, 6, "bay", bay))
    return shore


def _spots(site: Site, chosen: NDArray[np.bool_]) -> tuple[Heights, Heights]:
    """The cell over the ground of each chosen column, and a turn for it."""
    rows, columns = np.nonzero(chosen)
    x, _, z = site.box.lo
    cells = np.column_stack([x + columns, site.ground[chosen] + 1, z + rows])
    return cells, site.pick(0, 3, "facing", rows, columns)


def _plant_palms(site: Site, shore: Heights) -> None:
    ring = (shore >= _PALMS_FROM) & (shore <= _PALMS_TO)
    cells, turns = _spots(site, ring & site.scatter(0.06, "palms"))
    order = np.argsort(site.draw("order", np.arange(len(cells))), kind="stable")
    reach = plants.CROWN_REACH
    planted: list[tuple[int, int]] = []
    for (x, y, z), turn in zip(cells[order].tolist(), turns[order].tolist(), strict=True):
        # Crowns that shared a cell would lose a frond.
        crowded = any(max(abs(x - px), abs(z - pz)) <= 2 * reach for px, pz in planted)
        if crowded or len(planted) == _MOST_PALMS:
            continue
        planted.append((x, z))
        height = site.pick(min(plants.TRUNKS), max(plants.TRUNKS), "height", x, z)
        dx, dz = turned(reach, reach, turn)
        site.painter.prop(plants.TRUNKS[height], (x, y, z), turn)
        site.painter.props(plants.CROWN, (x - dx, y + height - 1, z - dz), turn)
