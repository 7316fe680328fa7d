"""The settings and materials of the tomb's dressing."""

from pydantic import Field

from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.materials import Material

DECOR_MATERIALS = (
    Material("decor", "#b8a98c", "plain", resistance=2, host=True),
    Material("cobweb", "#e8e6df", "plain", kind="passable", resistance=1, host=True),
    Material("vine", "#4f7a37", "plain", kind="passable", resistance=1, host=True),
)


class Decor(SettingsModel):
    enabled: bool = Field(True, description="All the props and paint inside and at the portico.")
    density: float = Field(0.5, ge=0, le=1, description="How richly the tomb is dressed.")
