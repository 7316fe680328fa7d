"""A quest on a map: its start and goal, its gates and pickups, and walks through it."""

import itertools
from collections.abc import Iterable, Sequence

from levelsmith.export.voxels.sheet.lettering import BRIGHT, INK
from levelsmith.export.voxels.sheet.maps import Map
from levelsmith.export.voxels.sheet.stack import Stack
from levelsmith.export.voxels.sheet.symbols import (
    GEM,
    GOAL,
    KEY,
    PADLOCK,
    SHAPES_BY_SOURCE,
    START,
    SYMBOLS,
    Symbol,
    label_of,
)
from levelsmith.quest import Gate, Pickup, Quest
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import Cell
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.storeys import Storey

# These kinds of marker repeat what a quest says.
_TOLD_BY_THE_QUEST = ("entrance", "goal", "vault", "vault_door", "secret_passage")
# A colour with no channel over this would be lost against a dark rim.
_DARK = 90
_COUNTABLE = ("key", "lever", "seal", "skull", "gem", "coin")


def beside_the_quest(markers: Iterable[Marker]) -> list[Marker]:
    """The markers that `draw_quest` does not already show."""
    return [marker for marker in markers if marker.kind not in _TOLD_BY_THE_QUEST]


def cells_on(storey: Storey, stack: Stack, quest: Quest) -> list[Cell]:
    """The cells of the quest that a map of this storey has to show."""
    cells = [quest.start, quest.goal, *(gate.lo for gate in quest.gates)]
    cells += [pickup.position for pickup in quest.pickups]
    return stack.those_on(storey, cells, lambda cell: cell)


def draw_quest(
    drawn: Map, storey: Storey, stack: Stack, quest: Quest, palette: Palette, *, loot: bool = True
) -> None:
    """Gates and pickups are in the colours of their items. A vein shows only as its ore.

    Without `loot`, only the pickups that some gate needs are drawn.
    """
    for symbol, cell in ((START, quest.start), (GOAL, quest.goal)):
        if stack.storey_of(cell) == storey and (symbol is START or cell != quest.start):
            drawn.stamp(symbol, cell)
    gates = stack.those_on(storey, quest.gates, lambda gate: gate.lo)
    for gate in sorted(gates, key=lambda gate: not gate.is_secret):
        symbol = _gate_symbol(gate, palette)
        if not drawn.is_too_fine(symbol):
            drawn.fill(gate.box, symbol.color)
            drawn.stamp(symbol, middle_of(gate))
    needed = {gate.needs for gate in quest.gates}
    for pickup in stack.those_on(storey, quest.pickups, lambda pickup: pickup.position):
        if pickup.source != "vein" and (loot or pickup.item in needed):
            drawn.stamp(_pickup_symbol(pickup, pickup.item in needed, palette), pickup.position)


def middle_of(gate: Gate) -> list[float]:
    """As a cell, which may lie halfway between two."""
    return [(lo + hi - 1) / 2 for lo, hi in zip(gate.lo, gate.hi, strict=True)]


def stretches_on(storey: Storey, stack: Stack, walk: Sequence[Cell]) -> list[list[Cell]]:
    """The parts of a walk that lie on one storey."""
    steps = zip(stack.numbers_of(walk).tolist(), walk, strict=True)
    return [
        [cell for _, cell in stretch]
        for number, stretch in itertools.groupby(steps, key=lambda step: step[0])
        if stack.storeys[number] == storey
    ]


def _gate_symbol(gate: Gate, palette: Palette) -> Symbol:
    if gate.is_secret:
        return SYMBOLS["secret_passage"]
    color = item_color(palette, gate.needs)
    label = f"{'Takes' if gate.consumes else 'Needs'} {_amount(gate.needs, gate.count, palette)}"
    return Symbol(label, PADLOCK, color, 1.15, _rim_for(color))


def _amount(item: str, count: int, palette: Palette) -> str:
    """Such as "20 gold" or "4 white keys". A name of unknown grammar is left as it is."""
    words = item.replace("_", " ")
    if count == 1:
        return words
    if words.rpartition(" ")[2] in _COUNTABLE:
        return f"{count:,} {words}s"
    is_mined = any(material.drops == item for material in palette.materials)
    return f"{count:,} {words}" if is_mined else f"{words} x {count:,}"


def _pickup_symbol(pickup: Pickup, opens_a_gate: bool, palette: Palette) -> Symbol:
    color, label = item_color(palette, pickup.item), label_of(pickup.item)
    if pickup.source in ("boss", "puzzle"):
        label += f" ({pickup.source})"
    if pickup.source in SHAPES_BY_SOURCE:
        return Symbol(label, SHAPES_BY_SOURCE[pickup.source], color, 1.3, _rim_for(color))
    shape, size = (KEY, 1.6) if opens_a_gate else (GEM, 0.62)
    return Symbol(label, shape, color, size, _rim_for(color))


def _rim_for(color: str) -> str:
    return BRIGHT if max(rgb(color)) < _DARK else INK
