"""Sound: the shell is closed, fluids are held, and nothing floats or is stuck in a wall."""

from collections.abc import Iterator

import numpy as np

from levelsmith.pyramid.plan import SEAL_DEPTHS
from levelsmith.pyramid.proof.tomb import Tomb
from levelsmith.pyramid.proof.verdict import Failure
from levelsmith.voxel.box import FACINGS, Box

_HERE, _BELOW = (0, 0, 0), (0, -1, 0)
_SIDES = [(dx, 0, dz) for dx, dz in FACINGS]


def shell_failures(tomb: Tomb) -> Iterator[Failure]:
    """One unbroken skin of whole stone, under what weathering takes, leaves air no other way in."""
    region, opening = tomb.region, tomb.planned_box("opening")
    holes = []
    for box in _skin(tomb):
        firm = region.palette.firm[region.voxels[box.slices(region.origin)]]
        if not firm.all():
            cells = np.argwhere(firm == 0)[:, [2, 0, 1]] + box.lo
            holes += [cell for cell in cells.tolist() if not opening.holds(cell)]
    yield from tomb.failures_at(np.array(holes), "shell", "there is a hole in the shell")


def _skin(tomb: Tomb) -> Iterator[Box]:
    x, z = tomb.plan["center"]
    bottom = tomb.plan["foundation_y"]
    for y in range(bottom, tomb.plan["apex_y"] - SEAL_DEPTHS.start + 1):
        half = tomb.half_at(y) - SEAL_DEPTHS.start
        x0, x1, z0, z1 = x - half, x + half + 1, z - half, z + half + 1
        if y == bottom:
            yield Box((x0, y, z0), (x1, y + 1, z1))
        yield Box((x0, y, z0), (x1, y + 1, z0 + 1))
        yield Box((x0, y, z1 - 1), (x1, y + 1, z1))
        yield Box((x0, y, z0), (x0 + 1, y + 1, z1))
        yield Box((x1 - 1, y, z0), (x1, y + 1, z1))


def fluid_failures(tomb: Tomb) -> Iterator[Failure]:
    """No water or lava has anything open beside or below it."""
    palette = tomb.region.palette
    cells = tomb.cells_of(lambda material: material.kind in ("water", "lava"))
    is_open = palette.table(lambda material: material.kind in ("air", "passable"))
    spills = tomb.look_up(is_open, cells, [*_SIDES, _BELOW]).any(axis=0)
    yield from tomb.failures_at(
        cells[spills], "fluid", "water or lava stands with nothing to hold it"
    )


def anchor_failures(tomb: Tomb) -> Iterator[Failure]:
    """Torches hang on walls, braziers and spawns stand on firm floors, and spawns have room."""
    firm = tomb.region.palette.firm
    is_open = tomb.region.palette.table(lambda material: material.kind in ("air", "passable"))
    torches, braziers, spawns = map(tomb.positions, ("torch", "brazier", "spawn"))
    facings = np.array(
        [
            (dx, 0, dz)
            for dx, dz in (torch.data.get("facing", (0, 0)) for torch in tomb.marked("torch"))
        ]
    )
    walled = tomb.look_up(firm, torches - facings.astype(np.int64).reshape(-1, 3), [_HERE])[0]
    hung = walled & tomb.look_up(is_open, torches, [_HERE])[0]
    yield from tomb.failures_at(
        torches[~hung], "torch", "a torch does not hang in the open on a wall"
    )
    for kind, cells in (("brazier", braziers), ("spawn", spawns)):
        floored = tomb.look_up(firm, cells, [_BELOW])[0]
        yield from tomb.failures_at(cells[~floored], kind, f"a {kind} has no firm floor")
    body = [(dx, dy, dz) for dx, _, dz in (_HERE, *_SIDES) for dy in (0, 1)]
    roomy = tomb.look_up(is_open, spawns, body).all(axis=0)
    yield from tomb.failures_at(spawns[~roomy], "spawn", "a spawn has no elbow room")
