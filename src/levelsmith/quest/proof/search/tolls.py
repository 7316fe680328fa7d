"""Tolls: the deeds that a player has certainly done on coming somewhere, by whatever play."""

import collections
import functools
import operator

from levelsmith.quest.proof.search.deeds import Deeds, DeedSet
from levelsmith.quest.proof.zone_map import Passage
from levelsmith.voxel.promises import Gate, Pickup

# The toll of a place that no play comes to.
EVERY_DEED: DeedSet = -1


def tolls_of(deeds: Deeds) -> list[DeedSet]:
    """For each passage, what is done by the time that it is taken."""
    lying: dict[str, list[tuple[int, Pickup]]] = collections.defaultdict(list)
    for zone, pickups in deeds.pickups_in.items():
        for pickup in pickups:
            lying[pickup.item].append((zone, pickup))

    @functools.cache
    def indispensable(item: str, count: int) -> list[tuple[int, Pickup]]:
        spare = sum(pickup.count for _, pickup in lying[item]) - count
        return [(zone, pickup) for zone, pickup in lying[item] if pickup.count > spare]

    def errands(passage: Passage) -> tuple[DeedSet, list[int]]:
        """The deeds that it asks for itself, and the zones that one must have been to for them."""
        keys = [each for gate in passage.locks for each in indispensable(gate.needs, gate.count)]
        asked: list[Gate | Pickup] = [*passage.gates, *(pickup for _, pickup in keys)]
        return deeds.set_of(asked), [passage.start, *(zone for zone, _ in keys)]

    asks = [errands(passage) for passage in deeds.passages]
    waiting_on = collections.defaultdict(list)
    for number, (_, visits) in enumerate(asks):
        for zone in visits:
            waiting_on[zone].append(number)
    tolls = [EVERY_DEED] * len(asks)
    at_zone: dict[int, DeedSet] = collections.defaultdict(lambda: EVERY_DEED)
    at_zone[deeds.zones.start] = 0
    lowered = [deeds.zones.start]
    for zone in lowered:
        for number in waiting_on[zone]:
            asked, visits = asks[number]
            tolls[number] = functools.reduce(operator.or_, (at_zone[z] for z in visits), asked)
            end = deeds.passages[number].end
            if at_zone[end] & ~tolls[number]:
                at_zone[end] &= tolls[number]
                lowered.append(end)
    return tolls
