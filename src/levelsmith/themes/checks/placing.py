"""Furniture that can never be placed."""

from collections.abc import Iterator, Mapping

from levelsmith.themes.definition import Definition
from levelsmith.themes.furniture import SPACE, Furnishing, rows_of
from levelsmith.themes.kinds import RoomKind
from levelsmith.themes.props.tables import PropTable
from levelsmith.themes.tables import MistakeError

_AWAY_FROM_WALLS = ("centre", "rows", "aisle", "grid", "edges")
# The most layers of air over a floor: under a flat ceiling, and under any other.
_FLAT_ROOM, _TALLEST_ROOM = 6, 12


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    for number, rule in enumerate(definition.furniture):
        for cause in _causes(rule, definition.props, None):
            yield MistakeError(cause, "furniture", number)
    for name, kind in definition.kinds.items():
        for number, rule in enumerate(kind.furniture):
            for cause in _causes(rule, definition.props, kind):
                yield MistakeError(cause, "kinds", name, "furniture", number)


def _causes(
    rule: Furnishing, props: Mapping[str, PropTable], kind: RoomKind | None
) -> Iterator[str]:
    highest = _FLAT_ROOM if kind and _is_flat(kind) else _TALLEST_ROOM
    for group in rule.props:
        names = dict.fromkeys(member.prop for row in rows_of(group) for member in row)
        names.pop(SPACE, None)
        for name in (name for name in names if name in props):
            prop, never = props[name], f"{name} can never be placed"
            is_mounted = prop.support == "wall"
            if is_mounted and len(names) == 1 and rule.at in _AWAY_FROM_WALLS:
                yield f'{never}: it needs a wall, and "{rule.at}" has none; try "bays" or "walls"'
            elif (top := prop.size[1] + rule.height * is_mounted) > highest:
                yield f"{never}: its top is {top} cells up, and the ceiling {highest} at most"


def _is_flat(kind: RoomKind) -> bool:
    is_low = set(kind.ceilings) == {"flat"} and "gallery" not in kind.features
    return is_low and "cave" not in kind.shapes and not kind.file
