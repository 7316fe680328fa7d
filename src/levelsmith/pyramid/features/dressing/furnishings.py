"""Furnishings: everything that can stand in a spot, with its toggle and its spoiled state."""

from collections.abc import Callable
from typing import NamedTuple

from levelsmith.pyramid.features.dressing.looks import Look
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.stock import (
    columns,
    debris,
    furniture,
    growth,
    murals,
    reliefs,
    sarcophagus,
    statues,
    vessels,
)
from levelsmith.voxel.stock.guardian import guardian
from levelsmith.voxel.stock.hues import Hue

Maker = Callable[[Look], Prop]


class Furnishing(NamedTuple):
    toggle: str
    """Its switch among the `decor` settings."""
    whole: Maker | None
    """None for what only robbers and weather leave behind."""
    spoiled: Maker | None = None
    """What is found once it is spoiled, if anything. It fits in the cells of the whole one."""
    frailty: float = 0
    """How readily it is spoiled, from 0 (never) to 1."""
    width: int = 1


def _plain(make: Callable[[], Prop]) -> Maker:
    return lambda look: make()


def _hued(make: Callable[[Hue], Prop]) -> Maker:
    return lambda look: make(look.hue)


def _jar(head: str) -> Furnishing:
    return Furnishing("canopic_jars", lambda look: vessels.canopic_jar(head), frailty=1)


def _statue_of(patron: str) -> Furnishing:
    return Furnishing("statues", lambda look: statues.statue(patron, look.hue))


def _mural_of(scene: str) -> Furnishing:
    return Furnishing("murals", lambda look: murals.mural(scene, look.hue), width=3)


# The parts of a column share one draw and one frailty, so they stand or fall together.
_COLUMN_FRAILTY = 0.3

FURNISHINGS = {
    "sarcophagus": Furnishing(
        "sarcophagi", _hued(sarcophagus.sarcophagus), _hued(sarcophagus.opened_sarcophagus), 1
    ),
    "royal_sarcophagus": Furnishing("sarcophagi", _plain(sarcophagus.royal_sarcophagus), width=3),
    **{f"{head}_jar": _jar(head) for head in vessels.CANOPIC_HEADS},
    "altar": Furnishing("altars", _hued(furniture.altar), _hued(furniture.stripped_altar), 0.8, 3),
    "chest": Furnishing("chests", _hued(furniture.chest), _hued(furniture.rifled_chest), 1),
    "vase": Furnishing("vases", _hued(vessels.vase), _hued(vessels.broken_vase), 0.9),
    "amphora": Furnishing("vases", _plain(vessels.amphora), _plain(vessels.toppled_amphora), 0.8),
    "statue": Furnishing(
        "statues",
        lambda look: statues.statue(look.patron, look.hue),
        _hued(statues.broken_statue),
        0.4,
    ),
    **{f"{patron}_statue": _statue_of(patron) for patron in statues.PATRONS},
    "colossus": Furnishing("statues", lambda look: statues.colossus(look.patron, look.hue)),
    "guardian": Furnishing("guardians", _plain(guardian), width=3),
    "column_base": Furnishing(
        "columns", _hued(columns.column_base), _hued(columns.column_stump), _COLUMN_FRAILTY
    ),
    "column_shaft": Furnishing("columns", _plain(columns.column_shaft), None, _COLUMN_FRAILTY),
    "column_capital": Furnishing("columns", _hued(columns.column_capital), None, _COLUMN_FRAILTY),
    "obelisk": Furnishing("obelisks", _hued(columns.obelisk)),
    "mural": Furnishing(
        "murals",
        lambda look: murals.mural(look.scene, look.hue),
        lambda look: murals.flaked_mural(look.scene, look.hue),
        0.7,
        3,
    ),
    **{f"{scene}_mural": _mural_of(scene) for scene in murals.SCENES},
    "relief": Furnishing("reliefs", lambda look: reliefs.relief(look.stela, look.hue)),
    "winged_sun": Furnishing("reliefs", _hued(reliefs.winged_sun), width=5),
    "cobweb": Furnishing("cobwebs", _plain(growth.cobweb), frailty=0.8),
    "vine": Furnishing("vines", _plain(growth.vine)),
    "stray_vine": Furnishing("vines", None, _plain(growth.vine), 1),
    "bones": Furnishing("debris", _plain(debris.bones)),
    "stones": Furnishing("debris", None, _plain(debris.fallen_stones), 1),
    "potsherds": Furnishing("debris", None, _plain(debris.potsherds), 1),
    "planks": Furnishing("planks", None, _plain(debris.planks), 1),
    "shoring": Furnishing("planks", None, _plain(debris.shoring), 1, 3),
}
