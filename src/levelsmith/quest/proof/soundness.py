"""Soundness: fluids are held, and nothing floats or is stuck in a wall."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest.places import places_among, whereabouts
from levelsmith.quest.proof.verdict import Failure
from levelsmith.voxel.box import FACINGS
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Material
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning import Cells, cells_of, holds_at

_HERE, _BELOW = (0, 0, 0), (0, -1, 0)
_SIDES = [(dx, 0, dz) for dx, dz in FACINGS]
# One fault can spoil thousands of cells, so only one is reported in each cube of this side.
_SAME_FAULT_WITHIN = 16
_MOST_REPORTS = 20


def fluids_are_held(region: Region) -> Iterator[Failure]:
    """No water or lava has anything open beside or below it."""
    cells = cells_of(region, lambda material: material.kind in ("water", "lava"))
    spills = holds_at(region, _is_open, cells, [*_SIDES, _BELOW]).any(axis=0)
    problem = "water or lava stands with nothing to hold it"
    yield from failures_at(region, cells[spills], "fluid", problem)


def torches_hang_on_walls(region: Region) -> Iterator[Failure]:
    torches = _marked(region, "torch")
    cells = _positions(torches)
    facings = np.array([torch.data.get("facing", (0, 0)) for torch in torches], np.int64)
    walls = cells.copy()
    walls[:, [0, 2]] -= facings.reshape(-1, 2)
    has_wall = holds_at(region, _is_firm, walls, [_HERE])[0]
    is_in_the_open = holds_at(region, _is_open, cells, [_HERE])[0]
    problem = "a torch does not hang in the open on a wall"
    yield from failures_at(region, cells[~(has_wall & is_in_the_open)], "torch", problem)


def braziers_and_spawns_have_room(region: Region) -> Iterator[Failure]:
    """Both stand on a firm floor, and a spawn is free on all four sides at its feet and head."""
    positions = {kind: _positions(_marked(region, kind)) for kind in ("brazier", "spawn")}
    for kind, cells in positions.items():
        has_floor = holds_at(region, _is_firm, cells, [_BELOW])[0]
        yield from failures_at(region, cells[~has_floor], kind, f"a {kind} has no firm floor")
    elbow_room = [(dx, dy, dz) for dx, _, dz in (_HERE, *_SIDES) for dy in (0, 1)]
    is_free = holds_at(region, _is_open, positions["spawn"], elbow_room).all(axis=0)
    yield from failures_at(
        region, positions["spawn"][~is_free], "spawn", "a spawn has no elbow room"
    )


SOUNDNESS = (fluids_are_held, torches_hang_on_walls, braziers_and_spawns_have_room)


def failures_at(region: Region, cells: Cells, rule: str, problem: str) -> list[Failure]:
    """A failure for the first cell in each neighbourhood, named by the nearest place."""
    if not len(cells):
        return []
    _, firsts = np.unique(cells // _SAME_FAULT_WITHIN, axis=0, return_index=True)
    chosen = [(x, y, z) for x, y, z in cells[np.sort(firsts)[:_MOST_REPORTS]].tolist()]
    places = places_among(region.markers)
    return [Failure(rule, whereabouts(cell, places), cell, problem) for cell in chosen]


def _is_open(material: Material) -> bool:
    return material.kind in ("air", "passable", "ladder")


def _is_firm(material: Material) -> bool:
    return material.firm


def _marked(region: Region, kind: str) -> list[Marker]:
    return [marker for marker in region.markers if marker.kind == kind]


def _positions(markers: Sequence[Marker]) -> NDArray[np.int64]:
    return np.array([marker.position for marker in markers], np.int64).reshape(-1, 3)
