"""The boxes of a flow's picture: rooms with what they hold, and the locks on links."""

import functools
from collections.abc import Collection, Iterable
from typing import NamedTuple

from levelsmith.export.flows.marks import Figure, Mark, Plate, Point, Polygon, Text
from levelsmith.export.flows.panels import Table
from levelsmith.export.voxels.sheet.lettering import BRIGHT, CARD, FAINT, INK, width_of
from levelsmith.export.voxels.sheet.symbols import (
    GEM,
    GOAL,
    KEY,
    PADLOCK,
    SHAPES_BY_SOURCE,
    START,
    Shape,
)
from levelsmith.quest.looks import item_color
from levelsmith.voxel.colors import darkened, rgb
from levelsmith.voxel.materials import Palette

TEXT_SIZE = 12

_NAME_SIZE = 13
_LINE, _ICON, _ICON_GAP, _PADDING, _RIM, _CORNER = 18, 6.5, 4, 7, 1.5, 7
_MOST_LETTERS = 26
_MOST_HOLDINGS_SHOWN = 4
_PALETTE = Palette(())
_FLOOR_COLORS = ("#7fa3e0", "#69c4a0", "#dba463", "#c48ade", "#e0858f", "#a9c46a")
_ROOM_SHADE = 0.3
_DARKEST_LEGIBLE, _DARKEST_FOR_INK = 150, 130


_width_of = functools.lru_cache(1024)(width_of)


class Row(NamedTuple):
    """A line of text, perhaps after an icon of the same colour."""

    words: str
    color: str
    icon: Shape | None = None
    size: int = TEXT_SIZE

    @property
    def width(self) -> float:
        return _width_of(self.words, self.size) + (2 * _ICON + _ICON_GAP) * bool(self.icon)

    def marks(self, middle: Point) -> Iterable[Mark]:
        (x, y), width = middle, _width_of(self.words, self.size)
        if self.icon:
            icon_x = x - self.width / 2 + _ICON
            points = [(icon_x + across * _ICON, y + down * _ICON) for across, down in self.icon]
            yield Polygon(points, self.color)
        yield Text(self.words, (x + (self.width - width) / 2, y), self.size, self.color, width)


class Label(NamedTuple):
    """Rows on a plate."""

    rows: list[Row]
    color: str
    rim: str
    corner: float = _CORNER
    padding: float = _PADDING

    @property
    def size(self) -> Point:
        width = max(row.width for row in self.rows) + 2 * _PADDING + 2 * _RIM
        return width, len(self.rows) * _LINE + self.padding + 2 * _RIM

    def marks(self, middle: Point) -> Iterable[Mark]:
        (x, y), (width, height) = middle, self.size
        yield Plate(middle, (width, height), self.corner, self.rim)
        yield Plate(middle, (width - 2 * _RIM, height - 2 * _RIM), self.corner - _RIM, self.color)
        for number, row in enumerate(self.rows):
            yield from row.marks((x, y + (number - (len(self.rows) - 1) / 2) * _LINE))

    def as_figure(self) -> Figure:
        width, height = self.size
        return Figure(width, height, list(self.marks((width / 2, height / 2))))


def floor_color(floor: int) -> str:
    return _FLOOR_COLORS[floor % len(_FLOOR_COLORS)]


def on_floor(rows: list[Row], floor: int) -> Label:
    return Label(rows, darkened(floor_color(floor), _ROOM_SHADE), floor_color(floor))


def room_label(room: Table, flow: Table, keys: Collection[str]) -> Label:
    """`keys` are the items that some link needs."""
    symbol = {flow["start"]: START, flow["goal"]: GOAL}.get(room["name"])
    color, icon = (symbol.color, symbol.shape) if symbol else (BRIGHT, None)
    rows = [Row(_short(room["name"]), color, icon, _NAME_SIZE)]
    if room.get("kind", room["name"]) != room["name"]:
        rows.append(Row(_short(room["kind"]), FAINT))
    holds = room.get("holds", [])
    shown = holds if len(holds) <= _MOST_HOLDINGS_SHOWN else holds[: _MOST_HOLDINGS_SHOWN - 1]
    for holding in shown:
        icon = SHAPES_BY_SOURCE.get(holding["source"], KEY if holding["item"] in keys else GEM)
        color = _legible(item_color(_PALETTE, holding["item"]))
        rows.append(Row(_amount(holding["item"], holding), color, icon))
    if len(shown) < len(holds):
        rows.append(Row(f"and {len(holds) - len(shown)} more", FAINT))
    label = on_floor(rows, room.get("floor", 0))
    return label._replace(rim=symbol.color) if symbol else label


def elsewhere_label(name: str, panel: int) -> Label:
    """What stands for a room that is drawn in another panel."""
    return Label([Row(_short(name), FAINT), Row(f"in part {panel}", FAINT)], CARD, FAINT)


def lock_label(link: Table) -> Label:
    color = item_color(_PALETTE, link["needs"])
    words = _amount(link["needs"], link) + " (spent)" * link.get("consumes", False)
    row = Row(words, INK if _brightness(color) >= _DARKEST_FOR_INK else "#ffffff", PADLOCK)
    return Label([row], color, _legible(color), corner=_LINE / 2 + _RIM, padding=0)


def _amount(item: str, table: Table) -> str:
    return f"{table['count']} {_short(item)}" if "count" in table else _short(item)


def _short(name: str) -> str:
    return name if len(name) <= _MOST_LETTERS else f"{name[: _MOST_LETTERS - 3]}..."


def _brightness(color: str) -> float:
    red, green, blue = rgb(color)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _legible(color: str) -> str:
    """The colour, mixed with as much white as it needs to be read on a dark ground."""
    white = max(0, _DARKEST_LEGIBLE - _brightness(color)) / (256 - _brightness(color))
    return "#" + bytes(round(each + white * (255 - each)) for each in rgb(color)).hex()
