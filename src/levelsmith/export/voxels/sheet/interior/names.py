"""The names of rooms on a map, each where it hides the least."""

from collections.abc import Iterator

from PIL import ImageDraw

from levelsmith.export.voxels.sheet.interior.inking import FLOOR, WALL
from levelsmith.export.voxels.sheet.interior.level import box_of
from levelsmith.export.voxels.sheet.interior.space import Space
from levelsmith.export.voxels.sheet.lettering import letter, width_of, wrapped
from levelsmith.export.voxels.sheet.maps import Map
from levelsmith.export.voxels.sheet.symbols import label_of
from levelsmith.voxel.markers import Marker

_KIND_COLOR = "#6e604c"
_LARGEST, _SMALLEST, _SIZE_IN_CELLS = 24, 11, 1.5
_KIND_SHARE, _LINE_HEIGHT = 0.8, 1.12
_MOST_LINES, _MOST_LETTERS = 3, 120
# What it costs to lie a cell off the room's middle, where to cover furniture costs 1.
_PULL = 0.05

_Line = tuple[str, int, str]


def write_name(drawn: Map, space: Space, room: Marker) -> bool:
    """With the room's kind under it if that fits too. False if the name does not fit."""
    name = label_of(str(room.data.get("name", "")))[:_MOST_LETTERS].strip()
    kind = str(room.data.get("room_kind", "")).replace("_", " ")[:_MOST_LETTERS]
    if not name:
        name, kind = label_of(kind), ""
    if not name:
        return True
    left, top, right, bottom = drawn.edges(box_of(room))
    middle = (left + right) / 2, (top + bottom) / 2
    largest = round(min(max(_SIZE_IN_CELLS * drawn.scale, _SMALLEST), _LARGEST))
    for lines in _settings(name, "" if kind == name.lower() else kind, largest, right - left):
        width = max(width_of(text, size) for text, size, _ in lines)
        height = sum(size * _LINE_HEIGHT for _, size, _ in lines)
        area = left, top, right, bottom
        if found := space.best_place((width, height), area, middle, _PULL / drawn.scale):
            (x, y), draw = found[1], ImageDraw.Draw(drawn.image)
            space.take((x, y), (width, height))
            y -= height / 2
            for text, size, color in lines:
                place = x, y + size * _LINE_HEIGHT / 2
                letter(draw, place, text, size, color, room=width + 1, anchor="mm", halo=FLOOR)
                y += size * _LINE_HEIGHT
            return True
    return False


def _settings(name: str, kind: str, largest: int, room: float) -> Iterator[list[_Line]]:
    """Ways to set the words, the best first."""
    for size in [*range(largest, _SMALLEST, -2), _SMALLEST]:
        lines = [(text, size, WALL) for text in wrapped(name, size, room - 6, _MOST_LINES)]
        if kind:
            yield [*lines, (kind, max(round(size * _KIND_SHARE), _SMALLEST), _KIND_COLOR)]
        if not kind or size <= largest * _KIND_SHARE or size == _SMALLEST:
            yield lines
