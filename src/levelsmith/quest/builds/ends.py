"""The start and the goal in a build: one chosen for its maker, and theirs set right."""

import dataclasses

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.quest.builds.site import Site
from levelsmith.quest.definition import Quest
from levelsmith.voxel.box import Cell, Cells
from levelsmith.voxel.walking.floors import indices_of, largest_patches
from levelsmith.voxel.walking.walk import Walk

# Eaves and porches are under a roof too, so a way in must lead to more than this share of it.
_LEAST_SHARE_ENTERED = 0.25
_SUGGESTED = 3


def chosen_start(site: Site) -> tuple[Cell, str]:
    """A start, and where it lies in words: outside if that leads in, and else the largest room."""
    if (outside := site.outside) is not None and _leads_in(site, outside):
        return outside, "outside"
    for floor, kind in ((site.indoor_floor, "floor under a roof"), (site.floor, "floor")):
        if len(floor):
            reason = "" if outside is None else ", since no way leads in from outside"
            return middle_of(largest_patches(floor, 1)[0]), f"on its largest {kind}{reason}"
    raise InputError(f"a body {site.body.height} cells tall can stand nowhere in this build")


def _leads_in(site: Site, outside: Cell) -> bool:
    walk = Walk(site.region, outside, **dataclasses.asdict(site.body))
    if not len(site.indoor_floor):
        return bool(site.are_within(walk.cells()).any())
    entered = site.are_among(site.indoor_floor, walk.moves().indices)
    return bool(entered.mean() > _LEAST_SHARE_ENTERED)


def middle_of(cells: Cells) -> Cell:
    """The one of the cells that is nearest to their centre."""
    return _nearest(cells, cells.mean(axis=0).tolist(), 1)[0]


def check_cells_of(quest: Quest, site: Site) -> None:
    """Refuse a start, goal or pickup where no body stands, naming cells nearby where one does.

    It is easy to give the block under one's feet, a chest itself, or the coordinates of a world.
    """
    cells = {"the start": quest.start, "the goal": quest.goal}
    cells |= {
        f"the {each.item} ({each.id})": each.position
        for each in quest.pickups
        if each.source != "vein"
    }
    if landing_of(site, quest.start):
        del cells["the start"]
    box, floor = site.region.box, site.standing
    standing = indices_of(box, floor)
    for subject, cell in cells.items():
        if not box.holds(cell):
            problem = "is outside the build, whose cells count from its own corner"
        elif indices_of(box, np.array([cell]))[0] not in standing:
            problem = f"is no cell to stand in: {_why_not(site, cell)}"
        else:
            continue
        # A gate's own cells can be stood in once it is open.
        if not any(gate.box.holds(cell) for gate in quest.gates):
            nearest = ", ".join(map(str, _nearest(floor, list(cell), _SUGGESTED)))
            advice = f"; the nearest where a body can stand are {nearest}" if nearest else ""
            raise InputError(f"{subject} at {cell} {problem}{advice}")


def landing_of(site: Site, start: Cell) -> Cell | None:
    """Where a player comes to stand, who may start in the air. None if they never do."""
    if not site.region.box.holds(start):
        return None
    moves = Walk(site.region, start, **dataclasses.asdict(site.body)).moves()
    return moves.cells([0])[0] if len(moves.indices) else None


def _why_not(site: Site, cell: Cell) -> str:
    x, y, z = cell
    for above in range(min(site.body.height, site.region.box.hi[1] - y)):
        material = site.region.material((x, y + above, z))
        if material.kind in ("solid", "lava"):
            if not site.build.box.holds((x, y + above, z)):
                return "it is in the ground"
            return f"{material.name} {'leaves no headroom' if above else 'fills it'}"
    return "it has no floor"


def _nearest(cells: Cells, point: list[float], count: int) -> list[Cell]:
    distances = np.square(cells - np.array(point, float)).sum(axis=1)
    return [(x, y, z) for x, y, z in cells[np.argsort(distances, kind="stable")[:count]].tolist()]
