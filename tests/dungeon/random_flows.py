"""Seeded random sound flows, far wilder than drawn ones, for testing whatever builds them."""

import dataclasses
import itertools

from levelsmith import InputError
from levelsmith.core.randomness import below, decision_key, seed_key
from levelsmith.dungeon.flows import Flow, FlowRoom, Holding, Link
from levelsmith.dungeon.flows.proof import prove
from levelsmith.dungeon.settings import MOST_LINKS_AT_A_ROOM

SOURCES = ("chest", "pedestal", "lever", "boss", "chest", "pedestal", "lever", "puzzle")
PURPOSES = ("", "", "", "", "", "hub", "rest", "boss", "treasure", "danger")


class Dice:
    def __init__(self, seed):
        self._key, self._throws = seed_key(str(seed)), itertools.count()

    def below(self, count):
        return below(decision_key(self._key, "random flow", next(self._throws)), count)

    def one_in(self, count):
        return self.below(count) == 0

    def one_of(self, options):
        return options[self.below(len(options))]


def random_flow(seed):
    """A sound flow of 2 to 60 rooms. Each change to a plain graph is kept if the proof allows."""
    dice = Dice(seed)
    flow = plain_flow(dice)
    for _ in range(dice.below(2 + min(len(flow.links), 24))):
        changed = with_a_change(dice, flow)
        if is_sound(changed):
            flow = changed
    return flow


def is_sound(flow):
    try:
        prove(flow)
    except InputError:
        return False
    return True


def plain_flow(dice, most_rooms=60):
    """Rooms that are all joined by open links, around a core that may not be planar."""
    count = 2 + dice.below(dice.one_of([6, 20, 20, most_rooms - 1]) % most_rooms)
    pairs = dice.one_of(CORES)[:] if most_rooms > 12 else []
    joined = 1 + max(itertools.chain([0], *pairs))
    count = max(count, joined)

    def has_space(room):
        return sum(room in pair for pair in pairs) < MOST_LINKS_AT_A_ROOM

    reach = dice.one_of([2, 5, count])
    for room in range(joined, count):
        pairs.append((dice.one_of([n for n in range(room) if has_space(n)][-reach:]), room))
    for _ in range(dice.below(1 + count // dice.one_of([1, 3, 6]))):
        first, second = dice.below(count), dice.below(count)
        if first != second and has_space(first) and has_space(second):
            pairs.append((first, second))
    floors, floors_given = 1 + dice.below(5), dice.one_of([0, 0, 0, 1, 3])
    rooms = [
        FlowRoom(
            f"r{number}",
            floor=dice.below(floors) if floors_given and dice.one_in(floors_given) else None,
            size=random_size(dice) if dice.one_in(12) else None,
            purpose=dice.one_of(PURPOSES),
        )
        for number in range(count)
    ]
    links = [Link(*(f"r{n}" for n in (pair[::-1] if dice.one_in(3) else pair))) for pair in pairs]
    return Flow(f"r{dice.below(min(3, count - 1))}", f"r{count - 1}", tuple(rooms), tuple(links))


def random_size(dice):
    longest = 63 if dice.one_in(8) else 19
    return 1 + dice.below(longest), 1 + dice.below(longest)


def with_a_change(dice, flow):
    """One link gets any mix of a lock, a drop and a secret. The flow may no longer be sound."""
    rooms, links, number = list(flow.rooms), list(flow.links), dice.below(len(flow.links))
    link = Link(*dataclasses.astuple(links[number])[:2])
    link = dataclasses.replace(link, one_way=dice.one_in(3), secret=dice.one_in(4))
    if dice.one_in(2):
        consumes, count = dice.one_in(3), dice.one_of([1, 1, 1, 2])
        item = "small_key" if consumes else f"key_{number}"
        link = dataclasses.replace(link, needs=item, count=count, consumes=consumes)
        for _ in range(count):
            place = flow.numbers[link.from_] if dice.one_in(3) else dice.below(len(rooms))
            holds = (*rooms[place].holds, Holding(item, source=dice.one_of(SOURCES)))
            if len(holds) > 6:
                return flow
            rooms[place] = dataclasses.replace(rooms[place], holds=holds)
    links[number] = link
    return dataclasses.replace(flow, rooms=tuple(rooms), links=tuple(links))


K5 = list(itertools.combinations(range(5), 2))
K33 = list(itertools.product(range(3), range(3, 6)))
HUB_OF_TWELVE = [(0, room) for room in range(1, 13)]
WHEEL = HUB_OF_TWELVE + [(room, room % 12 + 1) for room in range(1, 13)]
CORES = [[], [], [], [], [], K5, K33, HUB_OF_TWELVE, HUB_OF_TWELVE, WHEEL]
