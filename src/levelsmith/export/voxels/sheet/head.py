"""The head of the sheet: a title, a few facts, and the views."""

import collections
from collections.abc import Sequence

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.cards import GAP, MARGIN
from levelsmith.export.voxels.sheet.lettering import FAINT, PAPER, letter
from levelsmith.export.voxels.sheet.views import View
from levelsmith.quest import Quest
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import storeys_in

TITLE_HEIGHT, CAPTION_HEIGHT = 152, 56
_TALLEST_VIEW = 1400
_COUNTED = {"room": "room", "stair": "stair", "pit": "drop-pit"}


def head_of(region: Region, quest: Quest | None, views: Sequence[View], width: int) -> Image.Image:
    """The title stands over the first view. A wider second view may rise beside it."""
    tallest = min(width // 2, _TALLEST_VIEW)
    rooms = [int((width + MARGIN) * view.share) - MARGIN for view in views]
    clearances = [TITLE_HEIGHT if room <= rooms[0] else 0 for room in rooms]
    pictures = [
        view.draw((room, tallest - clearance))
        for view, room, clearance in zip(views, rooms, clearances, strict=True)
    ]
    height = max(each.height + clear for each, clear in zip(pictures, clearances, strict=True))
    head = Image.new("RGB", (width, height + CAPTION_HEIGHT), PAPER)
    draw, left = ImageDraw.Draw(head), 0
    for view, picture, room in zip(views, pictures, rooms, strict=True):
        head.paste(picture, (left + (room - picture.width) // 2, height - picture.height), picture)
        place = left + room / 2, height + CAPTION_HEIGHT / 2
        letter(draw, place, view.caption, 19, FAINT, room=room, anchor="mm")
        left += room + MARGIN
    write_title(head, region, quest, width if all(clearances) else rooms[0] + GAP)
    return head


def write_title(head: Image.Image, region: Region, quest: Quest | None, room: int) -> None:
    """With the facts under it, in the top left corner."""
    draw = ImageDraw.Draw(head)
    letter(draw, (0, 28), title_of(region), 54, room=room, smallest=16)
    for row, line in enumerate(_facts(region, quest)):
        letter(draw, (0, 86 + 30 * row), line, 21, FAINT, room=room, smallest=16)


def title_of(region: Region) -> str:
    subject = str(region.about.get("title", "Level" if "quest" in region.about else "Region"))
    return f"{subject} of seed {region.about['seed']}" if "seed" in region.about else subject


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _facts(region: Region, quest: Quest | None) -> list[str]:
    height, depth, width = region.box.shape
    size = f"{width} x {height} x {depth} voxels"
    kinds = collections.Counter(marker.kind for marker in region.markers)
    counts = {noun: kinds[kind] for kind, noun in _COUNTED.items()}
    if quest is None:
        size += f" from {region.origin}"
        counts["secret passage"] = kinds["secret_passage"]
    else:
        if storeys := storeys_in(region.about):
            size += f", in {counted(len(storeys), 'storey')}"
        counts["secret passage"] = sum(gate.is_secret for gate in quest.gates)
        counts["lock"] = len(quest.gates) - counts["secret passage"]
    return [size, ", ".join(counted(number, noun) for noun, number in counts.items() if number)]
