"""Which of a theme's props are asked for."""

from collections.abc import Iterable

from levelsmith.themes.definition import Definition
from levelsmith.themes.furniture import SPACE, Furnishing, rows_of


def props_in(furniture: Iterable[Furnishing]) -> set[str]:
    rows = (row for rule in furniture for group in rule.props for row in rows_of(group))
    return {member.prop for row in rows for member in row} - {SPACE}


def unused_props(definition: Definition) -> list[str]:
    """Those that nothing places and nothing pastes."""
    corridors = definition.corridors
    sculptures = definition.parts, definition.props, definition.gates, definition.creatures
    used = {
        *props_in(definition.furniture),
        *(name for kind in definition.kinds.values() for name in props_in(kind.furniture)),
        *(name for rule in corridors.furniture for name in rule.props),
        *(corridors.frame_prop, corridors.track, corridors.track_bend, corridors.track_slope),
        *(definition.lamp, definition.doorways.prop, *definition.boss.pasted),
        *(each.prop for each in definition.way_in.props),
        *(name for tables in sculptures for table in tables.values() for name in table.pasted),
    }
    return [name for name in definition.props if name not in used]
