"""Playing a level's world, as read back from its zip, under prismarine-physics."""

import itertools
import json
import re

import nbtlib
import numpy as np

from levelsmith.export.voxels.script import script_of
from levelsmith.quest import Survey
from levelsmith.quest.routes import route, winning_play
from levelsmith.voxel import Box
from levelsmith.voxel.box import FACINGS
from tests.export.voxels.standing import cells_beside

FULL_HEALTH = 20
BREATH_TICKS = 300


def plan_for(region, world):
    """What `walk_world.js` is to do in an unpacked world. The fills and origin are its pack's."""
    script, survey = script_of(region), Survey(region)
    [functions] = world.glob("datapacks/*/data/levelsmith/function")
    origin = _origin_in(functions)

    def placed(cell):
        return np.add(cell, origin).tolist()

    def fills_of(name):
        [file] = functions.glob(f"levels/*/{name}.mcfunction")
        return [line for line in file.read_text().splitlines() if line.startswith("fill ")]

    fills = {gate.id: fills_of(f"gate_{n}/open") for n, gate in enumerate(script.gates)}
    opened = {step.id for step in winning_play(survey) if step.action == "open"}
    # A gate that the play opens, or a cover, stays until the very step that needs it gone.
    hindrances = [(gate.solid, fills[gate.id]) for gate in script.gates if gate.id in opened]
    hindrances += [(cells, fills_of(f"cover_{n}/fall")) for n, cells in enumerate(script.covers)]
    fills_at = {cell: commands for cells, commands in hindrances for cell in cells}
    steps, cells = [], route(survey)
    for before, cell in itertools.pairwise([cells[0], *cells]):
        (x, y, z), head = cell, max(before[1], cell[1]) + 1
        passed = ((x, height, z) for height in range(y, head + 1))
        due = dict.fromkeys(command for each in passed for command in fills_at.get(each, ()))
        steps.append({"cell": placed(cell), "fills": list(due)})
    gates = [
        {
            "id": gate.id,
            "lo": placed(gate.box.lo),
            "hi": placed(gate.box.hi),
            "fills": fills[gate.id],
            "approaches": [{"cell": placed(c), "heading": h} for c, h in _approaches(gate, script)],
        }
        for gate in script.gates
    ]
    goal = [placed(corner) for corner in script.goal]
    return {"origin": origin, "route": steps, "gates": gates, "goal": goal}


def _origin_in(functions):
    """Where the pack runs the level's functions. It does so facing south."""
    texts = (file.read_text() for file in functions.glob("*.mcfunction"))
    [frame] = [each for text in texts for each in re.findall("frame set value (.*)", text)]
    frame = nbtlib.parse_nbt(frame)
    assert frame["yaw"] == 0
    return [int(frame[axis]) for axis in "xyz"]


def _approaches(gate, script):
    """Each cell beside a gate, with the step that leads from it into the gate."""
    bottom = gate.box.lo[1]
    for x, y, z in cells_beside(gate, script):
        for dx, dz in FACINGS:
            if gate.box.holds((x + dx, bottom, z + dz)) and not gate.box.holds((x, bottom, z)):
                yield (x, y, z), (dx, dz)


def play(node, world, plan):
    (world.parent / "plan.json").write_text(json.dumps(plan))
    return node("walk_world.js", world, world.parent / "plan.json")


def problems_in(played, plan):
    problems = []
    if played["stuckBefore"]:
        problems.append(f"stuck at {played['place']}, before {played['stuckBefore']}")
    elif not Box(*plan["goal"]).holds(np.floor(played["place"])):
        problems.append(f"the walk ends at {played['place']}, outside the goal")
    if played["worstDamage"] >= FULL_HEALTH:
        problems.append(f"a fall deals {played['worstDamage']} damage")
    if played["burning"] or played["longestDive"] > BREATH_TICKS:
        problems.append("the player burns or drowns")
    for gate in played["gates"]:
        if gate["passedShut"]:
            problems.append(f"{gate['id']} is shut, and {gate['passedShut']} runs got through")
        if not gate["passedOpen"]:
            problems.append(f"{gate['id']} is open, and none of {gate['charges']} runs got through")
    return problems
