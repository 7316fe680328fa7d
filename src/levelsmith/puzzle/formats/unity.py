"""The level format of the Unity game BlocksPuzzleGame: its tables, and how one level is read."""

from typing import Annotated, Any, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from levelsmith.core.errors import InputError
from levelsmith.puzzle.formats.records import BoardSide, Coordinate, validated
from levelsmith.puzzle.level import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    WHOLE,
    Difficulty,
    Level,
    Piece,
    Rgba,
    shared_cell,
)
from levelsmith.puzzle.settings import IN_ANY_CASE

# The game's part type is an index into this table. Type 0 is the cube. Then come the Outward and
# the Inward triangle that point right, and likewise left, up and down.
PART_QUARTERS = (
    WHOLE,
    *(WEST, WHOLE ^ EAST),
    *(EAST, WHOLE ^ WEST),
    *(SOUTH, WHOLE ^ NORTH),
    *(NORTH, WHOLE ^ SOUTH),
)

_Channel = Annotated[float, Field(strict=True, ge=0, le=1)]


class UnityColor(TypedDict):
    r: _Channel
    g: _Channel
    b: _Channel
    a: NotRequired[Annotated[float, Field(strict=True, ge=0, le=255)]]


class _PartRecord(TypedDict):
    type: Annotated[int, Field(strict=True, ge=0, le=len(PART_QUARTERS) - 1)]
    gridX: Coordinate
    gridY: Coordinate


class _BlockRecord(TypedDict):
    partsSerializable: Annotated[list[_PartRecord], Field(min_length=1)]
    blockColor: UnityColor


class _LevelRecord(TypedDict):
    blockCount: Annotated[int, Field(strict=True)]
    gridSize: BoardSide
    blockDatas: Annotated[list[_BlockRecord], Field(min_length=1)]
    difficulty: NotRequired[Annotated[Difficulty, IN_ANY_CASE]]


_LEVEL = TypeAdapter(_LevelRecord)


def rgba_of(color: UnityColor) -> Rgba:
    """A colour's four channels."""
    return color["r"], color["g"], color["b"], color.get("a", 1.0)


def hex_of(color: Rgba) -> str:
    """The nearest `#rrggbb`."""
    return "#" + bytes(round(channel * 255) for channel in color[:3]).hex()


def read_level(value: Any) -> Level:
    """The level that one entry of `levelsData` describes."""
    record = validated(_LEVEL, value)
    claimed, blocks = record["blockCount"], record["blockDatas"]
    if claimed != len(blocks):
        raise InputError(f"blockCount is {claimed}, but blockDatas holds {len(blocks)}")
    size, pieces = record["gridSize"], tuple(map(_read_piece, blocks))
    return Level(size, size, pieces, difficulty=record.get("difficulty"))


def _read_piece(block: _BlockRecord) -> Piece:
    cells = [
        shared_cell(part["gridX"], part["gridY"], PART_QUARTERS[part["type"]])
        for part in block["partsSerializable"]
    ]
    color = rgba_of(block["blockColor"])
    return Piece(tuple(cells), hex_of(color), color)
