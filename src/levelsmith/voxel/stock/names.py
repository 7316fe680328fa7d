"""Every prop of the stock by its name."""

import functools
from collections.abc import Callable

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
from levelsmith.voxel.stock.brazier import fire_on_a_stand
from levelsmith.voxel.stock.guardian import guardian
from levelsmith.voxel.stock.hues import Hue

Maker = Callable[[Hue], Prop]


def _without_hue(make: Callable[..., Prop], *arguments: str) -> Maker:
    return lambda hue: make(*arguments)


def _each(
    prefix: str, make: Callable[[str, Hue], Prop], forms: tuple[str, ...]
) -> dict[str, Maker]:
    return {f"{prefix}_{form}": functools.partial(make, form) for form in forms}


STOCK: dict[str, Maker] = {
    **_each("statue", statues.statue, statues.PATRONS),
    **_each("colossus", statues.colossus, statues.PATRONS),
    "broken_statue": statues.broken_statue,
    "sphinx": _without_hue(guardian),
    "sarcophagus": sarcophagus.sarcophagus,
    "opened_sarcophagus": sarcophagus.opened_sarcophagus,
    "royal_sarcophagus": _without_hue(sarcophagus.royal_sarcophagus),
    **_each("mural", murals.mural, murals.SCENES),
    **_each("flaked_mural", murals.flaked_mural, murals.SCENES),
    **_each("relief", reliefs.relief, reliefs.STELAE),
    "winged_sun": reliefs.winged_sun,
    "column_base": columns.column_base,
    "column_shaft": _without_hue(columns.column_shaft),
    "column_capital": columns.column_capital,
    "column_stump": columns.column_stump,
    "obelisk": columns.obelisk,
    "altar": furniture.altar,
    "stripped_altar": furniture.stripped_altar,
    "chest": furniture.chest,
    "rifled_chest": furniture.rifled_chest,
    "brazier": lambda hue: fire_on_a_stand().prop("brazier"),
    "vase": vessels.vase,
    "broken_vase": vessels.broken_vase,
    "amphora": _without_hue(vessels.amphora),
    "toppled_amphora": _without_hue(vessels.toppled_amphora),
    **{
        f"canopic_jar_{head}": _without_hue(vessels.canopic_jar, head)
        for head in vessels.CANOPIC_HEADS
    },
    "fallen_stones": _without_hue(debris.fallen_stones),
    "potsherds": _without_hue(debris.potsherds),
    "bones": _without_hue(debris.bones),
    "planks": _without_hue(debris.planks),
    "shoring": _without_hue(debris.shoring),
    "vine": _without_hue(growth.vine),
    "cobweb": _without_hue(growth.cobweb),
}
