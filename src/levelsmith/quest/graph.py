"""The graph of a level's places and the route through it, as the walker finds them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.routes import route
from levelsmith.voxel.box import Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.moves import UNREACHED, Moves


class Link(NamedTuple):
    """A walk of `length` moves from one place to a neighbouring one. A drop has no link back."""

    start: int
    end: int
    length: int
    through_door: bool
    """Whether that walk passes a gate that needs an item."""


@dataclass(frozen=True)
class PlaceGraph:
    places: list[Marker]
    """Those that can be reached. Links name them by index."""
    links: list[Link]
    door: Marker | None
    """The place before a door that has a `price`, if there is one."""
    route: list[Cell]
    """A walk from the start to the goal, by way of the keys that it needs."""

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


def place_graph(level: Region | Survey) -> PlaceGraph:
    """The graph of a region that holds a whole level, with its locks open and its secrets shut."""
    survey = level if isinstance(level, Survey) else Survey(level)
    places, links = linked_places(survey, secrets_shut(survey))
    door = next((place for place in survey.places if {"price", "lo", "hi"} <= {*place.data}), None)
    return PlaceGraph(places, links, door, route(survey))


def secrets_shut(survey: Survey) -> Moves:
    gates = survey.quest.gates
    return survey.moves.with_shut([number for number, gate in enumerate(gates) if gate.is_secret])


def linked_places(survey: Survey, moves: Moves) -> tuple[list[Marker], list[Link]]:
    """The places that these moves reach, and the links between them."""
    from_start = moves.tree([0] if len(moves.indices) else []).source
    numbered = [(place, moves.number(place.position)) for place in survey.places]
    reached = [(place, n) for place, n in numbered if n is not None and from_start[n] != UNREACHED]
    in_doorways = set(moves.ends[moves.through_gates[:, 1]].tolist())
    links = _links(moves, [number for _, number in reached], in_doorways)
    return [place for place, _ in reached], links


def _links(moves: Moves, places: list[int], in_doorways: Collection[int]) -> list[Link]:
    """Each place owns the ground nearest to it, there and back. Where two meet, they link."""
    if not places:
        return []
    owned = moves.tree(places, reversible=True)
    # Ground with no way back to any place, such as a ledge, goes to the place that leads to it.
    led_to = moves.grown(owned)
    starts, crossings = moves.crossings(led_to.source, owned.source)
    ends = moves.ends[crossings]
    from_places, to_places = led_to.source[starts], owned.source[ends]
    lengths = led_to.distance[starts] + 1 + owned.distance[ends]
    meetings = np.flatnonzero((from_places != UNREACHED) & (to_places != UNREACHED))
    shortest_first = meetings[np.argsort(lengths[meetings], kind="stable")]
    pairs = from_places[shortest_first].astype(np.int64) * len(places) + to_places[shortest_first]
    best_of_each_pair = shortest_first[np.unique(pairs, return_index=True)[1]]
    rows = np.column_stack([from_places, to_places, lengths, starts, ends])[best_of_each_pair]
    beside_a_door = set(led_to.source[list(in_doorways)].tolist())
    links = {}
    for one, other, length, start, end in rows.tolist():
        through_door = not beside_a_door.isdisjoint((one, other)) and any(
            cell in in_doorways for cell in led_to.trail(start) + owned.trail(end)
        )
        links[one, other] = Link(one, other, length, through_door)
    # Places that share a cell share its ground too.
    for place, owner in enumerate(owned.source[places].tolist()):
        if owner != place:
            links[place, owner] = Link(place, owner, 0, through_door=False)
            links[owner, place] = Link(owner, place, 0, through_door=False)
    return sorted(links.values())
