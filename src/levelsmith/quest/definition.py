"""The quest: where a level starts and ends, and the gates and pickups in between."""

import collections
import dataclasses
import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import PathLike
from levelsmith.core.settings.files import read_settings
from levelsmith.quest.body import Body
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.promises import Gate, Pickup
from levelsmith.voxel.region import Region

Promise = TypeVar("Promise", Gate, Pickup)

# Pydantic's name for that problem.
_UNKNOWN_KEY = "unexpected_keyword_argument"


@dataclass(frozen=True)
class Quest:
    """What a level promises. Positions are cells to stand in."""

    start: Cell
    goal: Cell
    gates: tuple[Gate, ...] = ()
    pickups: tuple[Pickup, ...] = ()
    goal_lo: Cell | None = None
    """With `goal_hi`, a box around the goal that a game may count as the goal."""
    goal_hi: Cell | None = None
    body: Body = field(default_factory=Body)

    # Pydantic reads this in the gates, the pickups and the body too.
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    def __post_init__(self) -> None:
        object.__setattr__(self, "gates", _with_ids(self.gates))
        object.__setattr__(self, "pickups", _with_ids(self.pickups))
        ids = collections.Counter(each.id for each in self.gates + self.pickups)
        if repeated := [name for name, count in ids.items() if count > 1]:
            raise InputError(f"two gates or pickups have the id {quoted(repeated[0])}")
        if (self.goal_lo is None) != (self.goal_hi is None) or not self.goal_box.holds(self.goal):
            raise InputError("goal_lo and goal_hi must be the corners of a box around the goal")

    @property
    def goal_box(self) -> Box:
        """Where a game declares the win."""
        if self.goal_lo is None or self.goal_hi is None:
            return Box.spanning(self.goal, self.goal)
        return Box(self.goal_lo, self.goal_hi)

    def as_json(self) -> dict[str, Any]:
        """The quest as files hold it. What only some quests have is left out of the others."""
        values: dict[str, Any] = {
            "start": list(self.start),
            "goal": list(self.goal),
            "gates": [{**vars(each), "lo": [*each.lo], "hi": [*each.hi]} for each in self.gates],
            "pickups": [_pickup_as_json(each) for each in self.pickups],
        }
        if self.goal_lo is not None:
            values["goal_lo"], values["goal_hi"] = map(list, self.goal_box)
        if self.body != Body():
            values["body"] = dataclasses.asdict(self.body)
        return values

    @classmethod
    def from_json(cls, values: object) -> "Quest":
        """The quest that `as_json` gave, or that someone typed. A mistake is named by its place."""
        try:
            return _adapter().validate_python(values)
        except ValidationError as error:
            # A misspelt key is also reported as a missing one, which tells the user less.
            problem = min(error.errors(), key=lambda each: each["type"] != _UNKNOWN_KEY)
            raise InputError(_describe(problem)) from None


def quest_of(region: Region) -> Quest | None:
    """The quest of a region that holds a whole level."""
    if "quest" not in region.about:
        return None
    try:
        return Quest.from_json(region.about["quest"])
    except InputError as error:
        raise InputError(f"this level's quest is damaged: {error}") from None


def load_quest(path: PathLike, defaults: Mapping[str, Any] | None = None) -> Quest:
    """The quest of a JSON or TOML file. `defaults` has values for keys that the file lacks."""
    values = read_settings(path)
    try:
        return Quest.from_json({**(defaults or {}), **values})
    except InputError as error:
        raise InputError(f"in {path}, {error}") from None


def _with_ids(promises: Iterable[Promise]) -> tuple[Promise, ...]:
    """Each that has no id gets the next free one of its kind, such as `gate_2` or `secret_1`."""
    given = tuple(promises)
    taken = {each.id for each in given}
    counts: collections.Counter[str] = collections.Counter()

    def with_id(promise: Promise) -> Promise:
        if promise.id:
            return promise
        kind = "pickup" if isinstance(promise, Pickup) else "gate" if promise.needs else "secret"
        counts[kind] += 1
        while f"{kind}_{counts[kind]}" in taken:
            counts[kind] += 1
        # The promise has been checked, and `dataclasses.replace` would spend long on it again.
        named = object.__new__(type(promise))
        vars(named).update(vars(promise), id=f"{kind}_{counts[kind]}")
        return named

    return tuple(map(with_id, given))


def _pickup_as_json(pickup: Pickup) -> dict[str, Any]:
    values = {**vars(pickup), "position": list(pickup.position)}
    if not pickup.code:
        del values["code"]
    return values


@functools.cache
def _adapter() -> TypeAdapter[Quest]:
    return TypeAdapter(Quest)


def _describe(problem: Any) -> str:
    place = problem["loc"]
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place)
    name = name.lstrip(".") or "the quest"
    if problem["type"] == _UNKNOWN_KEY:
        tables = {"gates": Gate, "pickups": Pickup, "body": Body}
        keys = [each.name for each in dataclasses.fields(tables.get(place[0], Quest))]
        return f"there is no key {quoted(name)}; {suggestion(str(place[-1]), keys)}"
    if problem["type"] == "missing":
        return f"{name} is missing"
    if problem["type"] == "value_error":
        return f"{name}: {problem['ctx']['error']}"
    return f"{name} is {quoted(problem['input'])}; {_requirement(name, problem)}"


def _requirement(name: str, problem: Any) -> str:
    """What a value must be, in the words of a file and not of Python."""
    if name in ("gates", "pickups"):
        return f"it must be a list; in TOML, begin each with [[{name}]]"
    if problem["type"] in ("tuple_type", "too_long"):
        return "it must be a list of three whole numbers, as in [4, -2, 17]"
    if problem["type"] == "dataclass_type":
        return "it must be a table of keys and values"
    if problem["type"].startswith("int_"):
        return "it must be a whole number"
    return str(problem["msg"]).replace("Input should", "it must")
