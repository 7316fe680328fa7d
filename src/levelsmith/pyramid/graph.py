"""The graph of a tomb's places and the route through it, as the walker finds them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.pyramid.proof.tomb import Tomb
from levelsmith.voxel.box import Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.paths import UNREACHED, Moves
from levelsmith.voxel.region import Region
from levelsmith.voxel.walk import Walk

_DOOR = "vault_door"
# The route leads to the first of these that the tomb has.
_GOALS = ("vault", "burial_chamber")


class Link(NamedTuple):
    """A walk of `length` moves from one place to a neighbouring one. A drop has no link back."""

    start: int
    end: int
    length: int
    through_door: bool


@dataclass(frozen=True)
class PlaceGraph:
    places: list[Marker]
    """Those that can be reached. Links name them by index."""
    links: list[Link]
    door: Marker | None
    route: list[Cell]
    """A shortest walk from the entrance to the vault, or to the burial chamber if there is none."""

    def as_json(self) -> dict[str, Any]:
        """In a shape that Unity's JsonUtility reads: fixed keys, and no array in an array."""
        doors = [self.door] if self.door else []
        return {
            "places": [
                {
                    "kind": place.kind,
                    "position": list(place.position),
                    "floor": place.data.get("floor", -1),
                    "room_kind": place.data.get("room_kind", ""),
                }
                for place in self.places
            ],
            "links": [link._asdict() for link in self.links],
            "doors": [{"price": d.price, "lo": list(d.lo), "hi": list(d.hi)} for d in doors],
            "route": [{"x": x, "y": y, "z": z} for x, y, z in self.route],
        }


def place_graph(region: Region) -> PlaceGraph:
    """The graph of a region that holds a whole tomb."""
    tomb = Tomb(region)
    entrances = tomb.marked("entrance")
    if not entrances:
        raise InputError("this tomb has no entrance to walk from")
    start = entrances[0].position
    shut = Walk(region, start)
    locked = {place for place in tomb.places if not shut.reaches(place.position)}
    del shut
    walk = Walk(region, start, opened=[_DOOR])
    places = [place for place in tomb.places if walk.reaches(place.position)]
    moves = walk.moves()
    del walk
    links = [
        Link(one, other, length, (places[one] in locked) != (places[other] in locked))
        for one, other, length in _neighbours(moves, [place.position for place in places])
    ]
    goals = [place.position for kind in _GOALS for place in places if place.kind == kind]
    route = moves.path(start, goals[0]) if goals else []
    return PlaceGraph(places, links, next(iter(tomb.marked(_DOOR)), None), route)


def _neighbours(moves: Moves, cells: list[Cell]) -> list[tuple[int, int, int]]:
    """Each place has the ground that is nearest to it there and back. Where two meet, they link."""
    if not cells:
        return []
    both_ways = moves.reversible().tree(cells)
    outward = moves.grown(both_ways)
    one, other = outward.source[moves.starts], both_ways.source[moves.ends]
    lengths = outward.distance[moves.starts] + 1 + both_ways.distance[moves.ends]
    meet = (one != other) & (one != UNREACHED) & (other != UNREACHED)
    shortest: dict[tuple[int, int], int] = {}
    for length, *pair in sorted(np.column_stack([lengths, one, other])[meet].tolist()):
        shortest.setdefault((pair[0], pair[1]), length)
    # Places that share a cell share its ground too.
    for number, cell in enumerate(cells):
        if (holder := int(both_ways.source[moves.number(cell)])) != number:
            shortest[number, holder] = shortest[holder, number] = 0
    return sorted((*pair, length) for pair, length in shortest.items())
