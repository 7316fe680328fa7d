"""The graph of a tomb's places and the route through it, as the walker finds them."""

import itertools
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
    start, door = entrances[0].position, next(iter(tomb.marked(_DOOR)), None)
    moves = Walk(region, start, opened=[_DOOR]).moves()
    numbered = [(place, moves.number(place.position)) for place in tomb.places]
    places = [place for place, number in numbered if number is not None]
    numbers = [number for _, number in numbered if number is not None]
    goals = [place.position for kind in _GOALS for place in places if place.kind == kind]
    route = moves.path(start, goals[0]) if goals else []
    return PlaceGraph(places, _links(moves, numbers, _doorway(moves, door)), door, route)


def _doorway(moves: Moves, door: Marker | None) -> set[int]:
    """The numbers of the cells that the door fills while it is shut."""
    cells = itertools.product(*map(range, door.lo, door.hi)) if door else ()
    return {number for x, y, z in cells if (number := moves.number((x, y, z))) is not None}


def _links(moves: Moves, places: list[int], doorway: set[int]) -> list[Link]:
    """Each place has the ground that is nearest to it there and back. Where two meet, they link."""
    if not places:
        return []
    both_ways = moves.tree(places, reversible=True)
    outward = moves.grown(both_ways)
    starts, ends = moves.crossings(outward.source, both_ways.source)
    ones, others = outward.source[starts], both_ways.source[ends]
    lengths = outward.distance[starts] + 1 + both_ways.distance[ends]
    meetings = np.flatnonzero((ones != UNREACHED) & (others != UNREACHED))
    meetings = meetings[np.argsort(lengths[meetings], kind="stable")]
    pairs = ones[meetings].astype(np.int64) * len(places) + others[meetings]
    shortest = meetings[np.unique(pairs, return_index=True)[1]]
    beside_door, links = set(outward.source[list(doorway)].tolist()), {}
    for one, other, length, start, end in (
        np.column_stack([ones, others, lengths, starts, ends])[shortest]
    ).tolist():
        near = one in beside_door or other in beside_door
        through = near and not doorway.isdisjoint(outward.trail(start) + both_ways.trail(end))
        links[one, other] = Link(one, other, length, through)
    # Places that share a cell share its ground too.
    for place, holder in enumerate(both_ways.source[places].tolist()):
        if holder != place:
            links[place, holder] = Link(place, holder, 0, through_door=False)
            links[holder, place] = Link(holder, place, 0, through_door=False)
    return sorted(links.values())
