"""Pixel-art textures that tile, made from a material's colour, pattern and name, or from its image.

A pattern is a map of brightness around 1. It spans several voxels and keeps its contrast in fine
detail, so that a far wall shows neither a grid nor a repeat.
"""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, suggestion
from levelsmith.core.randomness import below, decision_key, mix, seed_key
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import MOST_MATERIALS, Material
from levelsmith.voxel.microvoxels.ladder import ladder_model
from levelsmith.voxel.own_textures import own_texture
from levelsmith.voxel.paintwork import paint_over

TEXELS = 16
"""Pixels along a voxel."""
SPAN = 8
"""Voxels along a texture."""
SIDE = TEXELS * SPAN

Brightness = NDArray[np.float64]
PerPixel = NDArray[np.int64]

_Y, _X = np.indices((SIDE, SIDE), np.int64)
_SHADE_STEPS = 48
# How much each channel follows the brightness: darker stone is also warmer, not greyer.
_CHANNEL_RESPONSE = np.array([0.9, 1.0, 1.15])
_OPACITY_OF_KIND = {"water": 0.65, "passable": 0.5, "ladder": 0.5}
_BETWEEN_RUNGS = 0.3


def opacity(material: Material) -> float:
    """How much of what lies behind a cube of the material it hides, from 0 to 1."""
    return _OPACITY_OF_KIND.get(material.kind, 1.0)


def glows(material: Material) -> bool:
    """Whether it is drawn at full brightness in the dark."""
    return material.light > 0 or material.kind == "lava"


def texture(material: Material) -> NDArray[np.uint8]:
    """The material's RGB picture, `SIDE` pixels square, top row first."""
    if material.texture:
        return np.tile(_own_texels(material), (SPAN, SPAN, 1))
    if material.pattern not in _PATTERNS:
        advice = suggestion(str(material.pattern), _PATTERNS)
        raise InputError(f"{material.name} has no known pattern: {advice}")
    return _patterned(material.name, material.color, material.pattern, material.kind).copy()


@functools.lru_cache(maxsize=MOST_MATERIALS)
def _patterned(name: str, color: str, pattern: str, kind: str) -> NDArray[np.uint8]:
    """Each view of a sheet asks for it, and so does a `.glb`."""
    key = decision_key(seed_key(name), "texture")
    brightness = _PATTERNS[pattern](key)
    if kind == "ladder":
        # A reader that can draw only cubes still shows a ladder.
        brightness = np.where(_rails_and_rungs(), brightness, _BETWEEN_RUNGS)
    change = np.round((brightness - 1) * _SHADE_STEPS) / _SHADE_STEPS
    # With a plane for each channel, NumPy works along whole rows.
    planes = np.empty((3, SIDE, SIDE))
    planes[:] = np.reshape(rgb(color), (3, 1, 1))
    paint_over(planes.transpose(1, 2, 0), pattern, key)
    planes *= 1 + change * _CHANNEL_RESPONSE[:, None, None]
    return np.stack(list(planes.round().clip(0, 255).astype(np.uint8)), axis=2)


def _own_texels(material: Material) -> NDArray[np.uint8]:
    from PIL import Image

    image = own_texture(material).convert("RGB")
    return np.asarray(image.resize((TEXELS, TEXELS), Image.Resampling.BOX))


def _rails_and_rungs() -> NDArray[np.bool_]:
    """The pixels that a ladder's model covers, as seen from the front, in every voxel."""
    covered = ladder_model(Material("ladder", "#ffffff")).cells.any(axis=1)
    return np.tile(np.flipud(covered), (SPAN, SPAN))


def _jitter(key: int, a: PerPixel, b: PerPixel | int = 0) -> Brightness:
    """A value from -1 to 1 for each pair of integers."""
    return np.asarray(below(mix(mix(key, a), b), 201) / 100 - 1)


