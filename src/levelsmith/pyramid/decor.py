"""The settings and materials of the tomb's dressing."""

from pydantic import Field

from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import DECOR
from levelsmith.voxel.stock.hues import HUES

DECOR_MATERIALS = (
    DECOR,
    Material("cobweb", "#e8e6df", "plain", kind="passable", resistance=1, host=True),
    Material("vine", "#4f7a37", "plain", kind="passable", resistance=1, host=True),
    # What lies flat on a wall or a floor does not stop a body.
    Material("wall_art", "#eadcb8", "plain", kind="passable", resistance=1, host=True),
    Material("litter", "#9c8a6e", "plain", kind="passable", resistance=1, host=True),
    *(Material(hue.frieze, hue.color, "glyphs", resistance=5) for hue in HUES),
    *(Material(hue.mosaic, hue.color, "tiles", resistance=5) for hue in HUES),
)


class Decor(SettingsModel):
    enabled: bool = Field(True, description="All the props and paint inside and at the portico.")
    density: float = Field(
        0.5, ge=0, le=1, description="How richly the tomb is dressed; at 0, only its landmarks."
    )
    sarcophagi: bool = Field(
        True, description="Stone coffins, in the burial chamber and in chambers."
    )
    canopic_jars: bool = Field(True, description="The four jars that stand around a sarcophagus.")
    altars: bool = Field(True, description="Offering tables.")
    statues: bool = Field(True, description="Statues and colossi of each floor's patron.")
    vases: bool = Field(True, description="Vases and amphorae: whole, toppled or broken.")
    chests: bool = Field(True, description="Chests, shut or rifled.")
    debris: bool = Field(True, description="Fallen stones, potsherds and bones.")
    reliefs: bool = Field(True, description="Carved panels and winged suns.")
    murals: bool = Field(True, description="Painted scenes on the walls.")
    columns: bool = Field(True, description="Hypostyle columns, and their stumps.")
    obelisks: bool = Field(True, description="Obelisks in the plaza and in tall rooms.")
    guardians: bool = Field(True, description="The two sphinxes before the portico.")
    vines: bool = Field(True, description="Creepers that hang from the ceilings.")
    planks: bool = Field(True, description="The boards and shoring that robbers left.")
    cobwebs: bool = Field(True, description="Webs under the ceilings, which stop nothing.")
    friezes: bool = Field(True, description="A band of each floor's colour along its walls.")
    mosaics: bool = Field(True, description="Patterns of each floor's colour in its paving.")
