"""What a screen may send to its game. docs/reference/http-api.md outlines both directions."""

import dataclasses
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from levelsmith.game import Controls
from levelsmith.puzzle.winning import Laid

MOST_TICKS_A_STEP = 300
_MOST_PIECES = 4096


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True)


class Placement(_Message):
    """Where a piece of a puzzle lies."""

    piece: int
    way: int
    x: int
    y: int


class Input(_Message):
    """What is pressed from now on."""

    type: Literal["input"]
    forward: float = Field(0, ge=-1, le=1)
    right: float = Field(0, ge=-1, le=1)
    jump: bool = False
    sprint: bool = False
    yaw: float = Field(0, ge=-1e6, le=1e6)
    pitch: float = Field(0, ge=-1.6, le=1.6)
    hit: bool = False
    place: bool = False
    slot: int = Field(0, ge=0)
    chipping: bool = False
    use: bool = False
    answer: list[Placement] = Field([], max_length=_MOST_PIECES)
    """A placement for each piece of the open puzzle."""
    leave: bool = False
    """Step back from the open puzzle."""

    def controls(self) -> Controls:
        pressed = {each.name: getattr(self, each.name) for each in dataclasses.fields(Controls)}
        pressed["answer"] = tuple(Laid(**dict(each)) for each in self.answer)
        return Controls(**pressed)


class Run(_Message):
    """Start or stop the clock. A game starts stopped."""

    type: Literal["run"]
    running: bool
    until: int | None = Field(None, ge=0)
    """The tick at which the clock waits for another of these messages."""


class Step(_Message):
    """Take some ticks at once."""

    type: Literal["step"]
    ticks: int = Field(ge=1, le=MOST_TICKS_A_STEP)


class Teleport(_Message):
    type: Literal["teleport"]
    place: int = Field(ge=0)
    """An index into the places of the `start` message."""


class Restore(_Message):
    """The answer to `start`, if the query has `keep`. Without a save, the run is a new one."""

    type: Literal["restore"]
    save: dict[str, str] | None = Field(None, fail_fast=True)


Message = Input | Run | Step | Teleport
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
