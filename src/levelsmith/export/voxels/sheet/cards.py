"""Maps as cards with a heading and a scale bar, and the page on which the cards lie in a grid."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.lettering import CARD, FAINT, PAPER, letter
from levelsmith.export.voxels.sheet.maps import Window

WIDEST_SHEET = 4096
MARGIN, GAP = 40, 16

HEADING, PADDING = 44, 12
_NARROWEST_CARD = 492
# The height of a map over its width, at the least and at the most.
_ASPECTS = (0.25, 1.0)
_SCALE_LENGTHS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_NOTE = "North is up. Scale bars count voxels."


class Grid(NamedTuple):
    columns: int
    card_width: int
    map_size: tuple[int, int]

    @classmethod
    def fitting(cls, windows: Sequence[Window], least_width: int, least_columns: int) -> "Grid":
        """A nearly square grid for maps of these windows. Few maps are drawn large."""
        columns, card_width = _columns(len(windows), least_width, least_columns)
        aspect = min(max(*(window.aspect for window in windows), _ASPECTS[0]), _ASPECTS[1])
        map_width = card_width - 2 * PADDING
        return cls(columns, card_width, (map_width, round(map_width * aspect)))

    @classmethod
    def width_for(cls, count: int, least_width: int, least_columns: int) -> int:
        """The width of the grid that will fit any `count` maps."""
        return cls(*_columns(count, least_width, least_columns), (0, 0)).width

    @property
    def width(self) -> int:
        return self.columns * (self.card_width + GAP) - GAP

    def laid_out(
        self, cards: Sequence[Image.Image], legend: Legend, notes: Sequence[str] = ()
    ) -> Image.Image:
        """The cards in rows. The legend takes the rest of the last row, or else a row below it."""
        across, down = self.card_width + GAP, cards[0].height + GAP
        full_rows, left_over = divmod(len(cards), self.columns)
        corner = left_over * across, full_rows * down
        explained = legend.card(self.width - corner[0], _NOTE, notes)
        if left_over and explained.height > down:
            corner, explained = (0, corner[1] + down), legend.card(self.width, _NOTE, notes)
        rows = math.ceil(len(cards) / self.columns)
        height = max(rows * down - GAP, corner[1] + explained.height)
        image = Image.new("RGB", (self.width, height), PAPER)
        for number, card in enumerate(cards):
            row, column = divmod(number, self.columns)
            image.paste(card, (column * across, row * down))
        image.paste(explained, corner)
        return image


def _columns(count: int, least_width: int, least_columns: int) -> tuple[int, int]:
    """How many there are, and the width of a card."""
    columns = max(math.ceil(math.sqrt(count)), least_columns)
    width = max(columns * (_NARROWEST_CARD + GAP) - GAP, least_width)
    return columns, (min(width, WIDEST_SHEET - 2 * MARGIN) + GAP) // columns - GAP


def card_of(drawn: Image.Image, scale: float, title: str, remark: str) -> Image.Image:
    """`scale` is the map's, in pixels to a voxel."""
    width, height = drawn.size
    card = Image.new("RGB", (width + 2 * PADDING, height + HEADING + PADDING), CARD)
    card.paste(drawn, (PADDING, HEADING))
    draw, middle, right = ImageDraw.Draw(card), HEADING / 2, card.width - PADDING
    room_for_bar = min(card.width / 7, 100)
    letter(draw, (PADDING, middle), title, 21, room=card.width / 2, smallest=14)
    place = right - room_for_bar - 40, middle
    letter(draw, place, remark, 15, FAINT, room=card.width / 4, anchor="rm")
    lengths = [each for each in _SCALE_LENGTHS if each * scale <= room_for_bar]
    if lengths:
        left = right - lengths[-1] * scale
        bar = [(left, middle - 4), (left, middle + 3), (right, middle + 3), (right, middle - 4)]
        draw.line(bar, FAINT)
        letter(draw, (left - 6, middle), str(lengths[-1]), 14, FAINT, room=40, anchor="rm")
    return card


class Page:
    """Parts that are equally wide, one under another within a margin.

    A writer can take it band by band, so that a second copy of its pixels is never held.
    """

    def __init__(self, parts: Sequence[Image.Image]) -> None:
        self._parts = parts
        self.width = parts[0].width + 2 * MARGIN
        self.height = sum(part.height + GAP for part in parts) - GAP + 2 * MARGIN

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        left, top, right, bottom = box
        image = Image.new("RGB", (right - left, bottom - top), PAPER)
        down = MARGIN - top
        for part in self._parts:
            image.paste(part, (MARGIN - left, down))
            down += part.height + GAP
        return image


def page_of(parts: Sequence[Image.Image]) -> Image.Image:
    page = Page(parts)
    return page.crop((0, 0, page.width, page.height))
