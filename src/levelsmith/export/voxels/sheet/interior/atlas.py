"""How the maps of an interior share a sheet: all at one scale, as large as its limits allow."""

import math
from typing import NamedTuple

from PIL import Image

from levelsmith.export.voxels.sheet.cards import (
    GAP,
    HEADING,
    MARGIN,
    PADDING,
    WIDEST_SHEET,
    Grid,
    card_of,
)
from levelsmith.export.voxels.sheet.interior.inking import PARCHMENT
from levelsmith.export.voxels.sheet.maps import Map, Window
from levelsmith.voxel.storeys import Storey

TALLEST_MAPS = 7200

_WIDEST = WIDEST_SHEET - 2 * MARGIN
_NARROWEST_CARD = 320
# Tall maps get wider cards, so that the sheet keeps its shape and its cutaway grows with it.
_WIDTH_TO_HEIGHT = 1.8
# In order of preference: the width and the height that the maps may fill, and the scales to try.
_CHOICES = (
    (2400, 1250, range(24, 12, -1)),
    (3200, 1700, range(16, 11, -1)),
    (_WIDEST, 1600, range(12, 9, -1)),
    (_WIDEST, 3000, range(16, 9, -1)),
    (_WIDEST, TALLEST_MAPS, range(10, 0, -1)),
)


class Atlas(NamedTuple):
    scale: float
    """Pixels to a voxel. It is a whole number unless it is under 1."""
    grid: Grid

    @classmethod
    def fitting(cls, window: Window, count: int, least_width: int) -> "Atlas":
        across, down = (window.hi - window.lo).tolist()
        tries: list[tuple[int, int, float]] = [
            (width, height, scale) for width, height, scales in _CHOICES for scale in scales
        ]
        tries += [(_WIDEST, TALLEST_MAPS, 0.8**power) for power in range(1, 60)]
        for width, height, scale in tries:
            card_width = max(round(across * scale) + 2 * PADDING, _NARROWEST_CARD)
            most_columns = min((width + GAP) // (card_width + GAP), count)
            rows = math.ceil(count / max(most_columns, 1))
            needed = rows * (down * scale + HEADING + PADDING + GAP)
            if most_columns and needed <= height:
                break
        columns = math.ceil(count / rows)
        least_width = max(least_width, min(round(needed * _WIDTH_TO_HEIGHT), _WIDEST))
        card_width = max(card_width, (least_width + GAP) // columns - GAP)
        size = card_width - 2 * PADDING, max(round(down * scale), 1)
        return cls(scale, Grid(columns, card_width, size))

    def card_of(self, chart: Map, storey: Storey) -> Image.Image:
        """A chart that is narrower than its card lies in the middle, on more parchment."""
        mount = Image.new("RGB", self.grid.map_size, PARCHMENT)
        mount.paste(chart.image, ((mount.width - chart.image.width) // 2, 0))
        return card_of(mount, chart.scale, storey.title, f"y = {storey.slab}")
