"""One level's map, as a card with a title and a scale. North is up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.ground import Ground, level_ground, overhead_ground
from levelsmith.export.voxels.sheet.lettering import CARD, FAINT, letter
from levelsmith.export.voxels.sheet.levels import Level
from levelsmith.export.voxels.sheet.outline import Outline
from levelsmith.export.voxels.sheet.symbols import OTHER, SYMBOLS, Symbol, stamp
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region

HEADING = 44
PADDING = 12

# In voxels: the rim around all that is on a level, and the least that a map shows.
_RIM, _LEAST_SIDE = 5, 64
# A symbol is about as wide as a corridor, within what can be read.
_SYMBOL_VOXELS, _SYMBOL_PIXELS = 6, (6, 16)
# On a map where its true share would be fewer pixels than this, a minor symbol is left out.
_FINEST_SYMBOL = 2.4
_SCALE_LENGTHS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_DRAWING_ORDER = {symbol: -rank for rank, symbol in enumerate([*SYMBOLS.values(), OTHER])}


@dataclass
class Key:
    """What the maps have shown so far, for the legend."""

    tints: dict[str, str] = field(default_factory=dict)
    symbols: set[Symbol] = field(default_factory=set)


def blank_card(title: str, width: int) -> Image.Image:
    card = Image.new("RGB", (width, width + HEADING - PADDING), CARD)
    letter(ImageDraw.Draw(card), (PADDING, HEADING / 2), title, 21, room=width / 2)
    return card


def map_card(
    region: Region,
    outline: Outline | None,
    level: Level,
    markers: Sequence[Marker],
    width: int,
    key: Key,
) -> Image.Image:
    """Draw the level, and add what it shows to `key`."""
    ground = _ground(region, outline, level, markers)
    key.tints |= ground.tints
    spots = [(marker, _spot(marker) - region.origin[::2]) for marker in markers]
    lo, hi = _extent(ground, [spot for _, spot in spots])
    scale = (width - 2 * PADDING) / (hi - lo).max()
    size = np.maximum(((hi - lo) * scale).round(), 1).astype(int)
    cells = Image.fromarray(ground.colors[lo[1] : hi[1], lo[0] : hi[0]])
    # Whole pixels first and then a mean, so that cells come out both crisp and even.
    crisp = cells.resize(tuple((hi - lo) * int(2 * scale + 1)), Image.Resampling.NEAREST)
    card = blank_card(level.title, width)
    corner = (PADDING, HEADING) + (width - 2 * PADDING - size) // 2
    card.paste(crisp.resize(tuple(size), Image.Resampling.BOX), tuple(corner.tolist()))
    pixels = int(np.clip(_SYMBOL_VOXELS * scale, *_SYMBOL_PIXELS))
    marks = [(SYMBOLS.get(each.kind, OTHER), spot) for each, spot in spots if each.kind != "room"]
    for symbol, spot in sorted(marks, key=lambda mark: _DRAWING_ORDER[mark[0]]):
        too_fine = symbol.size < 1 and symbol.size * _SYMBOL_VOXELS * scale < _FINEST_SYMBOL
        # What is halfway up a stair lies over this level's solid stone.
        if too_fine or (symbol.thing and ground.walls[spot[1], spot[0]]):
            continue
        x, y = corner + (spot - lo + 0.5) * scale
        stamp(card, symbol, x, y, pixels)
        key.symbols.add(symbol)
    _draw_scale(card, level, scale)
    return card


def _ground(
    region: Region, outline: Outline | None, level: Level, markers: Sequence[Marker]
) -> Ground:
    if not level.roofed:
        return overhead_ground(region)
    indoors = np.ones(region.box.shape[1:], bool)
    if outline is not None:
        indoors = outline.tops(region.box) > level.slab + 2
    ground = level_ground(region, level.slab, markers, indoors)
    if outline is not None and level.slab == outline.ground_y:
        # Up to head height, so that a porch's roof does not hide its pillars.
        land = overhead_ground(region.part(region.box.layers(outline.base_y, level.slab + 3)))
        ground.colors[~indoors] = land.colors[~indoors] * 0.85
        ground.shown[indoors], ground.walls[~indoors] = True, False
    return ground


def _spot(marker: Marker) -> NDArray[np.int64]:
    """The (x, z) to mark: a pit's hole and a passage's panel, not the cell to stand in."""
    spot = np.array(marker.data.get("hole", marker.position))[::2]
    return spot + marker.data.get("facing", 0) if marker.kind == "secret_passage" else spot


def _extent(
    ground: Ground, spots: Sequence[NDArray[np.int64]]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The first and the end (x, z) of a square around all that there is to see, within the map."""
    limits = np.array(ground.shown.shape[::-1])
    points = np.vstack([np.argwhere(ground.shown)[:, ::-1], *spots])
    if not len(points):
        return limits * 0, limits
    lo, hi = points.min(axis=0), points.max(axis=0) + 1
    sides = np.minimum(max((hi - lo).max() + 2 * _RIM, _LEAST_SIDE), limits)
    first = ((lo + hi - sides) // 2).clip(0, limits - sides)
    return first, first + sides


def _draw_scale(card: Image.Image, level: Level, scale: float) -> None:
    draw, middle, room = ImageDraw.Draw(card), HEADING / 2, card.width / 7
    length = max((each for each in _SCALE_LENGTHS if each * scale <= room), default=0)
    right = card.width - PADDING
    left = right - length * scale
    if length:
        bar = [(left, middle - 4), (left, middle + 3), (right, middle + 3), (right, middle - 4)]
        draw.line(bar, FAINT)
        letter(draw, (left - 6, middle), str(length), 14, FAINT, room=room, anchor="rm")
    if level.roofed:
        place = right - room - 40, middle
        letter(draw, place, f"y = {level.slab}", 15, FAINT, room=1.5 * room, anchor="rm")
