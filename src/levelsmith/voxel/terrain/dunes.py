"""Dunes from integer arithmetic alone, so they are as smooth a billion cells out as at 0."""

import numpy as np

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.randomness import decision_key, mix, seed_key
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain.ground import Heights, Terrain, TerrainSettings

# Fractions are integers out of _ONE.
_BITS = 12
_ONE = 1 << _BITS
# Noise has a random value every 2 ** _LATTICE_BITS cells.
_LATTICE_BITS = 6
_LATTICE = 1 << _LATTICE_BITS
# The windward side takes this much of the way from one trough to the next.
_WINDWARD = _ONE * 5 // 8
# Crests this many times their height apart keep every slope to one cell a step.
_SPACING_PER_HEIGHT = 6
_LEAST_SPACING = 48
# How far a crest wanders from a straight line, in cells.
_MEANDER = 30


class Dunes(Terrain):
    """Wandering ridges, gentle to windward and steep to leeward, that can be walked everywhere."""

    def __init__(self, seed: Seed, settings: TerrainSettings | None = None) -> None:
        self._settings = TerrainSettings.parse(settings)
        self._key = decision_key(seed_key(seed_text(seed)), "dunes")
        self.bottom = self._settings.bottom

    def heights(self, box: Box) -> Heights:
        (x0, _, z0), (x1, _, z1) = box
        heights = np.empty((z1 - z0, x1 - x0), np.int64)
        _raise_dunes(heights, x0, z0, self._key, self._settings.level, self._settings.dune_height)
        return heights

    def lowest(self, box: Box) -> int:
        return self._settings.level


@jitable
def _ease(fraction: int) -> int:
    return (fraction * fraction * (3 * _ONE - 2 * fraction)) >> (2 * _BITS)


@jitable
def _blend(start: int, end: int, fraction: int) -> int:
    return start + (((end - start) * fraction) >> _BITS)


@jitable
def _within_lattice(coordinate: int) -> int:
    return _ease((coordinate & (_LATTICE - 1)) << (_BITS - _LATTICE_BITS))


@jitable
def _noise_on_lattice_line(key: int, lattice_x: int, z: int) -> int:
    line = mix(key, lattice_x)
    north, south = mix(line, z >> _LATTICE_BITS), mix(line, (z >> _LATTICE_BITS) + 1)
    return _blend(north & (_ONE - 1), south & (_ONE - 1), _within_lattice(z))


@lean_kernel
def _raise_dunes(heights: Heights, x0: int, z0: int, key: int, level: int, tallest: int) -> None:
    depth, width = heights.shape
    waves_per_cell = (_ONE << _BITS) // max(tallest * _SPACING_PER_HEIGHT, _LEAST_SPACING)
    bend_key, size_key = mix(key, 1), mix(key, 2)
    for row in range(depth):
        z = z0 + row
        for line in range(x0 >> _LATTICE_BITS, ((x0 + width - 1) >> _LATTICE_BITS) + 1):
            west_bend = _noise_on_lattice_line(bend_key, line, z)
            east_bend = _noise_on_lattice_line(bend_key, line + 1, z)
            west_size = _noise_on_lattice_line(size_key, line, z)
            east_size = _noise_on_lattice_line(size_key, line + 1, z)
            for x in range(max(line * _LATTICE, x0), min((line + 1) * _LATTICE, x0 + width)):
                eastward = _within_lattice(x)
                bend = (_blend(west_bend, east_bend, eastward) * _MEANDER) >> (_BITS - 4)
                downwind = 13 * x + 9 * z + bend + (key & 0xFFFF)  # in sixteenths of a cell
                phase = ((downwind * waves_per_cell) >> (_BITS + 4)) & (_ONE - 1)
                climb = min(phase * _ONE // _WINDWARD, (_ONE - phase) * _ONE // (_ONE - _WINDWARD))
                size = _blend(_ONE * 2 // 5, _ONE, _blend(west_size, east_size, eastward))
                ridge = (climb + _ease(climb)) >> 1
                rise = (ridge * size * tallest + _ONE * _ONE // 2) >> (2 * _BITS)
                heights[row, np.uintp(x - x0)] = level + rise
