"""A map: a window on the ground, scaled to pixels, on which things are drawn by their cells."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.ground import Ground, rooms_among
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.lettering import INK, letter, width_of
from levelsmith.export.voxels.sheet.symbols import OTHER, SYMBOLS, Symbol, label_of, stamp
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.markers import Marker

Point = tuple[float, float]
Value = TypeVar("Value", bound=np.generic)

# In voxels: the rim around all that is on a map, and the least that a map shows.
_RIM, _LEAST_SIDE = 4, 24
# A symbol is about as wide as a corridor and its walls, within what can be read.
_SYMBOL_VOXELS, _SYMBOL_PIXELS = 6, (6, 16)
# On a map of few cells, it grows on until it fills one.
_LARGEST_SYMBOL = 26
# On a map where its true share would be fewer pixels than this, a minor symbol is left out.
_FINEST_SYMBOL = 2.4
_NAME_SIZES = (17, 15, 13, 11)
_TAG_SIZE, _WIDEST_TAG = 14, 180
_LINE_SAMPLES, _MOST_PIXELS_SMOOTHED = 3, 3_000_000
_DRAWING_ORDER = {symbol: -rank for rank, symbol in enumerate([*SYMBOLS.values(), OTHER])}


class Window(NamedTuple):
    """The columns of a region that a map shows, from `lo` up to `hi`, each as a world (x, z)."""

    lo: NDArray[np.int64]
    hi: NDArray[np.int64]

    @classmethod
    def around(cls, box: Box, shown: NDArray[np.bool_], cells: Iterable[Cell] = ()) -> "Window":
        """The part of the box that holds the shown [z, x] columns and the cells."""
        first, end = np.array(box.lo[::2]), np.array(box.hi[::2])
        rows, columns = np.nonzero(shown)
        points = np.vstack([np.column_stack([columns, rows]) + first, *(c[::2] for c in cells)])
        if not len(points):
            return cls(first, end)
        lo, hi = points.min(axis=0) - _RIM, points.max(axis=0) + 1 + _RIM
        sides = np.minimum(np.maximum(hi - lo, _LEAST_SIDE), end - first)
        lo = ((lo + hi - sides) // 2).clip(first, end - sides)
        return cls(lo, lo + sides)

    def cut(self, columns: NDArray[Value], origin: Cell) -> NDArray[Value]:
        """Its part of a [z, x] array that begins at `origin`. Beyond the array it has zeros."""
        (left, top), (right, bottom) = self.lo - origin[::2], self.hi - origin[::2]
        part = np.zeros((bottom - top, right - left, *columns.shape[2:]), columns.dtype)
        known = columns[max(top, 0) : bottom, max(left, 0) : right]
        part[max(-top, 0) :, max(-left, 0) :][: known.shape[0], : known.shape[1]] = known
        return part

    @property
    def aspect(self) -> float:
        """Its height over its width."""
        width, height = self.hi - self.lo
        return float(height / width)


class Map:
    """North is up. All that is drawn on it is added to the legend."""

    def __init__(
        self, box: Box, ground: Ground, window: Window, size: tuple[int, int], legend: Legend
    ) -> None:
        """The ground covers the box. The map shows at least the window, and more to fill `size`."""
        self.legend, self._box, self._walls = legend, box, ground.walls
        self.scale = float((size / (window.hi - window.lo)).min())
        """Pixels to a voxel."""
        self._corner = (window.lo + window.hi - np.divide(size, self.scale)) / 2
        self.image = self._scaled(ground, size)
        self.stamped: list[tuple[Point, float]] = []
        """The middle and the width of each symbol so far."""
        usual = np.clip(_SYMBOL_VOXELS * self.scale, *_SYMBOL_PIXELS)
        self.symbol_pixels = int(max(usual, min(1.6 * self.scale, _LARGEST_SYMBOL)))

    def point(self, cell: Sequence[float]) -> Point:
        """Where the middle of a cell lies in the image."""
        west, north = self._corner.tolist()
        return (cell[0] + 0.5 - west) * self.scale, (cell[2] + 0.5 - north) * self.scale

    def pixels_for(self, symbol: Symbol) -> int:
        return self.symbol_pixels

    def stamp(self, symbol: Symbol, cell: Sequence[float]) -> None:
        middle, pixels = self.point(cell), self.pixels_for(symbol)
        stamp(self.image, symbol, *middle, pixels)
        self.stamped.append((middle, pixels * symbol.size))
        self.legend.add(symbol)

    def is_too_fine(self, symbol: Symbol) -> bool:
        """Whether it is a minor symbol, of which so wide a map would show too many."""
        return symbol.size < 1 and symbol.size * _SYMBOL_VOXELS * self.scale < _FINEST_SYMBOL

    def fill(self, box: Box, color: str) -> None:
        left, top, right, bottom = self.edges(box)
        # Pillow includes the last row and column.
        pixels = left, top, max(right - 1, left), max(bottom - 1, top)
        ImageDraw.Draw(self.image).rectangle(pixels, color)

    def draw_markers(self, markers: Iterable[Marker]) -> None:
        marks = [(SYMBOLS.get(m.kind, OTHER), _cell_of(m)) for m in markers if m.kind != "room"]
        for symbol, cell in sorted(marks, key=lambda mark: _DRAWING_ORDER[mark[0]]):
            # A torch or a creature halfway up a stair lies over this storey's solid stone.
            if not self.is_too_fine(symbol) and (symbol.rim or not self._is_wall(cell)):
                self.stamp(symbol, cell)

    def draw_room_names(self, markers: Sequence[Marker]) -> None:
        """Each along the north wall of its room, if it fits there."""
        draw = ImageDraw.Draw(self.image)
        for room in rooms_among(markers):
            name = label_of(str(room.data.get("name", "")))
            left, top, right, _ = self.edges(Box(room.lo, room.hi))
            fitting = (size for size in _NAME_SIZES if width_of(name, size) <= right - left - 2)
            if name and (size := next(fitting, None)):
                place = (left + right) / 2, top + size * 0.6 + self.scale / 2
                letter(draw, place, name, size, INK, room=right - left, anchor="mm")

    def draw_tag(self, text: str, cell: Sequence[float]) -> None:
        """A word on a dark ground, under the symbol at a cell."""
        (x, y), half = self.point(cell), min(width_of(text, _TAG_SIZE), _WIDEST_TAG) / 2 + 4
        x = min(max(x, half), self.image.width - half)
        y = min(y + self.symbol_pixels * 0.7 + _TAG_SIZE, self.image.height - _TAG_SIZE)
        draw = ImageDraw.Draw(self.image)
        draw.rounded_rectangle((x - half, y - 10, x + half, y + 10), 4, INK)
        self.stamped += [((x + side * (half - 10), y), 20) for side in (-1, 0, 1)]
        letter(draw, (x, y), text, _TAG_SIZE, room=_WIDEST_TAG, anchor="mm")

    def draw_lines(
        self,
        lines: Sequence[Sequence[Cell]],
        color: str,
        width: float,
        shift: float = 0,
        edge: str | None = INK,
    ) -> None:
        """Smooth lines, each from a dot at its first cell.

        They lie `shift` pixels to the south-east, so that lines along the same cells all show.
        """
        is_large = self.image.width * self.image.height > _MOST_PIXELS_SMOOTHED
        samples = 1 if is_large else _LINE_SAMPLES
        passes = [(edge, width + 2), (color, width)] if edge else [(color, width)]
        size = self.image.width * samples, self.image.height * samples
        fine = Image.new("RGBA", size)
        draw = ImageDraw.Draw(fine)
        for (ink, pixels), line in itertools.product(passes, lines):
            points = ((np.array([*map(self.point, line)]) + shift) * samples).tolist()
            draw.line(points, ink, round(pixels * samples), "curve")
            draw.circle(points[0], (pixels / 2 + 2) * samples, ink)
        smooth = fine.reduce(samples)
        self.image.paste(smooth, (0, 0), smooth)

    def edges(self, box: Box) -> list[float]:
        """Left, top, right and bottom, in pixels."""
        return [each - self.scale / 2 for corner in box for each in self.point(corner)]

    def _is_wall(self, cell: Cell) -> bool:
        (x, _, z), (west, _, north) = cell, self._box.lo
        return self._box.holds(cell) and bool(self._walls[z - north, x - west])

    def _scaled(self, ground: Ground, size: tuple[int, int]) -> Image.Image:
        """Sampled twice as finely and then averaged, so that cells come out both crisp and even."""
        image, zoom = Image.fromarray(ground.colors), self.scale / ground.fineness
        left, top = (self._corner - self._box.lo[::2]) * ground.fineness
        if image.size == size and (zoom, left, top) == (1, 0, 0):
            return image
        extent = left, top, left + size[0] / zoom, top + size[1] / zoom
        samples = max(round(2 / zoom), 2)
        fine_size = size[0] * samples, size[1] * samples
        fine = image.transform(fine_size, Image.Transform.EXTENT, extent, fillcolor=ground.beyond)
        return fine.reduce(samples)


def _cell_of(marker: Marker) -> Cell:
    """The cell to mark: a pit's hole and a passage's panel, not the cell to stand in."""
    x, y, z = marker.data.get("hole", marker.position)
    dx, dz = marker.data.get("facing", (0, 0)) if marker.kind == "secret_passage" else (0, 0)
    return x + dx, y, z + dz
