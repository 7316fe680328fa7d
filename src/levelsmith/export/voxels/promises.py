"""The gates and pickups that a region holds, and what files say of each."""

import dataclasses
from typing import Any

from levelsmith.quest import Gate, Pickup, quest_of
from levelsmith.quest.looks import item_color
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.region import Region


def gates_in(region: Region) -> list[Gate]:
    """Those that lie in the region, wholly or in part."""
    quest = quest_of(region)
    gates = quest.gates if quest else _marked_doors(region)
    return [gate for gate in gates if region.box.meets(gate.box)]


def pickups_in(region: Region) -> list[Pickup]:
    quest = quest_of(region)
    return [each for each in quest.pickups if region.box.holds(each.position)] if quest else []


def described(promise: Gate | Pickup, palette: Palette) -> dict[str, Any]:
    """Every field of a gate or a pickup, and the colour of its item. A secret's colour is empty."""
    item = promise.needs if isinstance(promise, Gate) else promise.item
    return {**dataclasses.asdict(promise), "color": item_color(palette, item) if item else ""}


def _marked_doors(region: Region) -> list[Gate]:
    """A part of a world comes without a quest, but a marker may give a door's box and price."""
    doors = []
    for marker in region.markers:
        match marker.data:
            case {"price": int(price), "lo": [x0, y0, z0], "hi": [x1, y1, z1]} if price > 0:
                lo, hi = (x0, y0, z0), (x1, y1, z1)
                doors.append(
                    Gate(id=marker.kind, lo=lo, hi=hi, needs="gold", count=price, consumes=True)
                )
    return doors
