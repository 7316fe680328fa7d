"""Kinds of room, as a theme describes them."""

from typing import Literal

from levelsmith.core.settings import SettingsModel

Shape = Literal["rectangle", "round", "cross", "cave"]
Ceiling = Literal["flat", "vaulted", "double"]
Feature = Literal["pillars", "gallery", "sunken", "chasm", "water", "lava"]


class RoomKind(SettingsModel):
    name: str
    shapes: tuple[Shape, ...] = ("rectangle",)
    ceilings: tuple[Ceiling, ...] = ("flat",)
    features: tuple[Feature, ...] = ()
    size: tuple[int, int] = (7, 11)
    """Its least and its greatest side, in cells."""
