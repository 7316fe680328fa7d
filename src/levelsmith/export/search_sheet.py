"""What a search found, on one `.png` sheet: a plan of each floor, with the route over it."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from PIL import Image, ImageDraw

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, check_writable, safe_write
from levelsmith.core.settings import SettingsModel
from levelsmith.export.voxels.sheet.building import (
    building_of,
    roofs_of,
    starts_outdoors,
    terrain_in,
)
from levelsmith.export.voxels.sheet.cards import page_of
from levelsmith.export.voxels.sheet.ground import Mask, plain_ground
from levelsmith.export.voxels.sheet.interior import gallery
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.lettering import BRIGHT, CARD, FAINT, PAPER, letter
from levelsmith.export.voxels.sheet.maps import Map, Window
from levelsmith.export.voxels.sheet.quests import beside_the_quest, draw_quest, stretches_on
from levelsmith.export.voxels.sheet.stack import Stack, evenly, with_other_ends
from levelsmith.export.voxels.sheet.symbols import STROKE, Symbol
from levelsmith.quest import LevelWorld, Survey, route
from levelsmith.quest.generators import Match
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey

MOST_TOMBS = 24
ROUTE = Symbol("Shortest way", STROKE, "#ffffff", rim=None)

# A route takes the whole level painted and walked, which for a larger one takes too long.
MOST_VOXELS_FOR_A_ROUTE = 70_000_000
_MOST_PLANS, _LEAST_COLUMNS = 10, 5
_GAP, _PADDING = 12, 16
_PLAN, _PANEL, _CAPTION = 220, 290, 28
_ROW = _PLAN + _CAPTION + _PADDING + 4
_TITLE_HEIGHT, _MEASURES_FROM, _MEASURE_ROW = 84, 76, 28
_ROUTE_WIDTH, _SYMBOL_PIXELS = 2.5, 11


def check_sheet_path(path: PathLike) -> None:
    """Refuse a path that the sheet could not be written to, before a long search."""
    if not str(path).lower().endswith(".png"):
        raise InputError(f"the sheet is a .png, so it cannot be named {path}")
    check_writable(path)


def save_sheet(
    matches: Iterable[Match],
    path: PathLike,
    settings: SettingsModel | Mapping[str, Any] | None = None,
    *,
    plugins: Sequence[Any] = (),
    caption: str = "",
) -> None:
    """Draw each match, with the settings and plugins that it was found with."""
    check_sheet_path(path)
    shown = list(itertools.islice(matches, MOST_TOMBS + 1))
    if not 1 <= len(shown) <= MOST_TOMBS:
        raise InputError(f"a sheet holds from 1 to {MOST_TOMBS} matches")
    legend = Legend()
    worlds = [match.world(settings, plugins) for match in shown]
    draw = _side_by_side if all(map(_is_interior, worlds)) else _in_rows
    parts = draw(shown, worlds, legend)
    width = parts[0].width
    title = _title(f"{shown[0].generator.noun.capitalize()}s found", caption, width)
    sheet = page_of([title, *parts, legend.card(width, "North is up.")])
    with safe_write(path) as file:
        sheet.save(file, "PNG", compress_level=4)


def _is_interior(world: LevelWorld) -> bool:
    is_small = world.bounds.volume <= MOST_VOXELS_FOR_A_ROUTE
    return is_small and bool(world.storeys) and not starts_outdoors(world)


def _side_by_side(
    matches: Sequence[Match], worlds: list[LevelWorld], legend: Legend
) -> list[Image.Image]:
    scale, pairs = gallery.scale_for(worlds), zip(matches, _used_up(worlds), strict=True)
    return gallery.rows_of([gallery.exhibit_of(*pair, scale, legend) for pair in pairs])


def _in_rows(
    matches: Sequence[Match], worlds: list[LevelWorld], legend: Legend
) -> list[Image.Image]:
    plans = [_plans(world, legend) for world in _used_up(worlds)]
    columns = max(map(len, plans))
    width = _PANEL + max(_LEAST_COLUMNS, columns) * (_PLAN + _GAP) - _GAP + _PADDING
    return [_row(match, each, columns, width) for match, each in zip(matches, plans, strict=True)]


def _used_up(worlds: list[LevelWorld]) -> Iterator[LevelWorld]:
    """Each leaves the list as it is drawn, since a world keeps much of what it has painted."""
    while worlds:
        yield worlds.pop(0)


def _plans(world: LevelWorld, legend: Legend) -> dict[Storey, Image.Image]:
    """The storeys that places name as their floor, from the top down; of many, an even choice."""
    if not world.storeys:
        return {}
    stack, bounds = Stack(world.storeys), world.bounds
    numbered = {place.data.get("floor") for place in world.places}
    floors = [storey for storey in world.storeys if storey.floor in numbered] or world.storeys
    markers = stack.markers_by_storey(beside_the_quest(with_other_ends(world.places)))
    is_small = bounds.volume <= MOST_VOXELS_FOR_A_ROUTE
    whole = world.region(*bounds) if is_small else None
    walk = route(Survey(whole)) if whole else []
    plans = {}
    for storey, part, indoors in _slices(world, whole, evenly(floors[::-1], _MOST_PLANS)):
        ground = plain_ground(part, storey.slab, markers[storey], indoors, legend)
        drawn = Map(part.box, ground, Window.around(part.box, ground.shown), (_PLAN, _PLAN), legend)
        drawn.symbol_pixels = min(drawn.symbol_pixels, _SYMBOL_PIXELS)
        if stretches := stretches_on(storey, stack, walk):
            drawn.draw_lines(stretches, ROUTE.color, _ROUTE_WIDTH)
            legend.add(ROUTE)
        drawn.draw_markers(markers[storey])
        draw_quest(drawn, storey, stack, world.quest, world.palette)
        plans[storey] = drawn.image
    return plans


def _slices(
    world: LevelWorld, whole: Region | None, storeys: Sequence[Storey]
) -> Iterator[tuple[Storey, Region, Mask]]:
    """For each storey, a region that holds its slab and headroom, and which columns are indoors."""
    if whole is not None:
        building = building_of(whole, world.storeys, world.quest.start)
        roofs = building.tops if building else roofs_of(whole)
        yield from ((storey, whole, roofs > storey.slab + 2) for storey in storeys)
        return
    for storey in storeys:
        part = world.region(*world.bounds.layers(storey.slab, storey.slab + 3))
        # So thin a slice shows no roofs, but a floor of terrain is most likely outdoors.
        yield storey, part, terrain_in(part.palette)[part.voxels[0]] == 0


def _title(title: str, caption: str, width: int) -> Image.Image:
    image = Image.new("RGB", (width, _TITLE_HEIGHT), PAPER)
    letter(ImageDraw.Draw(image), (0, 20), title, 44, room=width)
    letter(ImageDraw.Draw(image), (0, 68), caption, 21, FAINT, room=width, smallest=14)
    return image


def _row(
    match: Match, plans: Mapping[Storey, Image.Image], columns: int, width: int
) -> Image.Image:
    row = Image.new("RGB", (width, _ROW), CARD)
    draw, room = ImageDraw.Draw(row), _PANEL - 2 * _PADDING - _GAP
    letter(draw, (_PADDING, 34), f"Seed {match.seed}", 32, room=room, smallest=14)
    step = min(_MEASURE_ROW, (_ROW - _MEASURES_FROM) / max(len(match.measures), 1))
    size = max(int(step * 0.72), 6)
    for line, (name, value) in enumerate(match.measures.items()):
        y = _MEASURES_FROM + line * step
        letter(draw, (_PADDING, y), name, size, FAINT, room=room * 0.76, smallest=min(size, 11))
        letter(draw, (_PADDING + room, y), f"{value:,}", size, BRIGHT, room=room / 3, anchor="rm")
    # The lowest floors of all the matches stand in one column.
    for column, (storey, plan) in enumerate(plans.items(), columns - len(plans)):
        left = _PANEL + column * (_PLAN + _GAP)
        letter(draw, (left, _CAPTION / 2 + 4), storey.title, 16, FAINT, room=_PLAN)
        row.paste(plan, (left, _CAPTION + 4))
    return row
