"""The whole picture of a flow: a line of counts, a legend, and its panels in rows."""

import math
from collections.abc import Iterator, Sequence

from levelsmith.export.flows.diagram import Diagram
from levelsmith.export.flows.labels import Row, elsewhere_label, on_floor, room_label
from levelsmith.export.flows.lines import line_marks
from levelsmith.export.flows.marks import Figure, Picture, Plate, Point
from levelsmith.export.flows.panels import Panel, Table, panels_of
from levelsmith.export.voxels.sheet.lettering import BRIGHT, CARD, FAINT

_MARGIN, _GAP, _CORNER = 16, 10, 12
_HEADING_SIZE, _LEGEND_HEIGHT, _SAMPLE_LENGTH = 16, 28, 36
_NARROWEST = 720
_WIDTH_TO_HEIGHT = 1.6
# A small flow is laid out many times over to find the tidiest; a large one has no time for that.
_MOST_TRIES, _FEWEST_TRIES, _ROOMS_TIMES_TRIES = 24, 2, 1000


def picture_of(flow: Table) -> Picture:
    cards = list(_cards(flow))
    area = sum(card.width * card.height for card in cards)
    width = max(_NARROWEST, *(card.width for card in cards))
    if len(cards) > 1:
        width = max(width, math.sqrt(area * _WIDTH_TO_HEIGHT))
    legend = list(_in_rows(list(_legend(flow)), width, _MARGIN))
    figures = [*legend, *_in_rows(cards, width, _bottom_of(legend) + _GAP)]
    right = max(left + figure.width for (left, _), figure in figures)
    return Picture(math.ceil(right + _MARGIN), math.ceil(_bottom_of(figures) + _MARGIN), figures)


def _cards(flow: Table) -> Iterator[Figure]:
    panels = panels_of(flow)
    part_of = {room["name"]: part for part, each in enumerate(panels, 1) for room in each.rooms}
    keys = {link["needs"] for link in flow["links"] if "needs" in link}
    tries = min(_MOST_TRIES, max(_FEWEST_TRIES, _ROOMS_TIMES_TRIES // len(part_of)))
    for part, panel in enumerate(panels, 1):
        labels = {room["name"]: room_label(room, flow, keys) for room in panel.rooms}
        for name in (link[end] for link in panel.links for end in ("from", "to")):
            if name not in labels:
                labels[name] = elsewhere_label(name, part_of[name])
        width, height, marks = Diagram(panel, labels, tries).as_figure()
        card = Plate((width / 2, height / 2), (width, height), _CORNER, CARD)
        if len(panels) > 1:
            heading = Row(_heading(part, panel), FAINT)
            marks += heading.marks((_GAP + heading.width / 2, _GAP + 3))
        yield Figure(width, height, [card, *marks])


def _heading(part: int, panel: Panel) -> str:
    floors = [room.get("floor", 0) for room in panel.rooms]
    top, bottom = min(floors), max(floors)
    return f"Part {part}: " + (f"floor {top}" if top == bottom else f"floors {top} to {bottom}")


def _legend(flow: Table) -> Iterator[Figure]:
    links = flow["links"]
    counts = {
        "room": len(flow["rooms"]),
        "lock": sum("needs" in link for link in links),
        "cycle": len(links) - len(flow["rooms"]) + 1,
    }
    words = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    heading = Row(words, BRIGHT, size=_HEADING_SIZE)
    middle = _LEGEND_HEIGHT / 2
    marks = list(heading.marks((heading.width / 2, middle)))
    yield Figure(heading.width + _MARGIN, _LEGEND_HEIGHT, marks)
    for floor in sorted({room["floor"] for room in flow["rooms"] if "floor" in room}):
        yield on_floor([Row(f"floor {floor}", BRIGHT)], floor).as_figure()
    for key in ("one_way", "secret"):
        if any(link.get(key) for link in links):
            row, end = Row(key.replace("_", " "), FAINT), _GAP + _SAMPLE_LENGTH
            sample = line_marks((_GAP, middle), (end, middle), key == "secret", key == "one_way")
            marks = [*sample, *row.marks((end + (_GAP + row.width) / 2, middle))]
            yield Figure(end + _GAP + row.width, _LEGEND_HEIGHT, marks)


def _in_rows(figures: Sequence[Figure], width: float, top: float) -> Iterator[tuple[Point, Figure]]:
    used, row_height = 0.0, 0.0
    for figure in figures:
        if used and used + figure.width > width:
            used, top, row_height = 0, top + row_height + _GAP, 0
        yield (_MARGIN + used, top), figure
        used, row_height = used + figure.width + _GAP, max(row_height, figure.height)


def _bottom_of(figures: Sequence[tuple[Point, Figure]]) -> float:
    return max(top + figure.height for (_, top), figure in figures)
