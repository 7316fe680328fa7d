"""The picture of a flow in pixels. Pillow draws hard edges, so it is drawn large and reduced."""

import math
from typing import BinaryIO

from PIL import Image, ImageDraw

from levelsmith.export.flows.marks import Figure, Line, Mark, Plate, Point, Polygon, Text
from levelsmith.export.flows.panels import Table
from levelsmith.export.flows.picture import picture_of
from levelsmith.export.voxels.sheet.lettering import PAPER, letter

_LARGEST_ZOOM = 1.5
_MOST_PIXELS = 40_000_000
_MOST_PIXELS_SMOOTHED = 8_000_000
_SMALLEST_TEXT = 6
# Hinting makes letters a little wider at some sizes than at the one at which they were measured.
_SLACK = 1.25


def write(flow: Table, file: BinaryIO) -> None:
    image_of(flow).save(file, "PNG", compress_level=3)


def image_of(flow: Table, widest: int | None = None) -> Image.Image:
    """The picture in the colours of a level's sheet. One wider than `widest` is drawn smaller."""
    width, height, figures = picture_of(flow)
    zoom = min(
        _LARGEST_ZOOM, math.sqrt(_MOST_PIXELS / (width * height)), (widest or math.inf) / width
    )
    image = Image.new("RGB", (int(width * zoom), math.ceil(height * zoom)), PAPER)
    samples = 2 if image.width * image.height <= _MOST_PIXELS_SMOOTHED else 1
    for (left, top), figure in figures:
        drawn = _drawn(figure, zoom * samples, _SMALLEST_TEXT * samples).reduce(samples)
        image.paste(drawn, (round(left * zoom), round(top * zoom)))
    return image


def _drawn(figure: Figure, zoom: float, smallest_text: int) -> Image.Image:
    size = math.ceil(figure.width * zoom) + 1, math.ceil(figure.height * zoom) + 1
    canvas = Image.new("RGB", size, PAPER)
    draw = ImageDraw.Draw(canvas)
    for mark in figure.marks:
        if not isinstance(mark, Text) or mark.size * zoom >= smallest_text:
            _draw_mark(draw, mark, zoom)
    return canvas


def _draw_mark(draw: ImageDraw.ImageDraw, mark: Mark, zoom: float) -> None:
    def zoomed(*points: Point) -> list[Point]:
        return [(x * zoom, y * zoom) for x, y in points]

    match mark:
        case Line(points, color, width):
            draw.line(zoomed(*points), color, max(1, round(width * zoom)))
            for point in zoomed(*points):
                draw.circle(point, max(0, width * zoom - 1) / 2, color)
        case Polygon(points, color):
            draw.polygon(zoomed(*points), color)
        case Plate((x, y), (width, height), radius, color):
            corners = zoomed((x - width / 2, y - height / 2), (x + width / 2, y + height / 2))
            draw.rounded_rectangle(corners, int(radius * zoom), color)
        case Text(words, middle, size, color, width):
            (place,), room = zoomed(middle), _SLACK * (width + size) * zoom
            letter(draw, place, words, round(size * zoom), color, room=room, anchor="mm")
