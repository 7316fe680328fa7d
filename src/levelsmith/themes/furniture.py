"""How a theme says where a room's furniture goes."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from levelsmith.themes.tables import MistakeError, MistakesError, Table, known_name
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST

Place = Literal[
    "head", "centre", "rows", "aisle", "grid", "corners", "bays", "piers", "walls", "edges",
    "scattered", "axis", "lanes", "crossings",
]  # fmt: skip

SPACE = "."
_TURN_OF_MARK = {">": EAST, "^": NORTH, "<": WEST}
_MOST_WORDS = 64


class Member(NamedTuple):
    """One word of a group: a prop, or `SPACE` for an empty cell."""

    prop: str
    turn: int


def rows_of(group: str) -> list[list[Member]]:
    """The rows of a group such as "shelf . shelf / stool^", from the back to the front."""
    return [[_member(word) for word in row.split()] for row in group.split("/")]


def _member(word: str) -> Member:
    if word[-1] in _TURN_OF_MARK:
        return Member(word[:-1], _TURN_OF_MARK[word[-1]])
    return Member(word, SOUTH)


def _check_group(group: str, info: ValidationInfo) -> str:
    names = [member.prop for row in rows_of(group) for member in row]
    if len(names) > _MOST_WORDS:
        raise ValueError(f"a group may have {_MOST_WORDS} words")
    if set(names) <= {SPACE}:
        raise ValueError("it names no prop")
    unknown = []
    for name in dict.fromkeys(name for name in names if name != SPACE):
        try:
            known_name("prop", name, info)
        except MistakeError as mistake:
            unknown.append(mistake)
    if unknown:
        raise MistakesError(unknown)
    return group


Group = Annotated[str, AfterValidator(_check_group)]


class Furnishing(Table):
    """Props, and the places in a room that get them."""

    at: Place
    props: Annotated[
        tuple[Group, ...],
        BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
        Field(min_length=1, max_length=32),
    ]
    """Each place gets one of these groups. If the one drawn does not fit, the next is tried."""
    chance: float = Field(1, ge=0, le=1)
    """The share of the places that get one."""
    most: int = Field(10_000, ge=1, le=10_000)
    """How many groups a room gets at most."""
    gap: int = Field(1, ge=1, le=16)
    """The free cells between the groups of `rows`, `aisle` and `grid`."""
    height: int = Field(0, ge=0, le=10)
    """How far over the floor a prop is mounted, if a wall supports it."""
