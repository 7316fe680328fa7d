"""A sheet of puzzles as PNG. Pillow draws hard edges, so each card is drawn large and reduced."""

import functools
import itertools
import math
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from levelsmith.core.progress import stage
from levelsmith.core.threads import side_by_side
from levelsmith.export.puzzles.pictures.card import Card, Shape
from levelsmith.export.puzzles.pictures.outlines import Loop, signed_area
from levelsmith.export.puzzles.pictures.patterns import STROKE, Pattern, pattern_ink
from levelsmith.export.puzzles.pictures.sheet import CARD, CARD_EDGE, CARD_RADIUS, PAPER, lay_out
from levelsmith.export.puzzles.pictures.sheet import check_ahead as check_ahead
from levelsmith.puzzle.level import Level

_DOUBLED_UP_TO_PIXELS = 1_500_000
_MOST_CANVAS_PIXELS = 50_000_000
_TILE_DETAIL = 128

_font = functools.cache(ImageFont.load_default)


def write(levels: Iterable[Level], file: BinaryIO) -> None:
    """Draw each level's board and loose pieces. A small sheet is drawn at twice the size."""
    sheet = lay_out(levels)
    density = 2 if sheet.width * sheet.height <= _DOUBLED_UP_TO_PIXELS else 1
    image = Image.new("RGB", (sheet.width * density, sheet.height * density), PAPER)
    drawn_so_far = itertools.count(1)
    with stage("Drawing", len(sheet.cards)) as advance:

        def add(placed: tuple[int, int, Card]) -> None:
            left, top, card = placed
            room = math.isqrt(_MOST_CANVAS_PIXELS // (card.width * card.height)) // density
            samples = max(1, min(4 - density, room))
            drawn = _draw_card(card, density * samples).reduce(samples)
            image.paste(drawn, (left * density, top * density))
            advance(next(drawn_so_far))

        side_by_side(add, sheet.cards)
    image.save(file, "PNG")


def _draw_card(card: Card, zoom: int) -> Image.Image:
    canvas = Image.new("RGB", (card.width * zoom, card.height * zoom), PAPER)
    pen = ImageDraw.Draw(canvas)
    frame = (0, 0, canvas.width - 1, canvas.height - 1)
    pen.rounded_rectangle(frame, CARD_RADIUS * zoom, CARD, CARD_EDGE, zoom)
    for text, (x, y), size, color in card.labels:
        pen.text((x * zoom, y * zoom), text, color, _font(size * zoom), anchor="ls")
    placed = [(shape, shape.pixels(zoom)) for shape in card.shapes]
    for shape, loops in placed:
        _fill(canvas, shape, loops, zoom)
    for shape, loops in placed:
        if shape.edge:
            for loop in loops:
                width = max(1, round(shape.stroke * zoom))
                pen.line(loop + loop[:2], shape.edge, width, joint="curve")
    return canvas


def _fill(canvas: Image.Image, shape: Shape, loops: list[Loop], zoom: int) -> None:
    xs, ys = zip(*(point for loop in loops for point in loop), strict=True)
    left, top = int(min(xs)), int(min(ys))
    # Through a mask of single bits Pillow copies, where through grey it would blend.
    mask = Image.new("1", (int(max(xs)) - left + 1, int(max(ys)) - top + 1))
    pen = ImageDraw.Draw(mask)
    for loop in loops:
        pen.polygon([(x - left, y - top) for x, y in loop], 255 if signed_area(loop) > 0 else 0)
    canvas.paste(shape.fill, (left, top), mask)
    if shape.pattern:
        tile_side = shape.scale * zoom / 2
        origin_x, origin_y = shape.origin
        columns = _tile_indices(left, mask.width, origin_x * zoom, tile_side)
        rows = _tile_indices(top, mask.height, origin_y * zoom, tile_side)
        marks = _tile(shape.pattern)[:, columns][rows] & np.asarray(mask)
        canvas.paste(pattern_ink(shape.fill), (left, top), Image.fromarray(marks))


def _tile_indices(start: int, length: int, origin: float, tile_side: float) -> NDArray[np.intp]:
    """For each pixel of a run, the pixel of the tile that it shows. Tiles repeat from `origin`."""
    middles = np.arange(length) + 0.5 + start
    share_of_tile = (middles - origin) / tile_side % 1
    return (share_of_tile * _TILE_DETAIL).astype(np.intp).clip(max=_TILE_DETAIL - 1)


@functools.cache
def _tile(pattern: Pattern) -> NDArray[np.bool_]:
    tile = Image.new("L", (_TILE_DETAIL, _TILE_DETAIL))
    pen, width = ImageDraw.Draw(tile), round(STROKE * _TILE_DETAIL)
    for line in pattern.lines:
        pen.line([value * _TILE_DETAIL for value in line], 255, width)
    for x, y, radius in np.multiply(pattern.discs, _TILE_DETAIL):
        pen.circle((x, y), radius, fill=255)
    for x, y, radius in np.multiply(pattern.rings, _TILE_DETAIL):
        pen.circle((x, y), radius + width / 2, outline=255, width=width)
    return np.asarray(tile).astype(bool)
