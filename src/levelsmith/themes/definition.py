"""All that a theme's files may say, once they are merged with those that the theme extends."""

import graphlib
import re
from collections.abc import Mapping
from typing import Any, Self, get_args

from pydantic import Field, model_validator

from levelsmith.themes.finds import Find, Loot
from levelsmith.themes.furniture import Furnishing
from levelsmith.themes.kinds import RoomKind
from levelsmith.themes.materials import MaterialTable, Roles, kind_for
from levelsmith.themes.props.gates import GATE_HOST, ITEM_COLORS, GateStyle, GateTable
from levelsmith.themes.props.secret import SECRET_HOST
from levelsmith.themes.props.shapes import ERASE
from levelsmith.themes.props.tables import PartTable, PropTable
from levelsmith.themes.tables import (
    HexColor,
    MaterialName,
    MistakeError,
    Names,
    NewName,
    PropName,
    Table,
)

_DIMMEST_LAMP = 12
_TAKEN_MATERIALS = ("air", "terrain", GATE_HOST.name, SECRET_HOST)


class Definition(Table):
    name: str = Field(min_length=1, max_length=80)
    extends: str | None = None
    materials: dict[NewName, MaterialTable]
    ground: tuple[MaterialName, MaterialName, MaterialName]
    """What the dungeon is dug into, from the surface down."""
    roles: Roles
    colors: dict[NewName, HexColor] = Field(default_factory=dict)
    parts: dict[NewName, PartTable] = Field(default_factory=dict)
    props: dict[NewName, PropTable] = Field(default_factory=dict)
    gates: dict[GateStyle, GateTable]
    kinds: dict[NewName, RoomKind] = Field(min_length=1)
    worn: dict[MaterialName, MaterialName] = Field(default_factory=dict)
    """What a material of a room becomes where it is cracked or overgrown."""
    furniture: tuple[Furnishing, ...] = Field((), max_length=64)
    """What every room gets after the furniture of its kind."""
    lamp: PropName | None = None
    """The prop that lights a floor which is far from any wall."""
    creatures: dict[NewName, Find] = Field(default_factory=dict)
    loot: dict[NewName, Loot] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _give_kinds_their_names_and_roles(cls, values: Any) -> Any:
        kinds = {}
        for name, kind in _group(values, "kinds").items():
            kinds[name] = kind
            if isinstance(kind, dict) and isinstance(kind.get("roles", {}), dict):
                roles = _group(values, "roles") | kind.get("roles", {})
                kinds[name] = kind | {"name": name, "roles": roles}
        return values | {"kinds": kinds} if kinds else values

    @model_validator(mode="after")
    def _check_materials(self) -> Self:
        for name in self.materials:
            if name in _TAKEN_MATERIALS or re.search(r"_prop\d?$", name):
                raise MistakeError("Levelsmith uses this name; choose another", "materials", name)
        for layer, name in enumerate(self.ground):
            self._require(name, "solid", "ground", layer)
        for role, name in self.roles:
            self._require(name, kind_for(role), "roles", role)
        for kind in self.kinds.values():
            for role, name in kind.roles:
                self._require(name, kind_for(role), "kinds", kind.name, "roles", role)
            for key, paving in (("inlay", kind.inlay), ("runner", kind.runner)):
                if paving is not None:
                    self._require(paving, "solid", "kinds", kind.name, key)
        for name, worn in self.worn.items():
            self._require(worn, "solid", "worn", name)
        return self

    @model_validator(mode="after")
    def _check_sculptures(self) -> Self:
        for style in get_args(GateStyle):
            if style not in self.gates:
                raise MistakeError("it is missing", "gates", style)
        for name in self.colors:
            if name in (*ITEM_COLORS, ERASE):
                raise MistakeError("Levelsmith uses this name; choose another", "colors", name)
        for name in self.parts:
            if name in self.props:
                raise MistakeError("a prop has this name too", "parts", name)
        pasted = {name: table.pasted for name, table in (self.parts | self.props).items()}
        try:
            graphlib.TopologicalSorter(pasted).prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            group = "props" if cycle[0] in self.props else "parts"
            problem = f"it is pasted into itself: {' -> '.join(cycle)}"
            raise MistakeError(problem, group, cycle[0], "shapes") from None
        return self

    @model_validator(mode="after")
    def _check_lamp(self) -> Self:
        if self.lamp is not None and (light := self.props[self.lamp].light) < _DIMMEST_LAMP:
            problem = f"it needs a light of {_DIMMEST_LAMP} or more, and {self.lamp} has {light}"
            raise MistakeError(problem, "lamp")
        return self

    def _require(self, material: str, kind: str, *where: str | int) -> None:
        if (found := self.materials[material].kind) != kind:
            problem = f'it needs a material of the kind "{kind}", and {material} is "{found}"'
            raise MistakeError(problem, *where)


def names_in(values: Mapping[str, Any]) -> Names:
    """What the unchecked values define, against which the names in them are then checked."""
    return {
        "material": _group(values, "materials"),
        "prop": _group(values, "props"),
        "prop or part": _group(values, "parts") | _group(values, "props"),
        "colour": [*_group(values, "colors"), *ITEM_COLORS, ERASE],
    }


def _group(values: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A table of the values. If it is anything else, validation will say so."""
    group = values.get(key)
    return group if isinstance(group, dict) else {}
