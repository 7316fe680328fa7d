"""Many interiors side by side at one scale, each with its floors and its route."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.cards import GAP, MARGIN, PADDING, WIDEST_SHEET
from levelsmith.export.voxels.sheet.interior.charts import RIM, Chart, window_around
from levelsmith.export.voxels.sheet.interior.inking import PARCHMENT, WALL
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import plan_of
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.lettering import CARD, FAINT, PAPER, letter, wrapped
from levelsmith.export.voxels.sheet.quests import stretches_on
from levelsmith.export.voxels.sheet.stack import evenly
from levelsmith.export.voxels.sheet.symbols import STROKE, Symbol
from levelsmith.quest import LevelWorld, Survey, route
from levelsmith.quest.generators import Match

ROUTE = Symbol("Shortest way", STROKE, "#e0312b", rim=None)
MOST_FLOORS = 6

_WIDEST = WIDEST_SHEET - 2 * MARGIN
_LARGEST_SCALE, _MOST_PIXELS = 5, 16_000_000
_NARROWEST_MAP, _NARROWEST_CARD, _WIDTH_TO_HEIGHT = 80, 520, 1.5
_SEED_HEIGHT, _LINE, _TEXT_SIZE, _MOST_LINES = 46, 23, 18, 12
_FLOOR_TITLE = 22


class Exhibit(NamedTuple):
    match: Match
    maps: list[tuple[str, Image.Image]]
    """Each floor that is shown, with its title."""

    @property
    def width(self) -> int:
        """The least that its card needs."""
        maps = sum(max(drawn.width, _NARROWEST_MAP) for _, drawn in self.maps)
        return max(maps + 2 * PADDING, _NARROWEST_CARD)

    @property
    def height(self) -> int:
        """That of its maps."""
        return max(drawn.height for _, drawn in self.maps) + _FLOOR_TITLE

    def measures(self, room: int) -> list[str]:
        text = ", ".join(f"{name}={value:,}" for name, value in self.match.measures.items())
        return wrapped(text, _TEXT_SIZE, room, _MOST_LINES)


def scale_for(worlds: Sequence[LevelWorld]) -> float:
    """The largest at which each fits across a sheet, and all fit its pixels."""
    sizes = [
        (min(len(w.storeys), MOST_FLOORS) * (w.bounds.shape[2] + 2 * RIM), w.bounds.shape[1])
        for w in worlds
    ]
    room = _WIDEST - 2 * PADDING - MOST_FLOORS * _NARROWEST_MAP
    area = sum(across * (down + 2 * RIM) for across, down in sizes)
    scale = min(_LARGEST_SCALE, room / max(sizes)[0], math.sqrt(_MOST_PIXELS / area))
    return math.floor(scale) or scale


def exhibit_of(match: Match, world: LevelWorld, scale: float, legend: Legend) -> Exhibit:
    """Its floors from the top down; of many, an even choice. Each is cropped to what it holds."""
    survey = Survey(world.region(*world.bounds))
    level, walk = Interior(survey.region, survey.quest, world.storeys, survey.moves), route(survey)
    maps = []
    for storey in evenly(world.storeys[::-1], MOST_FLOORS):
        plan = plan_of(level, storey)
        chart = Chart(level, plan, window_around(level, [plan]), scale, legend)
        if stretches := stretches_on(storey, level.stack, walk):
            chart.draw_lines(stretches, ROUTE.color, max(scale * 0.6, 1.5), edge=None)
            legend.add(ROUTE)
        chart.draw_signs(minor=False)
        chart.write_words()
        maps.append((storey.title, chart.image))
    return Exhibit(match, maps)


def rows_of(exhibits: Sequence[Exhibit]) -> list[Image.Image]:
    """Equally wide rows of cards, which together have about the shape of a screen."""
    area = sum(each.width * (each.height + _SEED_HEIGHT + _LINE) for each in exhibits)
    room = min(
        math.sqrt(area * _WIDTH_TO_HEIGHT) + max(each.width for each in exhibits) / 2, _WIDEST
    )
    rows = list(_broken_into_rows(exhibits, room))
    width = max(map(_width_of, rows))
    return [_row(row, width) for row in rows]


def _broken_into_rows(exhibits: Sequence[Exhibit], room: float) -> Iterator[list[Exhibit]]:
    row: list[Exhibit] = []
    for exhibit in exhibits:
        if row and _width_of([*row, exhibit]) > room:
            yield row
            row = []
        row.append(exhibit)
    yield row


def _width_of(row: Sequence[Exhibit]) -> int:
    return sum(each.width + GAP for each in row) - GAP


def _row(row: Sequence[Exhibit], width: int) -> Image.Image:
    """The cards share out the width that is left, unless that would be most of it."""
    spare = min(width - _width_of(row), _width_of(row) // 2) // len(row)
    rooms = [each.width + spare - 2 * PADDING for each in row]
    measures = [each.measures(room) for each, room in zip(row, rooms, strict=True)]
    heading = _SEED_HEIGHT + _LINE * max(map(len, measures))
    height = max(each.height for each in row)
    image = Image.new("RGB", (width, heading + height + PADDING), PAPER)
    draw, left = ImageDraw.Draw(image), PADDING
    for exhibit, room, lines in zip(row, rooms, measures, strict=True):
        image.paste(CARD, (left - PADDING, 0, left + room + PADDING, image.height))
        letter(draw, (left, _SEED_HEIGHT / 2), f"Seed {exhibit.match.seed}", 28, room=room)
        for number, line in enumerate(lines):
            place = left, _SEED_HEIGHT + (number + 0.25) * _LINE
            letter(draw, place, line, _TEXT_SIZE, FAINT, room=room)
        image.paste(_mounted(exhibit, room, height), (left, heading))
        left += room + 2 * PADDING + GAP
    return image


def _mounted(exhibit: Exhibit, width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, height), PARCHMENT)
    widths = [max(drawn.width, _NARROWEST_MAP) for _, drawn in exhibit.maps]
    spare, left = (width - sum(widths)) // len(widths), 0
    for (title, drawn), least in zip(exhibit.maps, widths, strict=True):
        room = least + spare
        top = (height + _FLOOR_TITLE - drawn.height) // 2
        image.paste(drawn, (left + (room - drawn.width) // 2, top))
        place = left + room / 2, _FLOOR_TITLE * 0.6
        letter(ImageDraw.Draw(image), place, title, 16, WALL, room=room, anchor="mm")
        left += room
    return image
