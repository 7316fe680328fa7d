"""Small random levels of two floors, with gates, secrets, drops, ladders, water and lava."""

import random

import numpy as np

from levelsmith import quest
from levelsmith.quest import Body, Gate, Pickup, Quest
from tests.quest.levels import PALETTE, region_of
from tests.quest.slow_search import SlowSearch

_FEET = (2, 6)
_ITEMS = "abc"


def random_level(seed):
    """Rooms of one cell stand on a grid, and between two there is a wall, an opening or a gate."""
    draw = random.Random(seed)
    columns, rows = draw.randint(2, 4), draw.randint(1, 3)
    value = PALETTE.value
    voxels = np.full((10, 2 * rows + 1, 2 * columns + 1), value("stone"), np.uint8)
    rooms = [(2 * i + 1, y, 2 * j + 1) for y in _FEET for i in range(columns) for j in range(rows)]
    items = _ITEMS[: draw.randint(1, 3)]
    gates = []
    for x, y, z in rooms:
        voxels[y : y + 3, z, x] = 0
        for between_x, between_z in ((x + 1, z), (x, z + 1)):
            if (2 * between_x - x, y, 2 * between_z - z) not in rooms:
                continue
            kind = draw.choices(["wall", "open", "step", "lava", "gate"], [2, 8, 1, 0.3, 4])[0]
            doorway = voxels[y - 1 : y + 3, between_z, between_x]
            if kind == "gate" and len(gates) < 6:
                bottom, top = draw.choice([(0, 2), (0, 2), (0, 3), (1, 3)])
                doorway[1 + bottom : 1 + top] = value("door")
                lo, hi = (between_x, y + bottom, between_z), (between_x + 1, y + top, between_z + 1)
                needs = draw.choices([draw.choice(items), ""], [6, 1])[0]
                count, consumes = draw.choice([1, 1, 1, 1, 2]), bool(needs) and draw.random() < 0.5
                gates.append(Gate(lo=lo, hi=hi, needs=needs, count=count, consumes=consumes))
            elif kind != "wall":
                doorway[2 if kind == "step" else 1 :] = 0
                doorway[0] = value("lava" if kind == "lava" else "stone")
    standing = list(rooms)
    lower = [room for room in rooms if room[1] == _FEET[0]]
    for x, y, z in draw.sample(lower, draw.randint(1, min(3, len(lower) - 1))):
        shaft = draw.choice(["drop", "drop", "cover", "ladder", "ladder", "water"])
        voxels[y : _FEET[1], z, x] = value(shaft) if shaft in ("ladder", "water") else 0
        if shaft == "cover":
            voxels[_FEET[1] - 1, z, x] = value("cover")
        standing.remove((x, _FEET[1], z))
    pickups = [
        Pickup(
            position=draw.choice(standing), item=draw.choice(items), count=draw.choice([1, 1, 2])
        )
        for _ in range(draw.randint(1, 5))
    ]
    body = draw.choices([Body(), Body(1, 1), Body(2, 2), Body(2, 0), Body(fall=3)], [8, 1, 1, 1, 1])
    start = draw.choice([room for room in standing if room[1] == _FEET[1]])
    goal = draw.choice(standing)
    if draw.random() < 0.25:
        _raise_fences(draw, voxels, rooms)
    return region_of(voxels), Quest(start, goal, tuple(gates), tuple(pickups), body=body[0])


def _raise_fences(draw, voxels, rooms):
    """Some of the steps between rooms, and of the doors, become fences."""
    for x, y, z in rooms:
        for doorway in (voxels[y : y + 3, z, x + 1], voxels[y : y + 3, z + 1, x]):
            if doorway.any() and draw.random() < 0.7:
                doorway[doorway != 0] = PALETTE.value("fence")


def compared(seed):
    """Assert that the proof and the slow search agree on a level, and say what they found."""
    region, promised = random_level(seed)
    failures = quest.check(region, promised).failures
    rules = {failure.rule for failure in failures}
    if "gate" in rules:
        return "a gate is no doorway"
    slow = SlowSearch(region, promised)
    answer = slow.answer()
    assert ("unwinnable" not in rules, "trap" in rules) == answer[:2], seed
    unreached = {failure.cell for failure in failures if failure.rule == "unreached"}
    assert unreached == {p.position for p in promised.pickups if p.id in answer.unreached}, seed
    for failure in failures:
        if failure.rule == "trap":
            assert slow.is_lost(slow.replayed(failure.play)), seed
    if answer.can_be_won:
        slow.replayed(quest.winning_play(quest.Survey(region, promised)))
        assert quest.route(quest.Survey(region, promised))[-1] == promised.goal, seed
    if not answer.can_be_won:
        return "unwinnable"
    return "can be lost" if answer.can_be_lost else "incomplete" if answer.unreached else "playable"
