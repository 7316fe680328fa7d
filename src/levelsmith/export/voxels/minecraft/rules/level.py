"""What the parts of one level's rules share while they are written.

A level's functions run as a player, in the middle of the level's cell (0, 0, 0), and facing the
level's south. So `^x ^y ^z` is its cell (x, y, z), wherever it lies and however it is turned.
"""

from collections.abc import Iterable

from levelsmith.export.voxels.blocks.minecraft import Placed
from levelsmith.export.voxels.minecraft.rules.areas import Area, boxes_of
from levelsmith.export.voxels.minecraft.rules.pack import Pack, checked_name, party
from levelsmith.export.voxels.script import Script
from levelsmith.quest.proof.survey import Survey
from levelsmith.voxel.box import Box, Cell


class Level:
    """Gates, pickups and items go by their numbers, since their own names may be any text."""

    def __init__(self, pack: Pack, script: Script, name: str, survey: Survey | None) -> None:
        self.pack, self.script, self.name = pack, script, checked_name(name)
        self.folder = f"levels/{name}"
        self.survey = survey or Survey(script.region, script.quest)
        self.each_tick: list[Area] = []
        self.each_beat: list[Area] = []
        """What can wait for the next half second."""
        self.blocks: dict[Cell, Placed] = {}
        self.gate_names = {each.id: f"gate_{n}" for n, each in enumerate(script.gates)}
        self.pickup_names = {each.id: f"pickup_{n}" for n, each in enumerate(script.pickups)}
        self._item_names = {item: f"item_{n}" for n, item in enumerate(script.items)}

    def function(self, name: str, *lines: str) -> str:
        return self.pack.function(f"{self.folder}/{name}", *lines)

    def call(self, name: str) -> str:
        return self.pack.call(f"{self.folder}/{name}")

    def held(self, item: str) -> str:
        """The score that counts how many of an item the party holds."""
        return party(self._item_names[item])

    def for_all(self, command: str) -> str:
        """The command, run as each player of the party."""
        return f"execute as @a if score {self.pack.own('run')} = {party('run')} run {command}"

    def near(self, cells: Iterable[Cell], steps: int) -> set[Cell]:
        """Where a player is who walks or jumps so few steps from these cells, and can walk back.

        No gate, wall or drop lies between, so what is done from there is what was proved.
        """
        found, zone_at = set(cells), self.survey.zone_at
        edge = found
        for _ in range(steps):
            moves = ((cell, end) for cell in edge for end in self._steps_from(cell))
            edge = {
                end for cell, end in moves if end not in found and zone_at(end) == zone_at(cell)
            }
            found |= edge
        return found | {(x, y + 1, z) for x, y, z in found}

    def when_in(self, cells: Iterable[Cell], command: str) -> None:
        self.each_tick += [Area(box, command) for box in boxes_of(cells)]

    def _steps_from(self, cell: Cell) -> list[Cell]:
        moves = self.survey.moves
        if (number := moves.number(cell)) is None:
            return []
        return moves.cells(moves.ends[moves.firsts[number] : moves.firsts[number + 1]])


def at(cell: Cell) -> str:
    return " ".join(f"^{part}" for part in cell)


def box_of(cell: Cell) -> Box:
    return Box.spanning(cell, cell)


def corners(box: Box) -> tuple[str, str]:
    x, y, z = box.hi
    return at(box.lo), at((x - 1, y - 1, z - 1))


def filled(cells: Iterable[Cell], block: str) -> list[str]:
    return [f"fill {' '.join(corners(box))} minecraft:{block}" for box in boxes_of(cells)]


def sound(name: str, cell: Cell) -> str:
    return f"playsound minecraft:{name} block @a {at(cell)}"


def particles(name: str, cell: Cell, count: int) -> str:
    return f"particle minecraft:{name} {at(cell)} 0.4 0.4 0.4 0.01 {count}"


def teleport(place: str, facing: str = "") -> str:
    """Puts the player's feet just over the floor of a cell."""
    return f"execute positioned {place} run tp @s ~ ~-0.49 ~ {facing}".rstrip()
