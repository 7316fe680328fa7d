"""A region as one `.png` sheet: a view from outside, a cutaway, and a map of each level."""

import collections
import math
from collections.abc import Sequence
from typing import BinaryIO

from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.export.voxels.sheet.legend import legend_card
from levelsmith.export.voxels.sheet.lettering import FAINT, PAPER, letter
from levelsmith.export.voxels.sheet.levels import Level, levels_of, markers_by_level
from levelsmith.export.voxels.sheet.maps import Key, map_card
from levelsmith.export.voxels.sheet.outline import Outline, outline_of
from levelsmith.export.voxels.sheet.views import cutaway_view, outside_view
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.region import Region

WIDEST_SHEET = 4096

_MARGIN, _GAP = 40, 16
_CARD_WIDTH, _LEAST_COLUMNS = 492, 4
_TITLE_HEIGHT, _CAPTION_HEIGHT = 152, 56
_TALLEST_VIEW = 1400
# The share of the sheet's width that the view from outside takes.
_OUTSIDE_SHARE = 0.4
_COUNTED = {"room": "room", "stair": "stair", "pit": "drop-pit", "secret_passage": "secret passage"}


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    outline = outline_of(region)
    levels = levels_of(region, outline)
    columns = max(math.ceil(math.sqrt(len(levels) + 1)), _LEAST_COLUMNS)
    pitch = min(_CARD_WIDTH + _GAP, (WIDEST_SHEET - 2 * _MARGIN + _GAP) // columns)
    inner = columns * pitch - _GAP
    head = _head(region, outline, levels, inner)
    key = Key()
    cards = [
        map_card(region, outline, level, markers, pitch - _GAP, key)
        for level, markers in markers_by_level(region, levels).items()
    ]
    cards.append(legend_card(key, pitch - _GAP))
    rows, row_pitch = math.ceil(len(cards) / columns), cards[0].height + _GAP
    size = inner + 2 * _MARGIN, head.height + rows * row_pitch - _GAP + 2 * _MARGIN
    sheet = Image.new("RGB", size, PAPER)
    sheet.paste(head, (_MARGIN, _MARGIN))
    for number, card in enumerate(cards):
        row, column = divmod(number, columns)
        sheet.paste(card, (_MARGIN + column * pitch, _MARGIN + head.height + row * row_pitch))
    info = PngInfo()
    info.add_text("levelsmith", json_text(region.about))
    sheet.save(file, "PNG", pnginfo=info, compress_level=4)


def _head(
    region: Region, outline: Outline | None, levels: Sequence[Level], width: int
) -> Image.Image:
    """The title and the views. The title stands over the first view, and beside a second."""
    tallest = min(width // 2, _TALLEST_VIEW)
    cut_open = any(level.roofed for level in levels)
    left = int(width * _OUTSIDE_SHARE) if cut_open else width
    outside = outside_view(region, outline, (left, tallest - _TITLE_HEIGHT))
    views = [(outside, left // 2, "From the south-east")]
    height = outside.height + _TITLE_HEIGHT
    if cut_open:
        room = width - left - _MARGIN
        cutaway = cutaway_view(region, outline, levels, (room, tallest))
        views.append((cutaway, width - room // 2, "The east side dug out, level by level"))
        height = max(height, cutaway.height)
    head = Image.new("RGB", (width, height + _CAPTION_HEIGHT + _GAP), PAPER)
    draw = ImageDraw.Draw(head)
    for view, middle, caption in views:
        head.paste(view, (middle - view.width // 2, height - view.height), view)
        place = middle, height + _CAPTION_HEIGHT / 2
        letter(draw, place, caption, 19, FAINT, room=left, anchor="mm")
    letter(draw, (0, 28), _title(region, outline), 54, room=left, smallest=16)
    for row, line in enumerate(_facts(region, outline)):
        letter(draw, (0, 86 + 30 * row), line, 21, FAINT, room=left)
    return head


def _title(region: Region, outline: Outline | None) -> str:
    subject = "Tomb" if outline else "Region"
    return f"{subject} of seed {region.about['seed']}" if "seed" in region.about else subject


def _facts(region: Region, outline: Outline | None) -> list[str]:
    kinds = collections.Counter(marker.kind for marker in region.markers)
    counts = [(len(outline.floors) if outline else 0, "floor")]
    counts += [(kinds[kind], noun) for kind, noun in _COUNTED.items()]
    contents = ", ".join(f"{n:,} {noun}{'s' * (n > 1)}" for n, noun in counts if n)
    if outline is None:
        height, depth, width = region.box.shape
        return [f"{width} x {height} x {depth} voxels from {region.origin}", contents]
    tall, buried = outline.apex_y - outline.base_y, outline.ground_y - outline.base_y
    size = f"{2 * outline.half_width + 1} voxels wide and {tall} tall, {buried} of them underground"
    return [size, contents]
