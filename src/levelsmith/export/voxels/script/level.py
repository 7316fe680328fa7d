"""The script of one level. Each part is worked out when it is first read."""

from functools import cached_property

from levelsmith.core.errors import InputError
from levelsmith.export.voxels.preparing import holds_its_quest
from levelsmith.export.voxels.script.cells import material_at
from levelsmith.export.voxels.script.covers import covers_of
from levelsmith.export.voxels.script.gates import ScriptGate, gates_of
from levelsmith.export.voxels.script.ladders import ladders_of
from levelsmith.export.voxels.script.lights import Lamp, lamps_of
from levelsmith.export.voxels.script.pickups import (
    Chest,
    ScriptItem,
    ScriptPickup,
    chests_of,
    items_of,
    pickups_of,
)
from levelsmith.export.voxels.script.rooms import Room, rooms_of
from levelsmith.export.voxels.script.spawns import Boss, Spawn, bosses_of, spawns_of
from levelsmith.export.voxels.script.water import water_of
from levelsmith.export.voxels.script.words import name_of_level
from levelsmith.quest import Quest, quest_of
from levelsmith.quest.creatures import Bestiary, bestiary_of
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST, Box, Cell, stepped
from levelsmith.voxel.region import Region

_LONGEST_VIEW = 24


class Script:
    """Every position is a cell of the world, and every colour is #rrggbb."""

    def __init__(self, region: Region, quest: Quest) -> None:
        self.region, self.quest = region, quest
        self.name = name_of_level(region)
        self.box: Box = region.box
        self.start: Cell = quest.start
        self.goal: Box = quest.goal_box
        """A player whose feet are in it has won."""

    @cached_property
    def facing(self) -> int:
        """The turn in which a player begins: north outdoors, and underground the longest view."""
        if self.region.about.get("buried") is not True:
            return NORTH
        x, y, z = self.start
        eye = x, y + self.quest.body.height - 1, z

        def length_of_view(turn: int) -> int:
            cells = (stepped(eye, turn, steps) for steps in range(_LONGEST_VIEW))
            walls = (
                n for n, at in enumerate(cells) if material_at(self.region, at).kind == "solid"
            )
            return next(walls, _LONGEST_VIEW)

        return max((NORTH, EAST, SOUTH, WEST), key=length_of_view)

    @cached_property
    def items(self) -> dict[str, ScriptItem]:
        """All that a pickup gives or a gate needs, by name."""
        return items_of(self.region, self.quest)

    @cached_property
    def gates(self) -> tuple[ScriptGate, ...]:
        """Locks and secrets, in the quest's order."""
        return gates_of(self.region, self.quest)

    @cached_property
    def pickups(self) -> tuple[ScriptPickup, ...]:
        """Those of every source, veins and bosses too, in the quest's order."""
        return pickups_of(self.region, self.quest)

    @property
    def veins(self) -> tuple[ScriptPickup, ...]:
        return tuple(each for each in self.pickups if each.source == "vein")

    @cached_property
    def chests(self) -> tuple[Chest, ...]:
        """Those among the furniture, for a game to fill. The quest's own are in `pickups`."""
        return chests_of(self.region, self.quest)

    @cached_property
    def bestiary(self) -> Bestiary:
        return bestiary_of(self.region.about)

    @cached_property
    def spawns(self) -> tuple[Spawn, ...]:
        return spawns_of(self.region, self.quest, self.bestiary)

    @cached_property
    def bosses(self) -> tuple[Boss, ...]:
        return bosses_of(self.quest, self.bestiary, self.rooms)

    @cached_property
    def covers(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of each cover that crumbles."""
        return covers_of(self.region)

    @cached_property
    def ladders(self) -> tuple[Box, ...]:
        """Each is one column of cells."""
        return ladders_of(self.region)

    @cached_property
    def water(self) -> tuple[Box, ...]:
        """Boxes that fill it, and do not overlap."""
        return water_of(self.region)

    @cached_property
    def lights(self) -> tuple[Lamp, ...]:
        return lamps_of(self.region)

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        return rooms_of(self.region, self.quest)


def script_of(region: Region) -> Script:
    """Refuses a region that holds no whole level, since it has nothing to play."""
    quest = quest_of(region)
    if quest is None or not holds_its_quest(region):
        raise InputError(
            "this format holds a level to play, and these voxels have no quest or only a part "
            "of one; save a whole level, or choose a format such as .glb"
        )
    return Script(region, quest)
