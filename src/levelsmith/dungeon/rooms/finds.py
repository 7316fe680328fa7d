"""Which creatures and loot a room has. Both rise along the quest, and follow its purpose."""

from collections.abc import Collection, Mapping

from levelsmith.core.randomness import CERTAIN, below, mix
from levelsmith.dungeon.flows.definition import Holding, Purpose
from levelsmith.dungeon.rooms.room import Room
from levelsmith.themes.finds import Find, Loot

# How many a plain room of 11 by 11 has on average, at the start of the quest and at its end.
_CREATURES, _LOOT = (0.5, 2.5), (0.2, 0.6)
_PLAIN_AREA = 11 * 11
_CREATURES_BY_PURPOSE: dict[Purpose, float] = {"rest": 0, "hub": 0.5, "treasure": 0.5, "danger": 2}
_MORE_LOOT_BY_PURPOSE: dict[Purpose, float] = {"treasure": 2, "boss": 1, "danger": 0.5}
_MOST_OF_EITHER = 64


def creatures_of(room: Room, creatures: Mapping[str, Find], amount: float, key: int) -> list[str]:
    """The start is safe, and so is a room for resting in."""
    if room.is_start:
        return []
    _, depth, width = room.space.shape
    # A room of four times the area has two and a half times as many.
    size = (1 + depth * width / _PLAIN_AREA) / 2
    mean = _along(_CREATURES, room.progress) * size * _CREATURES_BY_PURPOSE.get(room.purpose, 1)
    return _drawn(creatures, room.progress, mean * room.design.kind.creatures * amount, key)


def loot_of(room: Room, loot: Mapping[str, Loot], amount: float, key: int) -> list[Holding]:
    mean = _along(_LOOT, room.progress) * room.design.kind.loot
    mean += _MORE_LOOT_BY_PURPOSE.get(room.purpose, 0) * bool(room.design.kind.loot)
    # The climb to a gallery is worth making.
    mean += (room.design.feature == "gallery") * bool(room.design.kind.loot)
    return [
        Holding(item, round(_along(loot[item].count, room.progress)), loot[item].source)
        for item in _drawn(loot, room.progress, mean * amount, key)
    ]


def free_loot(loot: Mapping[str, Loot], rooms: Collection[Room]) -> dict[str, Loot]:
    """The loot that is not also an item of the flow, which could open a gate too early."""
    held = {holding.item for room in rooms for holding in room.holds}
    return {item: each for item, each in loot.items() if item not in held}


def _along(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def _drawn(finds: Mapping[str, Find], progress: float, mean: float, key: int) -> list[str]:
    count = min(int(mean + key % CERTAIN / CERTAIN), _MOST_OF_EITHER)
    if not count:
        return []
    lots = [
        name
        for name, find in finds.items()
        if find.depth[0] <= progress <= find.depth[1]
        for _ in range(find.weight)
    ]
    return [lots[below(mix(key, number), len(lots))] for number in range(count)] if lots else []
