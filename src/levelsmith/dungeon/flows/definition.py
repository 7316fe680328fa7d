"""What a flow consists of."""

import dataclasses
import functools
import re
from dataclasses import dataclass
from typing import Any, Literal

from levelsmith.core.settings.files import toml_value
from levelsmith.voxel.promises import Source

Purpose = Literal["", "hub", "rest", "boss", "treasure", "danger"]

_SOURCES_BY_WORD: dict[str, Source] = {
    "lever": "lever",
    "switch": "lever",
    "puzzle": "puzzle",
    "small": "chest",
    "key": "pedestal",
    "boss": "boss",
    "skull": "boss",
}


def usual_source(item: str) -> Source:
    """How an item is given if a flow does not say, going by the words of its name."""
    words = re.findall("[a-z]+", item.lower())
    return next((source for word, source in _SOURCES_BY_WORD.items() if word in words), "chest")


@dataclass(frozen=True)
class Holding:
    """An item that lies in a room, and how it is given."""

    item: str
    count: int = 1
    source: Source = "chest"
    code: str = ""
    """For a puzzle, the code of its level."""


@dataclass(frozen=True)
class FlowRoom:
    name: str
    kind: str | None = None
    """A room kind of the theme. Without one, the theme's rules choose."""
    floor: int | None = None
    """0 is the top floor."""
    size: tuple[int, int] | None = None
    """Its least width and depth, in cells."""
    holds: tuple[Holding, ...] = ()
    purpose: Purpose = ""
    """Its part in the pacing, which guides the choice of its kind, loot and creatures."""


@dataclass(frozen=True)
class Link:
    from_: str
    to: str
    needs: str = ""
    count: int = 1
    consumes: bool = False
    one_way: bool = False
    secret: bool = False

    def __str__(self) -> str:
        return f"the link from {self.from_} to {self.to}"


@dataclass(frozen=True)
class Flow:
    start: str
    goal: str
    rooms: tuple[FlowRoom, ...]
    links: tuple[Link, ...]

    @functools.cached_property
    def numbers(self) -> dict[str, int]:
        """The place of each room among the rooms, by its name."""
        return {room.name: number for number, room in enumerate(self.rooms)}

    @functools.cached_property
    def ends(self) -> list[tuple[int, int]]:
        """For each link, the numbers of the rooms that it leads from and to."""
        return [(self.numbers[link.from_], self.numbers[link.to]) for link in self.links]

    @property
    def floors(self) -> int:
        """How many floors it has, down to the lowest that a room names."""
        return max(room.floor or 0 for room in self.rooms) + 1

    @property
    def locks(self) -> int:
        return sum(bool(link.needs) for link in self.links)

    def as_json(self) -> dict[str, Any]:
        """The flow as a file holds it. Keys that have their default values are left out."""
        return {
            "start": self.start,
            "goal": self.goal,
            "rooms": [_room_as_json(room) for room in self.rooms],
            "links": [_without_defaults(link) for link in self.links],
        }

    def as_toml(self) -> str:
        """The text of a flow file, ready to edit."""
        values = self.as_json()
        lines = [f"{key} = {toml_value(values[key])}" for key in ("start", "goal")]
        for group in ("rooms", "links"):
            for table in values[group]:
                lines += ["", f"[[{group}]]", *(_toml_line(*pair) for pair in table.items())]
        return "\n".join(lines) + "\n"


def _without_defaults(record: Holding | FlowRoom | Link) -> dict[str, Any]:
    pairs = ((field, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {field.name.rstrip("_"): value for field, value in pairs if value != field.default}


def _room_as_json(room: FlowRoom) -> dict[str, Any]:
    values = _without_defaults(room)
    if isinstance(room.size, tuple):
        values["size"] = list(room.size)
    if room.holds:
        values["holds"] = [_without_defaults(each) | {"source": each.source} for each in room.holds]
    return values


def _toml_line(key: str, value: Any) -> str:
    text = f"[{', '.join(map(_toml_holding, value))}]" if key == "holds" else toml_value(value)
    return f"{key} = {text}"


def _toml_holding(holding: dict[str, Any]) -> str:
    """Its plain name if that says it all, or else a table."""
    usual = "source", usual_source(holding["item"])
    pairs = [
        f"{key} = {toml_value(value)}" for key, value in holding.items() if (key, value) != usual
    ]
    return toml_value(holding["item"]) if len(pairs) == 1 else f"{{ {', '.join(pairs)} }}"
