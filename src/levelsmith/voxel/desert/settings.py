"""The settings of the desert dressing."""

from pydantic import Field

from levelsmith.core.settings import SettingsModel


class DesertSettings(SettingsModel):
    enabled: bool = Field(True, description="All that stands on the dunes, but not the dunes.")
    density: float = Field(0.5, ge=0, le=1, description="How often the desert holds something.")
    oases: bool = Field(True, description="Pools with grass, palms and reeds.")
    rocks: bool = Field(True, description="Outcrops and boulders.")
    ruins: bool = Field(True, description="Colonnades, walls, obelisks and fallen gates.")
