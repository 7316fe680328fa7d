"""The creature spawner: it marks spots with elbow room, in whatever world it is added to."""

import functools
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidatorFunctionWrapHandler, field_validator

from levelsmith.core.bits import lowest_bit
from levelsmith.core.errors import InputError
from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.randomness import below, decision_key, happens, mix, odds, seed_key
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.box import Box, cells_within
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.world import DetailGenerator
from levelsmith.voxel.world.canvas import Canvas

MOST_LAYERS = 65_536

# The share of spots that are taken at a density and a crowding of 1.
_TAKEN = 0.04
_MOST_CROWDING = 25
_ENDLESS = 1 << 40
_OPEN, _FIRM, _LAVA = 1, 2, 4
_SPOTS_AT_ONCE = 32
_CELLS_PER_EXPECTED_SPOT, _FEWEST_EXPECTED_SPOTS = 512, 64


class Band(NamedTuple):
    """Who lives from a depth on, down to the next band."""

    depth: float
    """0 is the top of the spawner's heights and 1 their bottom."""
    crowding: float
    """At a density of 1, each unit takes one spot in 25."""
    creatures: tuple[str, ...]
    """Equally likely, so a name given twice is met twice as often."""


class SpawnerSettings(SettingsModel):
    enabled: bool = Field(True, description="Spots where creatures appear.")
    density: float = Field(0.5, ge=0, le=1, description="How many of the spots are taken.")
    bands: tuple[Band, ...] = Field(
        (
            Band(0.0, 0.8, ("scarab", "scarab", "scarab", "cobra")),
            Band(0.35, 1.0, ("scarab", "cobra", "cobra", "mummy")),
            Band(0.7, 1.3, ("cobra", "mummy", "mummy")),
        ),
        description="The populations from the top down, each [depth, crowding, [creatures]]. "
        "Depth runs from 0 to 1, and a creature named twice is met twice as often.",
    )

    @field_validator("bands", mode="wrap")
    @classmethod
    def _usable_bands(cls, value: Any, parse: ValidatorFunctionWrapHandler) -> tuple[Band, ...]:
        try:
            bands: tuple[Band, ...] = parse(value)
        except ValueError:
            raise ValueError('it must be a list of bands, as in [[0, 1, ["bat"]]]') from None
        depths = [band.depth for band in bands]
        if not bands or depths[0] < 0 or any(a >= b for a, b in itertools.pairwise([*depths, 1])):
            raise ValueError("it must hold bands whose depths rise from 0 or more to less than 1")
        if not all(0 <= band.crowding <= _MOST_CROWDING for band in bands):
            raise ValueError(f"each band's crowding must be from 0 to {_MOST_CROWDING}")
        if not all(band.creatures and all(band.creatures) for band in bands):
            raise ValueError("each band must name its creatures")
        return bands


class Enclosure(NamedTuple):
    """Squares stacked on an upright axis at (x, z): the one at `y` is `2 * half_at(y) + 1` wide."""

    center: tuple[int, int]
    half_at: Callable[[int], int]


