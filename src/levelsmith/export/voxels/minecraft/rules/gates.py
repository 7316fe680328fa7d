"""Gates. One that leaves the party its key opens by itself, and any other for a crouch."""

import collections
import functools
import math

from levelsmith.export.voxels.minecraft.rules.areas import Area
from levelsmith.export.voxels.minecraft.rules.level import (
    Level,
    corners,
    filled,
    particles,
    sound,
)
from levelsmith.export.voxels.minecraft.rules.pack import RUN, add, party, put, stop_if
from levelsmith.export.voxels.minecraft.rules.text import line, words
from levelsmith.export.voxels.script import ScriptGate, is_beside
from levelsmith.voxel.box import ORIGIN, Box, Cell

_NOTICED_WITHIN = 3


def write_gates(level: Level) -> None:
    height = level.script.quest.body.height
    beside: dict[Cell, list[tuple[float, str]]] = collections.defaultdict(list)
    for gate in level.script.gates:
        command, (west, bottom, north) = _beside(level, gate), gate.box.lo
        for (x, y, z), distance in _cells_beside(gate.box.shape, height):
            beside[x + west, y + bottom, z + north].append((distance, command))
        nearby = _reach(gate.box, height).grown(_NOTICED_WITHIN - 1, 0, _NOTICED_WITHIN - 1)
        level.each_beat.append(Area(nearby, _nearby(level, gate)))
    # Where gates meet, the nearest is asked first, and it uses up the crouch.
    cells_of = collections.defaultdict(list)
    for cell, gates in beside.items():
        cells_of[tuple(command for _, command in sorted(gates))].append(cell)
    for number, (commands, cells) in enumerate(cells_of.items()):
        is_one = len(commands) == 1
        level.when_in(
            cells, commands[0] if is_one else level.function(f"gates_{number}", *commands)
        )


def _reach(box: Box, height: int) -> Box:
    return box.grown(1, 0, 1).layers(box.lo[1] - height + 1, box.hi[1])


@functools.lru_cache(maxsize=64)
def _cells_beside(shape: tuple[int, int, int], height: int) -> tuple[tuple[Cell, float], ...]:
    """For a gate of this shape at the origin, with how far each is from its middle."""
    rise, depth, width = shape
    box, middle = Box(ORIGIN, (width, rise, depth)), ((width - 1) / 2, (depth - 1) / 2)
    cells = (cell for cell in _reach(box, height).cells() if is_beside(box, cell, height))
    return tuple((cell, math.dist(cell[::2], middle)) for cell in cells)


def open_from_afar(level: Level, gate: ScriptGate) -> str:
    """A gate in a chunk that is not loaded waits until a player comes to it."""
    name = level.gate_names[gate.id]
    is_loaded = " ".join(f"if loaded {corner}" for corner in corners(gate.box))
    is_due = f"unless score {party(name)} matches 1 if {_has_enough(level, gate)}"
    return f"execute {is_due} {is_loaded} run {level.call(f'{name}/open')}"


def _beside(level: Level, gate: ScriptGate) -> str:
    name, use = level.gate_names[gate.id], level.pack.value("use")
    is_used = gate.consumes or gate.is_secret
    middle = _middle(gate.box)
    opening = level.function(
        f"{name}/open",
        put(party(name), 1),
        put(use, 0) if is_used else "",
        add(level.held(gate.needs), -gate.count) if gate.consumes else "",
        add(party("changes"), 1) if gate.consumes else "",
        *filled(gate.solid, "air"),
        particles("poof", middle, 30),
        sound("block.grindstone.use" if gate.is_secret else "block.iron_door.open", middle),
        line(words("A secret door opens" if gate.is_secret else f"{gate.title} opens")),
    )
    conditions = [f"if score {use} matches 1"] if is_used else []
    conditions += [] if gate.is_secret else [f"if {_has_enough(level, gate)}"]
    return level.function(
        f"{name}/beside",
        stop_if(party(name)),
        f"execute {' '.join(conditions)} run return run {opening}",
        line(words("This wall sounds hollow. Crouch to push it", "gray")) if gate.is_secret else "",
    )


def _nearby(level: Level, gate: ScriptGate) -> str:
    """A lock says what it needs, and air blows through a secret's crack."""
    name = level.gate_names[gate.id]
    if gate.is_secret:
        signs = [particles("cloud", _middle(gate.box), 3)]
    else:
        has_enough = _has_enough(level, gate)
        signs = [f"execute unless {has_enough} run {_refusal(level, gate)}"]
        if gate.consumes:
            price = f"{gate.count} × {level.script.items[gate.needs].title}"
            offer = line(words("Crouch at the gate to spend "), words(price, gate.color))
            signs += [f"execute if {has_enough} run {offer}"]
    return level.function(f"{name}/nearby", stop_if(party(name)), *signs)


def _refusal(level: Level, gate: ScriptGate) -> str:
    # A lever stands for each puzzle.
    hint = "Opens when its lever is pulled" if gate.opened_by == "puzzle" else gate.hint
    if gate.count == 1:
        return line(words(hint, gate.color))
    held = {"score": {"name": level.held(gate.needs).split()[0], "objective": RUN}}
    return line(words(hint, gate.color), words(" ("), held, words(f" of {gate.count})"))


def _has_enough(level: Level, gate: ScriptGate) -> str:
    return f"score {level.held(gate.needs)} matches {gate.count}.."


def _middle(box: Box) -> Cell:
    x, y, z = ((lo + hi) // 2 for lo, hi in zip(*box, strict=True))
    return x, y, z
