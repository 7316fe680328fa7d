"""Careless parties in Minecraft's rules: `python -m tests.export.voxels.minecraft.rules.sweep [N]`.

In each of N dungeons, two players go their own ways, spend keys on any door, drop, and die. They
must still win, in a world and in a turned structure.
"""

import random
import sys

from levelsmith import dungeon
from levelsmith.export.voxels.script import script_of
from levelsmith.quest.proof.survey import Survey
from tests.export.voxels.minecraft.rules.playing import has_won, structures_of, world_of
from tests.export.voxels.standing import cells_beside

_SETTINGS = {"rooms": 16, "locks": 4, "drops": 1, "cycles": 1, "loot": 0.3}
_SMALL_KEY = {"needs": "small_key", "consumes": True}
# A drawn flow seldom has a drop with no way back. Here a door above would waste the key below.
_PITFALL = {
    "start": "hall",
    "goal": "vault",
    "rooms": [
        *({"name": name} for name in ("closet", "pantry", "vault")),
        {"name": "hall", "holds": ["small_key"]},
        {"name": "cellar", "holds": ["small_key"]},
    ],
    "links": [
        {"from": "hall", "to": "closet", **_SMALL_KEY},
        {"from": "hall", "to": "pantry", **_SMALL_KEY},
        {"from": "hall", "to": "cellar", "one_way": True},
        {"from": "cellar", "to": "vault", **_SMALL_KEY},
    ],
}
_MOST_ERRANDS = 200


def errands_of(copy, moves, here, taken, held):
    """Each pickup, payable gate and goal that one can walk to, with the cell to go to."""
    script, opened = copy.script, copy.opened()
    errands = [(each, each.position) for each in script.pickups if each.id not in taken]
    errands += [
        (gate, cell)
        for gate in script.gates
        if gate.id not in opened and not gate.is_secret and held.get(gate.needs, 0) >= gate.count
        for cell in cells_beside(gate, script)
    ]
    distance = moves.tree([moves.number(here)]).distance
    numbered = ((each, moves.number(each[1])) for each in [*errands, (None, script.quest.goal)])
    return [each for each, number in numbered if number is not None and distance[number] >= 0]


def is_won_carelessly(copy, chance):
    script = copy.script
    survey = Survey(script.region, script.quest)
    players, taken = [copy.join(), copy.join()], set()
    for _ in range(_MOST_ERRANDS):
        if all(map(has_won, players)):
            return True
        player, opened = chance.choice(players), copy.opened()
        if chance.random() < 0.2:
            copy.die(player, script.start)
        held = {}
        for pickup in (each for each in script.pickups if each.id in taken):
            held[pickup.item] = held.get(pickup.item, 0) + pickup.count
        for gate in (each for each in script.gates if each.consumes and each.id in opened):
            held[gate.needs] = held.get(gate.needs, 0) - gate.count
        shut = [n for n, gate in enumerate(script.gates) if gate.id not in opened]
        moves, here = survey.moves.with_shut(shut), copy.cell_of(player)
        # A player with nothing left to do is stranded, even if the other could go on.
        if not (errands := errands_of(copy, moves, here, taken, held)):
            return False
        thing, end = chance.choice(errands)
        for cell in moves.path(here, end):
            copy.stand(player, cell)
            if copy.cell_of(player) != cell:
                return False
        if thing in script.pickups:
            copy.take(player, thing)
            taken.add(thing.id)
        elif thing:
            copy.crouch(player)
    return False


def main(count):
    lost = with_drops = 0
    for seed in range(count):
        kinds = {"lock_kinds": ["small_key"]} if seed % 3 else {}
        if seed % 3 == 2:
            world = dungeon.create_world(seed, flow=_PITFALL)
        else:
            world = dungeon.create_world(seed, _SETTINGS | kinds)
        script = script_of(world.whole())
        for name, copy in (
            ("world", world_of(script)),
            ("structure", *structures_of(script, seed % 4)),
        ):
            if not is_won_carelessly(copy, random.Random(seed)):
                lost += 1
                print(f"seed {seed} was lost in a {name}")
        with_drops += any("/drop_" in path for path in copy.game.files)
    print(f"{2 * count - lost} of {2 * count} won; {with_drops} dungeons had a one-way drop")
    return lost


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 40)))
