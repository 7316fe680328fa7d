"""Drops with no way back, which the party takes as one.

The proof is of one player. If some of a party stayed above, or woke there after a death, they could
spend a key that was found below on a door that it was never meant for. So each player is brought to
the party's last landing.
"""

import collections

import numpy as np

from levelsmith.export.voxels.minecraft.rules.level import Level
from levelsmith.export.voxels.minecraft.rules.pack import party, put
from levelsmith.export.voxels.minecraft.rules.text import in_command, words
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.zone_map import way_to
from levelsmith.voxel.box import Cell
from levelsmith.voxel.walking.moves import cells_at

# A running jump may leave or land this many steps from where a walker does.
_LEAP = 10

Fall = tuple[Cell, Cell]


def write_drops(level: Level) -> list[Cell]:
    """Returns the landings. The party's score `landing` counts them from 1, with 0 for none."""
    zones = level.survey.map
    landings: dict[int, Cell] = {}
    news = in_command(words("There is no way back up. The party goes on from here.", "gray"))
    for number, ((top, foot), falls) in enumerate(sorted(_falls(level.survey).items())):
        if top in zones.ways_from(foot, lambda passage: not passage.gates, until=top):
            continue
        ways = zones.ways_from(foot)
        below = level.near((end for _, end in falls), _LEAP)
        if zones.goal not in ways:
            # The proof allows such a trap outside the level. Whoever falls in is fetched back.
            level.when_in(below, put(level.pack.own("landing"), -1))
            continue
        landings.setdefault(foot, falls[0][1])
        landing, was_above = list(landings).index(foot) + 1, party(f"ledge_{number}")
        gates_back = [g for each in way_to(top, ways) for g in each.gates] if top in ways else []
        is_open = (f"if score {party(level.gate_names[g.id])} matches 1" for g in gates_back)
        land = level.function(
            f"drop_{number}/land",
            f"execute unless score {was_above} matches 1 run return 0",
            f"execute if score {party('landing')} matches {landing} run return 0",
            f"execute {' '.join(is_open)} run return 0" if gates_back else "",
            put(party("landing"), landing),
            put(level.pack.own("landing"), landing),
            level.for_all(f"tellraw @s {news}"),
        )
        ledge = level.function(f"drop_{number}/ledge", put(was_above, 1))
        level.when_in(level.near((start for start, _ in falls), _LEAP), ledge)
        level.when_in(below, land)
    return list(landings.values())


def _falls(survey: Survey) -> dict[tuple[int, int], list[Fall]]:
    """The moves that lead too far down to step back, by the two zones that they join."""
    moves, (starts, crossing) = survey.moves, survey.crossings()
    tops, feet = (cells_at(moves.box, moves.indices[n]) for n in (starts, moves.ends[crossing]))
    falls = collections.defaultdict(list)
    for row in np.flatnonzero(tops[:, 1] - feet[:, 1] > survey.quest.body.step):
        fall: Fall = tuple(tops[row].tolist()), tuple(feet[row].tolist())
        top, foot = map(survey.zone_at, fall)
        if top is not None and foot is not None and top != foot:
            falls[top, foot].append(fall)
    return falls
