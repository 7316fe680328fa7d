"""A theme's corridors in numbers: the heights of their cross-section, and every material."""

import functools
from typing import NamedTuple

from levelsmith.themes import Theme
from levelsmith.themes.passages import Section

TORCH_HEIGHT = 2


class Heights(NamedTuple):
    """Of the air across a corridor, which is three cells wide."""

    sides: int
    middle: int


# Those of the corridor, and those within a frame.
_SECTIONS: dict[Section, tuple[Heights, Heights]] = {
    "arched": (Heights(4, 5), Heights(3, 4)),
    "square": (Heights(4, 4), Heights(4, 4)),
    "timbered": (Heights(4, 4), Heights(3, 3)),
    "rough": (Heights(3, 4), Heights(3, 4)),
    "corbelled": (Heights(3, 5), Heights(3, 4)),
}


class Style(NamedTuple):
    section: Heights
    in_a_frame: Heights
    wall: str
    floor: str
    ceiling: str
    stair: str
    frame: str


@functools.lru_cache(16)
def style_of(theme: Theme) -> Style:
    table, roles = theme.definition.corridors, theme.roles
    section, in_a_frame = _SECTIONS[table.section]
    return Style(
        section,
        section if table.frame_prop else in_a_frame,
        wall=table.wall or roles.wall,
        floor=table.floor or roles.floor,
        ceiling=table.ceiling or roles.ceiling,
        stair=table.stair or roles.stair,
        frame=table.frame or roles.trim,
    )
