"""Playable: one can walk in from the desert, get to every place, and always get out again."""

from collections.abc import Iterator

from levelsmith.pyramid.plan import SEAL_DEPTHS
from levelsmith.pyramid.proof.tomb import Tomb, name_of
from levelsmith.pyramid.proof.verdict import Failure
from levelsmith.voxel.walk import Walk


def walk_failures(tomb: Tomb) -> Iterator[Failure]:
    entrances = tomb.marked("entrance")
    if not entrances:
        yield Failure("entrance", "the tomb", tomb.planned_box("opening").lo, "it has no entrance")
        return
    start = entrances[0].position
    walk = Walk(tomb.region, start)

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
