"""The sheet's title, and its sections of labelled cards."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.cards import GAP
from levelsmith.export.voxels.sheet.lettering import CARD, FAINT, PAPER, letter

Size = tuple[int, int]

WIDTH = 2000
_TITLE_HEIGHT, _HEADING_HEIGHT, _LABEL_HEIGHT, _PADDING = 104, 64, 56, 12


class Card(NamedTuple):
    name: str
    remark: str
    picture: Image.Image


def card_width(columns: int) -> int:
    return (WIDTH + GAP) // columns - GAP


def title(name: str, remark: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, _TITLE_HEIGHT), PAPER)
    draw = ImageDraw.Draw(image)
    letter(draw, (0, 28), name, 58, room=WIDTH, smallest=24)
    letter(draw, (0, 86), remark, 22, FAINT, room=WIDTH, smallest=16)
    return image


def section(heading: str, cards: Sequence[Card]) -> Image.Image:
    """Cards whose pictures are all of one size, in rows under a heading."""
    width, height = cards[0].picture.size
    columns, down = (WIDTH + GAP) // (width + GAP), height + _LABEL_HEIGHT + GAP
    rows = -(-len(cards) // columns)
    image = Image.new("RGB", (WIDTH, _HEADING_HEIGHT + rows * down - GAP), PAPER)
    letter(ImageDraw.Draw(image), (0, _HEADING_HEIGHT / 2), heading, 32, room=WIDTH)
    for number, card in enumerate(cards):
        row, column = divmod(number, columns)
        image.paste(_labelled(card), (column * (width + GAP), _HEADING_HEIGHT + row * down))
    return image


def mounted(picture: Image.Image, size: Size, ground: str) -> Image.Image:
    """A picture with a clear ground, in the middle of a coloured one."""
    image = Image.new("RGB", size, ground)
    corner = (image.width - picture.width) // 2, (image.height - picture.height) // 2
    image.paste(picture, corner, picture)
    return image


def _labelled(card: Card) -> Image.Image:
    width, height = card.picture.size
    image = Image.new("RGB", (width, height + _LABEL_HEIGHT), CARD)
    image.paste(card.picture)
    draw, room = ImageDraw.Draw(image), width - 2 * _PADDING
    letter(draw, (_PADDING, height + 18), card.name, 20, room=room, smallest=13)
    letter(draw, (_PADDING, height + 41), card.remark, 15, FAINT, room=room, smallest=11)
    return image
