"""What a search found, on one `.png` sheet: each floor's layout, with the route over it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, check_writable, safe_write
from levelsmith.export.voxels.sheet.floor_plans import ROUTE, floor_plan
from levelsmith.export.voxels.sheet.lettering import BRIGHT, CARD, FAINT, PAPER, letter
from levelsmith.export.voxels.sheet.maps import Key
from levelsmith.export.voxels.sheet.symbols import SYMBOLS, stamp
from levelsmith.pyramid import Settings, Site, create_world
from levelsmith.pyramid.measures_route import layout_route
from levelsmith.pyramid.plugins import Plugin
from levelsmith.quest.generators import Match

MOST_TOMBS = 24

_MOST_FLOORS, _LEAST_COLUMNS = 9, 5
_MARGIN, _GAP, _PADDING = 40, 12, 16
_PLAN, _PANEL, _CAPTION = 220, 290, 28
_ROW = _PLAN + _CAPTION + _PADDING + 4
_TITLE, _LEGEND_ROW, _LEGEND_ENTRY = 100, 32, 180
_MEASURES_FROM, _MEASURE_ROW = 76, 28


def check_sheet_path(path: PathLike) -> None:
    """Refuse a path that the sheet could not be written to, before a long search."""
    if not str(path).lower().endswith(".png"):
        raise InputError(f"the sheet is a .png, so it cannot be named {path}")
    check_writable(path)


def save_sheet(
    matches: Iterable[Match],
    path: PathLike,
    settings: Settings | Mapping[str, Any] | None = None,
    *,
    plugins: Sequence[Plugin] = (),
    caption: str = "",
) -> None:
    """Draw a row for each match, with the settings and plugins that it was found with."""
    check_sheet_path(path)
    shown = [match for _, match in zip(range(MOST_TOMBS + 1), matches, strict=False)]
    if not 1 <= len(shown) <= MOST_TOMBS:
        raise InputError(f"a sheet holds from 1 to {MOST_TOMBS} tombs")
    key = Key()
    plans = [
        _plans(create_world(match.seed, settings, plugins=plugins).monument.site, key)
        for match in shown
    ]
    columns = max(map(len, plans))
    inner = _PANEL + max(_LEAST_COLUMNS, columns) * (_PLAN + _GAP) - _GAP + _PADDING
    legend = _legend(key, inner)
    bottom = _MARGIN + _TITLE + len(shown) * (_ROW + _GAP)
    sheet = Image.new("RGB", (inner + 2 * _MARGIN, bottom + legend.height + _MARGIN), PAPER)
    draw = ImageDraw.Draw(sheet)
    letter(draw, (_MARGIN, _MARGIN + 20), "Tombs found", 44, room=inner)
    letter(draw, (_MARGIN, _MARGIN + 68), caption, 21, FAINT, room=inner, smallest=14)
    for number, (match, floors) in enumerate(zip(shown, plans, strict=True)):
        top = _MARGIN + _TITLE + number * (_ROW + _GAP)
        sheet.paste(_row(match, floors, columns, inner), (_MARGIN, top))
    sheet.paste(legend, (_MARGIN, bottom))
    with safe_write(path) as file:
        sheet.save(file, "PNG", compress_level=4)


def _plans(site: Site, key: Key) -> dict[int, Image.Image]:
    """The floors from the top down; of a tall stack, an even choice of them."""
    count = len(site.plan.floors)
    chosen: NDArray[np.float64] = np.linspace(count - 1, 0, min(count, _MOST_FLOORS))
    corners = layout_route(site).corners
    return {
        index: floor_plan(site, index, corners, _PLAN, key) for index in map(round, chosen.tolist())
    }


def _row(match: Match, plans: Mapping[int, Image.Image], columns: int, width: int) -> Image.Image:
    row = Image.new("RGB", (width, _ROW), CARD)
    draw, room = ImageDraw.Draw(row), _PANEL - 2 * _PADDING - _GAP
    letter(draw, (_PADDING, 34), f"Seed {match.seed}", 32, room=room, smallest=14)
    step = min(_MEASURE_ROW, (_ROW - _MEASURES_FROM) / max(len(match.measures), 1))
    size = max(int(step * 0.72), 6)
    for line, (name, value) in enumerate(match.measures.items()):
        y = _MEASURES_FROM + line * step
        letter(draw, (_PADDING, y), name, size, FAINT, room=room * 0.76, smallest=min(size, 11))
        letter(draw, (_PADDING + room, y), f"{value:,}", size, BRIGHT, room=room / 3, anchor="rm")
    # The lowest floors of all the tombs stand in one column.
    for column, (index, plan) in enumerate(plans.items(), columns - len(plans)):
        left = _PANEL + column * (_PLAN + _GAP)
        letter(draw, (left, _CAPTION / 2 + 4), f"Floor {index}", 16, FAINT, room=_PLAN)
        row.paste(plan, (left, _CAPTION + 4))
    return row


def _legend(key: Key, width: int) -> Image.Image:
    symbols = [symbol for symbol in SYMBOLS.values() if symbol in key.symbols]
    labels = ["Shortest way", *(symbol.label for symbol in symbols), *sorted(key.tints)]
    columns = width // _LEGEND_ENTRY
    legend = Image.new("RGB", (width, math.ceil(len(labels) / columns) * _LEGEND_ROW), PAPER)
    draw = ImageDraw.Draw(legend)
    for number, label in enumerate(labels):
        x, y = number % columns * _LEGEND_ENTRY + 14, (number // columns + 0.5) * _LEGEND_ROW
        if number == 0:
            draw.line((x - 13, y, x + 13, y), ROUTE, 4)
        elif number <= len(symbols):
            stamp(legend, symbols[number - 1], x, y, 16)
        else:
            draw.rounded_rectangle((x - 13, y - 9, x + 13, y + 9), 3, key.tints[label])
        letter(draw, (x + 22, y), label, 17, room=_LEGEND_ENTRY - 40)
    return legend
