"""Gates as a game plays them. `tests/fixtures/gates.json` holds the rule, case by case."""

from dataclasses import dataclass
from typing import Literal

from levelsmith.export.voxels.script.cells import kinds_in
from levelsmith.export.voxels.script.words import in_words
from levelsmith.quest import Gate, Quest
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.region import Region

OpenedBy = Literal["key", "lever", "boss", "puzzle", "vein", "search"]


@dataclass(frozen=True)
class ScriptGate:
    id: str
    box: Box
    needs: str
    """An item, or nothing for a secret."""
    count: int
    consumes: bool
    opened_by: OpenedBy
    """Where its item comes from: a key lies in a chest or on a pedestal. A secret is searched."""
    title: str
    """Such as "Red key gate"."""
    hint: str
    """What to tell a player whom it refuses, such as "Needs the red key"."""
    color: str
    """That of its item, as #rrggbb. A secret's is empty."""
    solid: tuple[Cell, ...]
    """The cells that go when it opens."""

    @property
    def is_secret(self) -> bool:
        return not self.needs


def is_beside(box: Box, feet: Cell, height: int) -> bool:
    """Whether some cell of a body is in a gate's box, or shares an upright face with it."""
    (x, y, z), ((west, bottom, north), (east, top, south)) = feet, box
    steps_away = max(west - x, 0, x - east + 1) + max(north - z, 0, z - south + 1)
    return steps_away <= 1 and bottom - height < y < top


def gates_of(region: Region, quest: Quest) -> tuple[ScriptGate, ...]:
    openers: dict[str, OpenedBy] = {"": "search"}
    # An item that can be mined counts as ore, even if a chest holds some too.
    for pickup in sorted(quest.pickups, key=lambda each: each.source == "vein"):
        is_key = pickup.source == "chest" or pickup.source == "pedestal"
        openers[pickup.item] = "key" if is_key else pickup.source  # type: ignore[assignment]
    return tuple(_gate(region, gate, openers.get(gate.needs, "key")) for gate in quest.gates)


def _gate(region: Region, gate: Gate, opened_by: OpenedBy) -> ScriptGate:
    kinds = kinds_in(region, gate.box)
    return ScriptGate(
        id=gate.id,
        box=gate.box,
        needs=gate.needs,
        count=gate.count,
        consumes=gate.consumes,
        opened_by=opened_by,
        title="Secret door" if gate.is_secret else f"{in_words(gate.needs)} gate",
        hint=_hint(gate, opened_by),
        color="" if gate.is_secret else item_color(region.palette, gate.needs),
        solid=tuple(cell for cell in gate.box.cells() if kinds[cell] == "solid"),
    )


def _hint(gate: Gate, opened_by: OpenedBy) -> str:
    item = gate.needs.replace("_", " ")
    if gate.is_secret:
        return ""
    if opened_by == "vein":
        return f"Needs {gate.count} {item}"
    if gate.count > 1:
        return f"Needs the {item}, {gate.count} times"
    return {
        "lever": f"Opens when the {item} is pulled",
        "boss": "Opens when the boss is slain",
        "puzzle": f"Opens when the {item} is solved",
    }.get(opened_by, f"Needs the {item}")
