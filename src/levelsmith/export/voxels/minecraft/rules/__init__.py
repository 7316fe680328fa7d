"""A level's rules of play, as the functions, loot tables and advancements of a data pack.

The truth is in scores that a party shares. Blocks, items and mobs only show them.
"""

import functools
from typing import NamedTuple

from nbtlib import Compound

from levelsmith.export.voxels.blocks.minecraft import Placed, Stock
from levelsmith.export.voxels.minecraft.rules import frames
from levelsmith.export.voxels.minecraft.rules.bosses import write_bosses
from levelsmith.export.voxels.minecraft.rules.covers import write_covers
from levelsmith.export.voxels.minecraft.rules.drops import write_drops
from levelsmith.export.voxels.minecraft.rules.gates import write_gates
from levelsmith.export.voxels.minecraft.rules.goal import write_goal
from levelsmith.export.voxels.minecraft.rules.guard import guarded_box
from levelsmith.export.voxels.minecraft.rules.level import Level
from levelsmith.export.voxels.minecraft.rules.loot import table_of, write_loot_tables
from levelsmith.export.voxels.minecraft.rules.pack import PACK_FORMAT, Pack
from levelsmith.export.voxels.minecraft.rules.pickups import write_pickups
from levelsmith.export.voxels.minecraft.rules.players import write_loop
from levelsmith.export.voxels.minecraft.rules.tick import write_tick
from levelsmith.export.voxels.script import Script
from levelsmith.quest import Survey
from levelsmith.voxel.box import Box, Cell

__all__ = ["PACK_FORMAT", "Rules", "rules_for"]


class Rules(NamedTuple):
    files: dict[str, str]
    """By their paths in the pack, such as `data/...`. There is no `pack.mcmeta`.

    Structures of one namespace agree on the files that they share, so their dicts can be merged.
    """
    blocks: dict[Cell, Placed]
    """What to give `minecraft_blocks` as `replacing`."""
    markers: dict[Cell, Compound]
    """Entities to put in the middle of these cells of the level, each with its `id` and `Rotation`.

    From them a structure learns where it lies and how it is turned. Every one must be placed, even
    in plain rock. A world needs none.
    """
    stock: Stock
    """What to give `minecraft_blocks` as `stock`, so that chests hold the rules' own loot."""


def rules_for(
    script: Script,
    *,
    offset: Cell | None = None,
    level: str = "level",
    namespace: str = "levelsmith",
    guarded: Box | None = None,
    survey: Survey | None = None,
) -> Rules:
    """With an `offset`, the rules of a world in which each cell lies that far from its own place.

    They then also give the kit, and lead players to the start. Without one, they are those of a
    structure that may land anywhere, turned but not mirrored, and any number of times. They then
    hold within a box around the gates, the pickups and all that lies past them, to which `guarded`
    may add. `level` tells the levels of one pack apart. `survey` spares a second walk.
    """
    pack = Pack(namespace, is_world=offset is not None)
    rules = Level(pack, script, level, survey)
    box = None if pack.is_world else guarded_box(rules, guarded)
    write_gates(rules)
    write_pickups(rules)
    write_covers(rules)
    write_goal(rules)
    write_tick(rules, box, write_drops(rules), write_bosses(rules))
    write_loot_tables(pack)
    write_loop(pack, [] if offset is None else frames.fixed_frame(rules, offset))
    markers = frames.markers_in(rules, box) if box else {}
    return Rules(pack.files, rules.blocks, markers, Stock(functools.partial(table_of, pack)))
