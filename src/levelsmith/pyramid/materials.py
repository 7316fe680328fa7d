"""The pyramid's materials, and the settings that restyle each one."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any

from pydantic import Field, create_model

from levelsmith.core.settings import SettingsModel
from levelsmith.pyramid.decor import DECOR_MATERIALS
from levelsmith.pyramid.seals import GEMS
from levelsmith.voxel.colors import as_hex
from levelsmith.voxel.desert import Desert
from levelsmith.voxel.materials import LAVA, UNBREAKABLE, WATER, Item, Material
from levelsmith.voxel.terrain.ground import Terrain

_HARDEST = 200
_STRATUM = ("stone", "stratum")
_STONE = ("stone",)

MATERIALS = (
    Material("granite", "#87695e", "grain", resistance=8, tags=_STRATUM),
    Material("rock", "#8f8474", "layers", resistance=6, tags=_STRATUM),
    Material("sandstone", "#cfa066", "bricks", resistance=4, tags=_STRATUM),
    Material("casing", "#efe4cb", "blocks", resistance=6, tags=_STONE),
    Material("casing_worn", "#e2d2b0", "blocks", resistance=5, tags=_STONE),
    Material("casing_band", "#b9714b", "glyphs", resistance=6, tags=_STONE),
    Material("casing_cracked", "#d3bc92", "cracks", resistance=3, tags=_STONE),
    Material("capstone", "#e9bd4a", "plain", resistance=10, tags=_STONE),
    Material("masonry", "#c4a77a", "bricks", resistance=5, tags=_STONE),
    Material("paving", "#b9a585", "tiles", resistance=5, tags=_STONE),
    Material("basalt", "#3f3d45", "grain", resistance=9, tags=_STONE),
    Material("rubble", "#9c8a6e", "rubble", resistance=2),
    Material(
        "cracked_slab", "#ad9775", "cracks", resistance=1, host=True, crumbles=True, screens=True
    ),
    Material("secret_panel", "#a08b70", "cracks", resistance=1, host=True, screens=True),
    Material("gold", "#f6c62f", "ore", resistance=3, drops="gold"),
    Material("vault_wall", "#27324f", "blocks", resistance=UNBREAKABLE),
    Material("vault_door", "#c9962e", "glyphs", resistance=UNBREAKABLE),
    Material("brazier", "#2f2a2b", "plain", resistance=3, host=True),
    Material("ember", "#ff8a1e", "plain", resistance=1, light=14, host=True),
    WATER,
    LAVA,
    *DECOR_MATERIALS,
)
ITEMS = (Item("gold", "#f6c62f"), Item("torch", "#ffb24a", light=13))
# All that a tomb's world can hold without a plugin.
BUILT_IN = tuple(
    dict.fromkeys([*Terrain.materials, *MATERIALS, *Desert.materials, *(gem.stone for gem in GEMS)])
)


def _settings_for(material: Material) -> Any:
    color = Field(as_hex(material.color), pattern=r"^#[0-9a-fA-F]{6}$", description="As #rrggbb.")
    fields: dict[str, Any] = {"color": (str, color)}
    if 1 <= material.resistance <= _HARDEST and material.kind not in ("water", "lava"):
        meaning = "Hits that it takes to mine."
        fields["resistance"] = (
            int,
            Field(material.resistance, ge=1, le=_HARDEST, description=meaning),
        )
    model = create_model(material.name, __base__=SettingsModel, **fields)
    # Defaults need no validator of their own, and building dozens would slow every command.
    return model, Field(default_factory=functools.cache(model.model_construct))


def material_settings(materials: Iterable[Material], base: Any = SettingsModel) -> Any:
    """A model with a group of settings for each material, after those that `base` has."""
    groups = {material.name: _settings_for(material) for material in materials}
    return create_model("MaterialSettings", __base__=base, **groups)


MaterialSettings = material_settings(BUILT_IN)


def restyled(materials: Iterable[Material], settings: SettingsModel) -> list[Material]:
    """Those of the materials that the settings name, with the colour and resistance given there."""
    given = (each for each in materials if each.name in settings.model_fields_set)
    return [dataclasses.replace(each, **dict(getattr(settings, each.name))) for each in given]
