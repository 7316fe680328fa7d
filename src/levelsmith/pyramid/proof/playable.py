"""Playable: one can walk in from the desert, reach every place, pay the door, and get out."""

from collections.abc import Iterator

from levelsmith.pyramid.plan import SEAL_DEPTHS
from levelsmith.pyramid.proof.tomb import Tomb, name_of
from levelsmith.pyramid.proof.verdict import Failure
from levelsmith.voxel.box import FACINGS, Cell
from levelsmith.voxel.walk import Walk

_DOOR = "vault_door"
_GOLD_PER_PRICE = 2


def walk_failures(tomb: Tomb) -> Iterator[Failure]:
    entrances = tomb.marked("entrance")
    if not entrances:
        yield Failure("entrance", "the tomb", tomb.planned_box("opening").lo, "it has no entrance")
        return
    start = entrances[0].position
    unreached = []
    for failure in _with_the_door_open(tomb, start):
        unreached.append(failure.cell)
        yield failure
    if tomb.marked(_DOOR):
        yield from (each for each in _with_the_door_shut(tomb, start) if each.cell not in unreached)


def _with_the_door_open(tomb: Tomb, start: Cell) -> Iterator[Failure]:
    walk = Walk(tomb.region, start, opened=[_DOOR])
    (x0, _, z0), (x1, _, z1) = tomb.bounds
    x, _, z = walk.cells(returning=True).T
    if not ((x < x0) | (x >= x1) | (z < z0) | (z >= z1)).any():
        yield Failure("entrance", "the entrance", start, "no walk joins it to the desert")
    for place in tomb.places:
        if not walk.reaches(place.position):
            problem = "it cannot be reached from the entrance"
            yield Failure("unreached", name_of(place), place.position, problem)
    stranded = walk.cells(returning=False)
    trapped = stranded[tomb.depths(stranded) >= SEAL_DEPTHS.start]
    yield from tomb.failures_at(trapped, "trap", "there is no way back to the entrance")


def _with_the_door_shut(tomb: Tomb, start: Cell) -> Iterator[Failure]:
    walk = Walk(tomb.region, start)
    for place in tomb.places:
        if place.kind == "vault" and walk.reaches(place.position):
            problem = "it can be reached without opening the door"
            yield Failure("door", name_of(place), place.position, problem)
        elif place.kind != "vault" and not walk.reaches(place.position):
            problem = "it cannot be reached while the door is shut"
            yield Failure("unreached", name_of(place), place.position, problem)
    door = tomb.marked(_DOOR)[0]
    needed, found = _GOLD_PER_PRICE * door.price, 0
    for x, y, z in tomb.cells_of(lambda material: material.name == "gold").tolist():
        # It lies beside the walker's feet or head.
        found += any(walk.reaches((x + dx, y - up, z + dz)) for dx, dz in FACINGS for up in (0, 1))
        if found == needed:
            return
    problem = f"its price is {door.price}, so {needed} gold should be in reach, but {found} is"
    yield Failure("gold", name_of(door), door.position, problem)
