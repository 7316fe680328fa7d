"""Kinds of room, as a theme describes them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from levelsmith.themes.finds import Share
from levelsmith.themes.furniture import Furnishing
from levelsmith.themes.hand_made.build import Build, Stands
from levelsmith.themes.hand_made.files import File, NamedFile
from levelsmith.themes.hand_made.rooms import room_of
from levelsmith.themes.materials import Roles
from levelsmith.themes.tables import MistakeError, SolidName, Table

Shape = Literal["rectangle", "round", "cross", "cave"]
Ceiling = Literal["flat", "vaulted", "double"]
Feature = Literal["pillars", "gallery", "sunken", "chasm", "water", "lava"]
Paving = Literal["plain", "border", "checker", "grid", "rings", "diamonds", "patches"]
Depths = Literal["dry", "water", "lava"]
Purpose = Literal["hub", "rest", "boss", "treasure", "danger"]

MOST_VEINS = 4

Side = Annotated[int, Field(ge=3, le=63)]


class CastingRules(Table):
    """Which rooms may be of a kind, and how many.

    A kind with `start`, `goal`, `before_goal` or `purposes` is kept for the rooms that those name.
    """

    weight: float = Field(1, ge=0, le=1000)
    """How often it is chosen, against the other kinds that suit a room."""
    exactly: int | None = Field(None, ge=0)
    at_most: int | None = Field(None, ge=0)
    depth: tuple[Share, Share] = (0, 1)
    """How far along the quest it may lie, from 0 at the start to 1."""
    dead_end: bool = False
    """Whether it is only for rooms that have one link."""
    start: bool = False
    goal: bool = False
    before_goal: bool = False
    """Whether it is for the last room before the goal."""
    purposes: tuple[Purpose, ...] = ()
    size: tuple[Side, Side] = (7, 11)
    """Its least and its greatest side, in cells."""
    feature_chance: Share = 0.7
    """The share of its rooms that get one of its features."""

    def mistakes(self) -> Iterator[MistakeError]:
        for key, (least, most) in (("depth", self.depth), ("size", self.size)):
            if least > most:
                yield MistakeError("write the least first, then the greatest", key)
        if self.exactly is not None and self.at_most is not None and self.exactly > self.at_most:
            yield MistakeError(f"it is more than at_most, which is {self.at_most}", "exactly")


class RoomKind(CastingRules):
    """Naming a shape, a ceiling or a feature twice makes it twice as likely."""

    name: str
    roles: Roles
    """The theme's roles, with those that the kind names in their place."""
    shapes: tuple[Shape, ...] = Field(("rectangle",), min_length=1)
    ceilings: tuple[Ceiling, ...] = Field(("flat",), min_length=1)
    features: tuple[Feature, ...] = ()

    trim: bool = True
    """Whether it has a plinth, pilasters and ribs. A cave never has."""
    plinth: int = Field(1, ge=0, le=3)
    """How many layers at the foot of its walls are of the trim. Two make a wainscot."""
    timbered: bool = False
    """Whether a rectangular room has posts and beams, and a pitched roof in place of a vault."""
    corbelled: bool = False
    """Whether its ceiling rises in steps from the walls, in place of a vault or of beams."""
    frieze: SolidName | None = None
    """The material of a band round its walls, over the doorways."""
    drifts: bool = False
    """Whether the paving's inlay is heaped against its walls."""
    paving: Paving = "border"
    inlay: SolidName | None = None
    """The second material of its paving, if that is not the trim."""
    runner: SolidName | None = None
    """The material of a carpet along its axis."""
    dais: bool = False
    pillars: bool = False
    """Whether it has pillars as well as its feature."""
    depths: Depths = "dry"
    """What lies at the bottom of its chasm."""
    shored: bool = False
    """Whether posts and caps shore it up. They are of the materials of its pillars and trim."""
    veins: tuple[SolidName, ...] = Field((), max_length=MOST_VEINS)
    """The material of each seam that winds through its walls and ceiling."""
    wear: Share = 0.12
    """The share of each material that is worn, where the theme has a worn one for it."""

    furniture: tuple[Furnishing, ...] = Field((), max_length=64)
    torches: bool = True
    """Whether torches line its walls. Without them it gets only as many as one needs to see."""
    creatures: float = Field(1, ge=0, le=10)
    loot: float = Field(1, ge=0, le=10)
    """How many creatures and how much loot it has, against a plain room."""

    file: tuple[NamedFile, ...] = ()
    """The hand-made builds to draw its rooms from. The keys below are for each of them."""
    stands: Stands | None = None
    """Whether a build is walled in or stands in a hall, if its looks do not tell."""
    floor: int | None = None
    """The layer of a build that lies level with the dungeon's floor."""
    doorways: tuple[tuple[int, int, int], ...] = Field((), max_length=64)
    """The cell of a build in which one stands in each of its doorways."""
    scale: int = Field(1, ge=1, le=64)
    """How many voxels of a model go to a cell."""

    @property
    def builds(self) -> list[Build]:
        return [self.build_of(file) for file in self.file]

    def build_of(self, file: File) -> Build:
        return room_of(file, self.stands, self.floor, self.doorways, self.scale)

    def mistakes(self) -> Iterator[MistakeError]:
        yield from super().mistakes()
        for key in ("stands", "floor", "doorways", "scale"):
            if key in self.model_fields_set and not self.file:
                yield MistakeError("it is only for a kind that has a `file`", key)
