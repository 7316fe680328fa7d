"""Every setting of the pyramid, with its default and its limits."""

import functools
from collections.abc import Mapping, Set, Sized
from typing import Self

from pydantic import Field, field_validator, model_validator

from levelsmith.core.settings import SettingsModel
from levelsmith.core.settings.versions import version_field
from levelsmith.pyramid.decor import Decor
from levelsmith.pyramid.materials import MaterialSettings
from levelsmith.pyramid.seals import Seals
from levelsmith.voxel.box import CHUNK
from levelsmith.voxel.desert import DesertSettings
from levelsmith.voxel.spawner import SpawnerSettings
from levelsmith.voxel.terrain.ground import TerrainSettings

# Raised whenever a seed and its settings come to give another tomb.
GENERATOR_VERSION = 1

FARTHEST_CENTER = 1_000_000_000
# The layers above the base plane that hold the burial chamber, the grotto and the cavern.
UNDERCROFT_HEIGHT = 16
# Eight floors to a chunk would leave less than a slab, two cells of headroom and a ceiling.
_FLOORS_PER_CHUNK = (4, 2, 1)
_LEAST_ABOVE_GROUND = 20
_LEAST_HEIGHT_FOR_TALL_FLOORS = 80


class Shape(SettingsModel):
    center: tuple[int, int] = Field(
        (0, 0), description="The [x, z] of the pyramid's axis, each within a billion of 0."
    )
    height: int = Field(128, ge=64, le=1024, description="From the base plane to the apex.")
    half_width: int | None = Field(
        None,
        ge=64,
        le=1024,
        description="Where the sides stop widening and run straight down. Unset, the height.",
    )
    above_ground: int | None = Field(
        None,
        description="How much stands above the sand: from 20 to the height less 16 and two floors. "
        "Unset, 5/16 of the height.",
    )

    @field_validator("center", mode="before")
    @classmethod
    def _two_numbers(cls, center: object) -> object:
        center = center.split(",") if isinstance(center, str) else center
        if not isinstance(center, Sized) or isinstance(center, Mapping | Set) or len(center) != 2:
            raise ValueError("it must be two whole numbers, as in [100, -40]")
        return center

    @field_validator("center")
    @classmethod
    def _within_reach(cls, center: tuple[int, int]) -> tuple[int, int]:
        if max(map(abs, center)) > FARTHEST_CENTER:
            raise ValueError(f"x and z must lie within {FARTHEST_CENTER:,} of 0")
        return center

    @property
    def exposed_height(self) -> int:
        return self.height * 5 // 16 if self.above_ground is None else self.above_ground


class Exterior(SettingsModel):
    accent_bands: bool = Field(True, description="Coloured courses near the foot of the faces.")
    ruin: float = Field(0.5, ge=0, le=1, description="How much of the casing is lost or cracked.")


class Floors(SettingsModel):
    per_chunk_min: int = Field(1, ge=1, le=8, description="The fewest floors in 16 layers.")
    per_chunk_max: int = Field(
        2, ge=1, le=8, description="The most floors in 16 layers; 4, 2 or 1 is used."
    )
    complexity: float = Field(
        0.5, ge=0, le=1, description="Higher means smaller cells, more loops and more drop-pits."
    )
    room_density: float = Field(0.5, ge=0, le=1, description="How many rooms are tried.")
    secret_passages: bool = Field(True, description="Shortcuts behind thin panels.")
    pits_min: int = Field(
        0, ge=0, le=4, description="The fewest drop-pits on the highest floor that may have any."
    )

    @model_validator(mode="after")
    def _has_a_pitch(self) -> Self:
        if not self._counts():
            raise ValueError(
                f"floors.per_chunk_min to floors.per_chunk_max is {self.per_chunk_min} to "
                f"{self.per_chunk_max}; that range must hold 1, 2 or 4"
            )
        return self

    def _counts(self) -> list[int]:
        return [n for n in _FLOORS_PER_CHUNK if self.per_chunk_min <= n <= self.per_chunk_max]

    @property
    def pitch(self) -> int:
        """The layers from one floor's slab to the next."""
        return CHUNK // self._counts()[0]


class River(SettingsModel):
    enabled: bool = Field(True, description="The river grotto, with the vault and its door.")


class Gold(SettingsModel):
    door_price: int = Field(
        20, ge=1, le=50, description="The gold that opens the vault. Twice this is always in reach."
    )
    richness: float = Field(
        0.5, ge=0, le=1, description="How many veins there are beyond what the door needs."
    )


class Fluids(SettingsModel):
    lake: bool = Field(True, description="The lake in the cavern.")
    lava: bool = Field(True, description="The lava pool in the cavern.")
    basins: bool = Field(True, description="The water in the pit rooms.")


class Torches(SettingsModel):
    enabled: bool = Field(True, description="Wall torches and braziers.")
    density: float = Field(
        0.5, ge=0, le=1, description="Tightens the spacing; at 1 it is always the least."
    )
    spacing_min: int = Field(8, ge=2, le=64, description="The least stride between torches.")
    spacing_max: int = Field(20, ge=2, le=64, description="The greatest stride between torches.")
    braziers: bool = Field(True, description="Braziers in the rooms and at the landmarks.")

    @model_validator(mode="after")
    def _spacing_is_a_range(self) -> Self:
        if self.spacing_min > self.spacing_max:
            raise ValueError(
                f"torches.spacing_min is {self.spacing_min}; it must not be more than "
                f"torches.spacing_max, which is {self.spacing_max}"
            )
        return self


class Settings(SettingsModel):
    """All that, with a seed, decides a tomb."""

    generator: int = version_field(GENERATOR_VERSION)
    shape: Shape = Field(default_factory=Shape)
    exterior: Exterior = Field(default_factory=Exterior)
    floors: Floors = Field(default_factory=Floors)
    river: River = Field(default_factory=River)
    gold: Gold = Field(default_factory=Gold)
    seals: Seals = Field(default_factory=Seals)
    fluids: Fluids = Field(default_factory=Fluids)
    torches: Torches = Field(default_factory=Torches)
    decor: Decor = Field(default_factory=Decor)
    spawner: SpawnerSettings = Field(default_factory=SpawnerSettings)
    desert: DesertSettings = Field(default_factory=DesertSettings)
    terrain: TerrainSettings = Field(default_factory=TerrainSettings)
    materials: MaterialSettings = Field(
        default_factory=functools.cache(MaterialSettings.model_construct)
    )

    @model_validator(mode="after")
    def _leaves_room_for_a_floor(self) -> Self:
        height, pitch = self.shape.height, self.floors.pitch
        if pitch == CHUNK and height < _LEAST_HEIGHT_FOR_TALL_FLOORS:
            raise ValueError(
                f"shape.height is {height}; with one floor a chunk it must be "
                f"{_LEAST_HEIGHT_FOR_TALL_FLOORS} or more"
            )
        most = height - UNDERCROFT_HEIGHT - 2 * pitch
        if not _LEAST_ABOVE_GROUND <= self.shape.exposed_height <= most:
            raise ValueError(
                f"shape.above_ground is {self.shape.exposed_height}; at a height of {height} with "
                f"floors {pitch} apart it must be from {_LEAST_ABOVE_GROUND} to {most}"
            )
        return self
