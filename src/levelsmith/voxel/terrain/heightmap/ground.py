"""Terrain from a heightmap: black is low, white is high, and the top edge is north."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, read_bytes
from levelsmith.voxel.box import Box
from levelsmith.voxel.terrain.ground import Heights, Terrain, TerrainSettings
from levelsmith.voxel.terrain.heightmap.samples import HIGHEST_METRES, WHITE, has_fine_relief
from levelsmith.voxel.terrain.heightmap.shades import Ends, HeightImage, decode_heightmap, stretched

_LARGEST_FILE = 2**29
# Ground counts as flat if it rises by fewer cells. Values that may be metres must rise more.
_LEAST_RISE, _LEAST_RISE_OF_METRES = 2, 4
# An image that spans more shades than this is flat only because a low height was asked for.
_NARROW_SPAN = WHITE // 8


def read_heightmap(path: PathLike) -> HeightImage:
    return decode_heightmap(read_bytes(path, _LARGEST_FILE), str(path))


class Heightmap(Terrain):
    """The image lies with its middle on x=0, z=0, and is mirrored beyond its edges without end."""

    def __init__(
        self, image: PathLike | HeightImage, settings: TerrainSettings | None = None
    ) -> None:
        self._settings = TerrainSettings.parse(settings)
        if not isinstance(image, HeightImage):
            image = read_heightmap(image)
        if ends := self._settings.heightmap_range:
            self._shades = _within_range(image, ends)
        else:
            _check_relief(image, self._settings.heightmap_height)
            self._shades = image.shades
        self.bottom = self._settings.bottom
        self.about = {"heightmap_sha256": image.sha256}

    def heights(self, box: Box) -> Heights:
        (x0, _, z0), (x1, _, z1) = box
        scale, (depth, width) = self._settings.heightmap_scale, self._shades.shape
        row, south = np.divmod(np.arange(z0, z1)[:, None] + depth * scale // 2, scale)
        column, east = np.divmod(np.arange(x0, x1) + width * scale // 2, scale)
        blended = sum(
            self._shades[_mirrored(row + down, depth), _mirrored(column + across, width)]
            * (south if down else scale - south)
            * (east if across else scale - east)
            for down in (0, 1)
            for across in (0, 1)
        )
        white = WHITE * scale * scale
        rise = (blended * self._settings.heightmap_height + white // 2) // white
        return np.asarray(self._settings.level + rise, np.int64)


def _mirrored(index: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    folded = index % (2 * count)
    return np.minimum(folded, 2 * count - 1 - folded)


def _within_range(image: HeightImage, ends: Ends) -> NDArray[np.uint16]:
    """The shades once `ends`, which are in the file's own values, are black and white."""
    lowest, highest = _extremes(image)
    if lowest < highest and (highest <= ends[0] or ends[1] <= lowest):
        raise InputError(
            f"terrain.heightmap_range is {_pair(ends)}, but the heightmap's values lie outside it, "
            f"so the ground would be flat; set it to {_pair((lowest, highest))}"
        )
    return stretched(np.linspace(*image.ends, WHITE + 1), ends)[image.shades]


def _check_relief(image: HeightImage, height: int) -> None:
    """Refuse an image whose relief would be lost, as that of metres in 16 bits would."""
    black, white = image.ends
    if black == white:
        raise InputError(
            f"the heightmap's elevation is {black:g} everywhere, so it has no lowest and highest; "
            f"for level ground, set terrain.heightmap_range={_pair((black, black + 1))}"
        )
    span = int(np.ptp(image.shades))
    may_be_metres = white == WHITE and image.shades.max() <= HIGHEST_METRES
    least_rise = _LEAST_RISE_OF_METRES if may_be_metres else _LEAST_RISE
    is_lost = span < _NARROW_SPAN and span * height / WHITE < least_rise <= height
    if is_lost and has_fine_relief(image.shades):
        lowest, highest = _extremes(image)
        raise InputError(
            f"the heightmap uses only the values {lowest:g} to {highest:g} of {white:g}, so the "
            f"ground would be flat; set terrain.heightmap_range={_pair((lowest, highest))} to "
            f"bring out its relief, or {_pair(image.ends)} to keep it flat"
        )


def _extremes(image: HeightImage) -> Ends:
    """The lowest and highest of the file's own values."""
    lowest, highest = np.interp([image.shades.min(), image.shades.max()], (0, WHITE), image.ends)
    return float(lowest), float(highest)


def _pair(ends: Ends) -> str:
    # The range is written without a space, so that a shell reads it as one word.
    return "[{:g},{:g}]".format(*ends)
