"""A sheet of puzzles as SVG."""

from collections.abc import Iterable
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

from levelsmith.export.puzzles.pictures.card import Shape
from levelsmith.export.puzzles.pictures.patterns import STROKE, Pattern, pattern_ink
from levelsmith.export.puzzles.pictures.sheet import CARD, CARD_EDGE, CARD_RADIUS, PAPER, lay_out
from levelsmith.export.puzzles.pictures.sheet import check_ahead as check_ahead
from levelsmith.puzzle.level import Level

_FONTS = "Inter, 'Helvetica Neue', Arial, sans-serif"


def write(levels: Iterable[Level], file: BinaryIO) -> None:
    """Draw each level's board and loose pieces."""
    sheet = lay_out(levels)
    size = {"width": str(sheet.width), "height": str(sheet.height)}
    box = f"0 0 {sheet.width} {sheet.height}"
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=box)
    _add(root, "title").text = "Block puzzles"
    definitions = _add(root, "defs")
    _add(root, "rect", **size, fill=PAPER)
    fills: dict[tuple[Pattern, str], str] = {}
    for left, top, card in sheet.cards:
        place = f"translate({left} {top})"
        group = _add(root, "g", transform=place, font_family=_FONTS, stroke_linejoin="round")
        frame = {"width": card.width, "height": card.height, "rx": CARD_RADIUS}
        _add(group, "rect", **frame, fill=CARD, stroke=CARD_EDGE)
        for text, (x, y), font_size, color in card.labels:
            _add(group, "text", x=x, y=y, font_size=font_size, fill=color).text = text
        for shape in card.shapes:
            fill = shape.fill
            if shape.pattern and any(shape.pattern):
                if (shape.pattern, fill) not in fills:
                    fills[shape.pattern, fill] = _define(definitions, shape.pattern, fill)
                fill = fills[shape.pattern, fill]
            _add_shape(group, shape, fill)
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)


def _add(parent: Element, tag: str, **attributes: Any) -> Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    return SubElement(parent, tag, named)


def _add_shape(group: Element, shape: Shape, fill: str) -> None:
    loops = [" ".join(f"{x:.10g},{y:.10g}" for x, y in loop) for loop in shape.loops]
    left, top = shape.origin
    _add(
        group,
        "path",
        d="".join(f"M{loop}Z" for loop in loops),
        transform=f"translate({left} {top}) scale({shape.scale:.10g})",
        fill=fill,
        stroke=shape.edge or "none",
        stroke_width=f"{shape.stroke / shape.scale:.3g}",
    )


def _define(definitions: Element, pattern: Pattern, color: str) -> str:
    """Add a pattern of two tiles to the cell, and return the fill that names it."""
    name, ink = f"pattern{len(definitions)}", pattern_ink(color)
    size = {"width": 0.5, "height": 0.5, "viewBox": "0 0 1 1", "patternUnits": "userSpaceOnUse"}
    tile = _add(definitions, "pattern", id=name, **size)
    _add(tile, "rect", x=-1, y=-1, width=3, height=3, fill=color)
    for x1, y1, x2, y2 in pattern.lines:
        _add(tile, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=ink, stroke_width=STROKE)
    for x, y, radius in pattern.discs:
        _add(tile, "circle", cx=x, cy=y, r=radius, fill=ink)
    for x, y, radius in pattern.rings:
        _add(tile, "circle", cx=x, cy=y, r=radius, fill="none", stroke=ink, stroke_width=STROKE)
    return f"url(#{name})"
