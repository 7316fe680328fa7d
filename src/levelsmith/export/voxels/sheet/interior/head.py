"""The head of an interior's sheet: its fullest floor cut open, and up to two more beside it."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from levelsmith.export.isometric import render
from levelsmith.export.voxels.sheet.cards import MARGIN
from levelsmith.export.voxels.sheet.head import CAPTION_HEIGHT, TITLE_HEIGHT, write_title
from levelsmith.export.voxels.sheet.interior.cutaway import cutaway
from levelsmith.export.voxels.sheet.interior.excerpts import excerpt_of
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import Plan
from levelsmith.export.voxels.sheet.lettering import FAINT, PAPER, letter
from levelsmith.export.voxels.sheet.stack import evenly
from levelsmith.voxel.region import Region

TALLEST_HEAD = 1600

_HEIGHT_SHARE, _SIDE_SHARE = 0.52, 0.33
_MOST_BESIDE = 2


def head_of(level: Interior, plans: Sequence[Plan], width: int) -> Image.Image:
    height = min(round(width * _HEIGHT_SHARE), TALLEST_HEAD)
    head = Image.new("RGB", (width, height), PAPER)
    fullest = max(plans, key=lambda plan: plan.is_open.sum())
    others = evenly([plan for plan in plans if plan is not fullest], _MOST_BESIDE)
    side = round(width * _SIDE_SHARE)
    left = side + MARGIN if others else side * 2 // 3
    _show(head, level, fullest, (left, 0, width - (0 if others else left), height))
    first = TITLE_HEIGHT
    if level.grounds:
        first += (height - TITLE_HEIGHT) // (len(others) + 2)
        _show_grounds(
            head, level.region.part(level.grounds), (0, TITLE_HEIGHT, min(side, left), first)
        )
    for number, plan in enumerate(others):
        each = (height - first) // len(others)
        top = first + number * each
        _show(head, level, plan, (0, top, side, top + each))
    write_title(head, level.region, level.quest, min(side, left))
    return head


def _show_grounds(head: Image.Image, grounds: Region, area: tuple[int, int, int, int]) -> None:
    left, top, right, bottom = area
    picture = render(grounds, (right - left, bottom - top - CAPTION_HEIGHT))
    _put(head, picture, "The way in", area)


def _show(head: Image.Image, level: Interior, plan: Plan, area: tuple[int, int, int, int]) -> None:
    (left, top, right, bottom), (columns, rooms) = area, excerpt_of(level, plan)
    picture = cutaway(level, plan, columns, (right - left, bottom - top - CAPTION_HEIGHT))
    caption, count = f"{plan.storey.title}, roof off", len(level.rooms[plan.storey])
    caption += f": {rooms} of its {count:,} rooms" if rooms < count else ""
    _put(head, picture, caption, area)


def _put(
    head: Image.Image, picture: Image.Image, caption: str, area: tuple[int, int, int, int]
) -> None:
    """The picture in the middle of the area, over its caption."""
    left, top, right, bottom = area
    x, y = (
        (left + right - picture.width) // 2,
        (top + bottom - CAPTION_HEIGHT - picture.height) // 2,
    )
    head.paste(picture, (x, y), picture)
    place = (left + right) / 2, y + picture.height + CAPTION_HEIGHT / 2
    letter(ImageDraw.Draw(head), place, caption, 21, FAINT, room=right - left, anchor="mm")