class Spawner(DetailGenerator):
    """Leaves `spawn` markers with their feet in `heights`. List it after all that paints."""

    reach = (1, 1, 1)

    def __init__(
        self,
        seed: Seed,
        heights: range,
        settings: SpawnerSettings | Mapping[str, Any] | None = None,
        enclosure: Enclosure | None = None,
    ) -> None:
        if heights.step != 1 or not 0 < heights.stop - heights.start <= MOST_LAYERS:
            raise InputError(
                f"a spawner's heights are {heights}; they must rise by 1, "
                f"through 1 to {MOST_LAYERS:,} layers"
            )
        self.settings = SpawnerSettings.parse(settings)
        self.heights = heights
        key = seed_key(seed_text(seed))
        self._spot_key = decision_key(key, "spawner.spot")
        self._creature_key = decision_key(key, "spawner.creature")
        self._center, half_at = enclosure or Enclosure((0, 0), lambda y: _ENDLESS)
        self._halves = [half_at(y) for y in heights]
        self._bands = [self._band_at(y) for y in heights]
        share = _TAKEN * self.settings.density * self.settings.enabled
        thresholds = [odds(share * band.crowding) for band in self._bands]
        self._active = any(thresholds)
        self._layers = np.array([thresholds, self._halves], np.int64)
        self._creature_counts = np.array([len(band.creatures) for band in self._bands])
        (x, z), half = self._center, max(self._halves)
        feet = Box((x - half, heights.start, z - half), (x + half + 1, heights.stop, z + half + 1))
        self.extent = feet.grown(*self.reach)

    def touches(self, box: Box) -> bool:
        (x0, y0, z0), (x1, y1, z1) = box
        bottom = self.heights.start
        if not self._active or y1 <= bottom or y0 >= self.heights.stop:
            return False
        half = max(self._halves[max(y0 - bottom, 0) : y1 - bottom])
        x, z = self._center
        return x0 <= x + half and x - half < x1 and z0 <= z + half and z - half < z1

    def detail(self, canvas: Canvas) -> None:
        # Room for every possible spot would be as large as the voxels, and slow to come by.
        spots = np.empty(0, np.int32)
        count = canvas.voxels.size // _CELLS_PER_EXPECTED_SPOT + _FEWEST_EXPECTED_SPOTS
        while count > len(spots):
            spots = np.empty(count, np.int32)
            count = _find_spots(
                canvas.voxels, *canvas.box.lo, _traits(canvas.palette),
                self._layers, self.heights.start, *self._center, self._spot_key, spots,
            )  # fmt: skip
        if count:
            spots = spots[:count].copy()
            canvas.marker_sources.append(functools.partial(self._markers, spots, canvas.box))

    def _band_at(self, y: int) -> Band:
        depth = (self.heights.stop - 1 - y) / len(self.heights)
        for band in reversed(self.settings.bands):
            if band.depth <= depth:
                return band
        return Band(0, 0, ())

    def _markers(self, spots: NDArray[np.int32], scanned: Box, box: Box) -> Iterator[Marker]:
        cells = np.transpose(np.unravel_index(spots, scanned.shape))[:, [2, 0, 1]] + scanned.lo
        # The region sorts its markers by position, which is quick if they come in that order.
        cells = cells[cells_within(cells, box)]
        xs, ys, zs = cells[np.lexsort(cells.T[::-1])].T
        draws = mix(mix(mix(self._creature_key, ys), zs), xs)
        layers = ys - self.heights.start
        choices = below(draws, self._creature_counts[layers])
        columns = (each.tolist() for each in (xs, ys, zs, layers, choices))
        for x, y, z, layer, choice in zip(*columns, strict=True):
            data = {"creature": self._bands[layer].creatures[choice], "id": f"{x},{y},{z}"}
            yield tuple.__new__(Marker, ("spawn", (x, y, z), data))


@functools.lru_cache(16)
def _traits(palette: Palette) -> NDArray[np.uint8]:
    def traits_of(material: Material) -> int:
        is_open = material.kind in ("air", "passable")
        return _OPEN * is_open + _FIRM * material.firm + _LAVA * (material.kind == "lava")

    return palette.table(traits_of)


@lean_kernel
def _find_spots(
    voxels: NDArray[np.uint8],
    ox: int,
    oy: int,
    oz: int,
    traits: NDArray[np.uint8],
    layers: NDArray[np.int64],
    bottom: int,
    center_x: int,
    center_z: int,
    key: int,
    found: NDArray[np.int32],
) -> int:
    """Count the spots that are taken among the cells of even x and z.

    The flat index of each goes into `found`, as long as there is room.
    """
    height, depth, width = voxels.shape
    count = 0
    for y in range(max(bottom - oy, 1), min(bottom + layers.shape[1] - oy, height - 1)):
        threshold, half = layers[0, oy + y - bottom], layers[1, oy + y - bottom]
        west, east = max(center_x - half - ox, 1), min(center_x + half + 1 - ox, width - 1)
        north, south = max(center_z - half - oz, 1), min(center_z + half + 1 - oz, depth - 1)
        west += (ox + west) & 1
        for z in range(north + ((oz + north) & 1), south, 2):
            row_key = mix(mix(key, oy + y), oz + z)
            for first in range(west, east, 2 * _SPOTS_AT_ONCE):
                drawn = _drawn(row_key, ox + first, threshold)
                while drawn:
                    x = first + 2 * lowest_bit(np.uint64(drawn))
                    drawn &= drawn - 1
                    if x < east and _is_a_spot(voxels, traits, x, y, z):
                        if count < len(found):
                            found[count] = (y * depth + z) * width + x
                        count += 1
    return count


@jitable
def _drawn(row_key: int, first_x: int, threshold: int) -> int:
    """A bit for each of the next even cells of a row, which is set if its draw would take it.

    The processor makes such draws several at a time, faster than it could look at the voxels.
    """
    bits = 0
    for number in range(_SPOTS_AT_ONCE):
        bits |= happens(mix(row_key, first_x + 2 * number), threshold) << number
    return bits


@jitable
def _is_a_spot(
    voxels: NDArray[np.uint8], traits: NDArray[np.uint8], x: int, y: int, z: int
) -> bool:
    """Whether a body stands firm with its four sides open, and no lava is around its feet."""
    if not traits[voxels[y, z, x]] & (traits[voxels[y - 1, z, x]] // _FIRM) & _OPEN:
        return False
    for near in range(27):
        dx, dy, dz = near % 3 - 1, near // 9 - 1, near // 3 % 3 - 1
        there = traits[voxels[y + dy, z + dz, x + dx]]
        if there == _LAVA or (dy >= 0 and dx * dz == 0 and there != _OPEN):
            return False
    return True
