"""The colours of a `.vox` as materials. Each is solid, and one that emits gives light."""

import itertools
import math
from collections.abc import Iterable

from levelsmith.voxel.files.vox.chunks import Chunks
from levelsmith.voxel.materials import Material

_COLORS = 255
_BRIGHTEST = 15
# An emitting colour lights its surroundings however faintly it is set to glow.
_DIMMEST = 7
_OLD_EMISSIVE_TYPE = 3


def materials_of(chunks: Chunks, numbers: Iterable[int]) -> list[Material]:
    """A material for each of these colours, named by its number in MagicaVoxel's palette."""
    colors, emissions = _colors(chunks), _emissions(chunks)
    return [
        Material(f"color_{n}", f"#{colors[n - 1].hex()}", "plain", light=_light(emissions.get(n)))
        for n in numbers
    ]


def _colors(chunks: Chunks) -> list[bytes]:
    """Red, green and blue of the colours from number 1 on."""
    if not chunks[b"RGBA"]:
        return _default_colors()
    return [chunks[b"RGBA"][-1].unpack("3sx")[0] for _ in range(_COLORS)]


def _default_colors() -> list[bytes]:
    """The web-safe colours from white down, without black; then red, green, blue and grey ramps."""
    cube = [bytes(color) for color in itertools.product(range(0xFF, -1, -0x33), repeat=3)]
    levels = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
    hues = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)
    return cube[:-1] + [bytes(level * part for part in hue) for hue in hues for level in levels]


def _emissions(chunks: Chunks) -> dict[int, float]:
    """How strongly each emitting colour glows, from 0 to 1."""
    emissions = {}
    for chunk in chunks[b"MATT"]:
        number, kind, weight = chunk.unpack("<iif")
        if kind == _OLD_EMISSIVE_TYPE:
            emissions[number] = weight
    for chunk in chunks[b"MATL"]:
        number, properties = chunk.integer(), chunk.properties()
        if properties.get("_type") == "_emit":
            emissions[number] = _fraction(properties.get("_emit", properties.get("_weight", "0")))
    return emissions


def _fraction(text: str) -> float:
    try:
        # Some exporters write the decimal comma of their user's language.
        return float(text.replace(",", "."))
    except ValueError:
        return 0


def _light(emission: float | None) -> int:
    if emission is None or math.isnan(emission) or emission <= 0:
        return 0
    return round(_DIMMEST + (_BRIGHTEST - _DIMMEST) * min(emission, 1))