def _clouds(key: int, wide: int, tall: int) -> Brightness:
    """Smooth noise from -1 to 1, in patches of about this many pixels."""
    # The lattice repeats its first row and column at its end, so that the noise tiles.
    rows, columns = (np.arange(SIDE // size + 1) % (SIDE // size) for size in (tall, wide))
    lattice = _jitter(mix(mix(key, wide), tall), columns[None], rows[:, None])
    u, v = _X[0] % wide, np.arange(tall)[:, None]
    total = np.zeros((SIDE // tall, tall, SIDE))
    for corners, across in ((lattice[:, :-1], wide - u), (lattice[:, 1:], u)):
        weighted = (corners.repeat(wide, axis=1) * across)[:, None]
        total += weighted[:-1] * (tall - v)
        total += weighted[1:] * v
    return total.reshape(SIDE, SIDE) / (wide * tall)


def _grit(key: int) -> Brightness:
    specks = 0.025 * _jitter(key, _X[:1], _Y)
    return specks + 0.03 * _clouds(key, 4, 4) + 0.025 * _clouds(key, 16, 16)


def _relief(stones: PerPixel, joint: float) -> Brightness:
    """Dark joints under and right of each numbered stone, and light on its other edges."""

    def edge(shift: int) -> NDArray[np.bool_]:
        beside, over = np.roll(stones, shift, 1), np.roll(stones, shift, 0)
        return np.asarray((stones != beside) | (stones != over))

    return np.where(edge(-1), -joint, edge(1) * joint / 3)


def _courses(key: int, wide: int, tall: int, joint: float, stagger: int) -> Brightness:
    row = _Y // tall
    stones = row * SIDE + (_X + row * stagger) % SIDE // wide
    wear = 1 + 0.6 * _clouds(mix(key, 1), 8, 8)
    return 1 + 0.04 * _jitter(key, stones) + _relief(stones, joint) * wear + _grit(key)


def _shards(key: int, size: int) -> PerPixel:
    """The number of the nearest of some points, scattered about `size` pixels apart."""
    count = SIDE // size
    x, y = (below(mix(mix(key, axis), np.arange(count * count)), size) for axis in range(2))
    nearest, least = np.zeros((SIDE, SIDE), np.int64), np.full((SIDE, SIDE), SIDE * SIDE)
    for dy, dx in np.ndindex(3, 3):
        column, row = _X[:1] // size + dx - 1, _Y[:, :1] // size + dy - 1
        number = row % count * count + column % count
        east, south = column * size - _X[:1] + x[number], row * size - _Y[:, :1] + y[number]
        distance = east * east + south * south
        nearest, least = np.where(distance < least, number, nearest), np.minimum(distance, least)
    return nearest


def _waves(key: int, spacing: int) -> Brightness:
    """Wandering lines that run across: 1 on a crest, -1 just under it."""
    phase = (_Y + np.round(5 * _clouds(key, 16, 32)).astype(np.int64)) % spacing
    strength = (0.7 + _clouds(key, 16, 8)).clip(0, 1)
    return np.where(phase == 0, strength, np.where(phase == 1, -strength, 0))


def _grain(key: int) -> Brightness:
    flecks = _jitter(mix(key, 1), _X, _Y)
    return 1 + 1.5 * _grit(key) + np.where(abs(flecks) > 0.9, 0.14 * flecks, 0)


def _layers(key: int) -> Brightness:
    beds = (_Y + np.round(3 * _clouds(key, 32, 32)).astype(np.int64)) % SIDE // 4
    return 1 + 0.05 * _jitter(key, beds) + 0.05 * _clouds(key, 32, 2) + _grit(key)


def _cracks(key: int) -> Brightness:
    shards = _shards(key, 16)
    depth = (0.8 + _clouds(key, 8, 8)).clip(0, 1.2)
    return np.asarray(
        1.02 + 0.04 * _jitter(key, shards) + _relief(shards, 0.3) * depth + _grit(key)
    )


def _rubble(key: int) -> Brightness:
    stones = _shards(key, 8)
    return 1.04 + 0.13 * _jitter(key, stones) + _relief(stones, 0.33) + _grit(key)


def _ore(key: int) -> Brightness:
    nuggets = _shards(key, 4)
    rich = _jitter(key, nuggets) > -0.3
    return np.where(rich, 1.2 + _relief(nuggets, 0.25), 0.66) + 2 * _grit(key)


def _glyphs(key: int) -> Brightness:
    """A frieze to each voxel: two rules, and between them signs that mirror left to right."""
    sign, x, y = _Y // TEXELS * SIDE + _X // 8, _X % 8, _Y % TEXELS
    stroke = _jitter(key, sign, abs(x - 3) * TEXELS + y // 2) > 0
    cut = (stroke & (abs(x - 3) <= 2) & (y >= 4) & (y < 12)) | (y == 1) | (y == 14)
    return np.asarray(np.select([cut, np.roll(cut, 1, 0)], [0.76, 1.16], 1.06) + _grit(key))


def _boards(key: int) -> Brightness:
    boards = _Y // 4 * SIDE + (_X + _Y // 4 * 27) % SIDE // 64
    grain = 0.05 * _clouds(key, 16, 1)
    return 1 + 0.07 * _jitter(key, boards) + _relief(boards, 0.2) + grain + _grit(key) / 2


def _logs(key: int) -> Brightness:
    """A squared log to each voxel, with its grain upright."""
    fibres = 0.1 * _clouds(key, 1, 16) + 0.07 * _clouds(key, 2, 32)
    return 1.02 + fibres + _relief(_X // TEXELS, 0.2) + _grit(key) / 2


def _panels(key: int) -> Brightness:
    """A sunken panel in a frame to each voxel, lit from above."""
    x, y = _X % TEXELS, _Y % TEXELS
    inset = np.minimum(np.minimum(x, TEXELS - 1 - x), np.minimum(y, TEXELS - 1 - y))
    bevel = np.where(x + y < TEXELS, 0.66, 1.22)
    wood = np.select([inset < 2, inset == 2], [0.9, bevel], 1.06)
    return np.asarray(wood + 0.05 * _clouds(key, 1, 16) + _grit(key) / 2)


def _timbers(key: int) -> Brightness:
    """Half-timbering: dark studs, rails and braces in pale daub."""
    from_stud = abs(2 * (_X % 64) - 63) // 2
    is_brace = abs(from_stud - _Y % 32) <= 1
    is_timber = (from_stud < 2) | (from_stud > 29) | ((_Y + 1) % 32 < 2) | is_brace
    return np.where(is_timber, 0.45 + 0.04 * _clouds(key, 2, 8), 1.18 + 0.6 * _grit(key))


_PATTERNS: dict[str, Callable[[int], Brightness]] = {
    "plain": lambda key: 1 + 0.6 * _grit(key),
    "sand": lambda key: 1 + 0.035 * _waves(key, 8) + 0.02 * _jitter(key, _Y, _X) + _grit(key) / 3,
    "grain": _grain,
    "layers": _layers,
    "blocks": lambda key: _courses(key, 32, 16, joint=0.13, stagger=12),
    "bricks": lambda key: _courses(key, 16, 8, joint=0.19, stagger=7),
    "tiles": lambda key: _courses(key, 16, 16, joint=0.17, stagger=0),
    "cracks": _cracks,
    "rubble": _rubble,
    "ore": _ore,
    "glyphs": _glyphs,
    "boards": _boards,
    "logs": _logs,
    "panels": _panels,
    "timbers": _timbers,
    **dict.fromkeys(("stars", "hieroglyphs", "lotus"), lambda key: 1 + _grit(key)),
    "ripples": lambda key: 1 + 0.2 * _waves(key, 8) + 0.12 * _clouds(key, 16, 8),
}
