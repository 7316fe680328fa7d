"""Cutting a large flow into panels that can each be read, and laid out in little time."""

import collections
from collections.abc import Mapping
from typing import Any, NamedTuple

Table = Mapping[str, Any]

# A room weighs as much as it has links, which is between two and three in most flows.
_MOST_WEIGHT_UNCUT = 200
_LEAST_WEIGHT, _MOST_WEIGHT = 75, 130


class Panel(NamedTuple):
    rooms: list[Table]
    """The one nearest the start comes first."""
    links: list[Table]
    """Those with at least one end among its rooms."""


def panels_of(flow: Table) -> list[Panel]:
    """The rooms of each panel are joined, and the start is in the first."""
    came_from = _walk_from_start(flow)
    heads = _heads(flow, came_from)
    rooms = {room["name"]: room for room in flow["rooms"]}
    panels: list[Panel] = []
    number_of: dict[str, int] = {}
    for name, before in came_from.items():
        if name in heads:
            panels.append(Panel([], []))
        number_of[name] = len(panels) - 1 if name in heads else number_of[before]
        panels[number_of[name]].rooms.append(rooms[name])
    for link in flow["links"]:
        for number in {number_of[link["from"]], number_of[link["to"]]}:
            panels[number].links.append(link)
    return panels


def _heads(flow: Table, came_from: Mapping[str, str]) -> set[str]:
    """The first room of each panel. Rooms gather from the far ends until they weigh enough."""
    weights = collections.Counter(link[end] for link in flow["links"] for end in ("from", "to"))
    heads = {flow["start"]}
    if weights.total() > _MOST_WEIGHT_UNCUT:
        for name, before in reversed(list(came_from.items())):
            if weights[name] >= _LEAST_WEIGHT or weights[name] + weights[before] > _MOST_WEIGHT:
                heads.add(name)
            else:
                weights[before] += weights[name]
    return heads


def _walk_from_start(flow: Table) -> dict[str, str]:
    """Each room, nearest first, with the one before it."""
    neighbours = collections.defaultdict(list)
    for link in flow["links"]:
        neighbours[link["from"]].append(link["to"])
        neighbours[link["to"]].append(link["from"])
    came_from, queue = {flow["start"]: flow["start"]}, [flow["start"]]
    for name in queue:
        for neighbour in neighbours[name]:
            if neighbour not in came_from:
                came_from[neighbour] = name
                queue.append(neighbour)
    return came_from
