"""The picture of a flow as SVG."""

from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

from levelsmith.export.flows.marks import Line, Mark, Plate, Point, Polygon, Text
from levelsmith.export.flows.panels import Table
from levelsmith.export.flows.picture import picture_of
from levelsmith.export.voxels.sheet.lettering import PAPER

_FONTS = "'Helvetica Neue', Arial, sans-serif"
# The baseline lies this far under the middle of a line, as a share of the font's size.
_BASELINE = 0.35


def write(flow: Table, file: BinaryIO) -> None:
    width, height, figures = picture_of(flow)
    size = {"width": str(width), "height": str(height)}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    _add(root, "title").text = f"The flow from {flow['start']} to {flow['goal']}"
    _add(root, "rect", **size, fill=PAPER)
    style = {"stroke_linecap": "round", "stroke_linejoin": "round", "text_anchor": "middle"}
    for (left, top), figure in figures:
        place = f"translate({left:.1f} {top:.1f})"
        group = _add(root, "g", transform=place, font_family=_FONTS, **style)
        for mark in figure.marks:
            _add_mark(group, mark)
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)


def _add_mark(group: Element, mark: Mark) -> None:
    match mark:
        case Line(points, color, width):
            listed = _listed(points)
            _add(group, "polyline", points=listed, fill="none", stroke=color, stroke_width=width)
        case Polygon(points, color):
            _add(group, "polygon", points=_listed(points), fill=color)
        case Plate((x, y), (width, height), radius, color):
            left, top = x - width / 2, y - height / 2
            _add(group, "rect", x=left, y=top, width=width, height=height, rx=radius, fill=color)
        case Text(words, (x, y), size, color):
            baseline = y + _BASELINE * size
            _add(group, "text", x=x, y=baseline, font_size=size, fill=color).text = words


def _add(parent: Element, tag: str, **attributes: Any) -> Element:
    named = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, named)


def _listed(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
