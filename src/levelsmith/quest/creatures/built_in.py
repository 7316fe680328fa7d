"""The creatures that every level may name: the scarab, the cobra and the mummy."""

import functools

from levelsmith.quest.creatures.species import Figure, Part, Species
from levelsmith.voxel.sculpture import Sculpture

# What stands in for a creature that a spawn marker names and its level does not describe.
STAND_IN = "mummy"

_SHELL, _SHEEN, _CHITIN, _GILT = "#146b72", "#35b3a6", "#1d1a24", "#e8b53a"
_SCALES, _BELLY, _FANG, _TONGUE = "#3d6b2a", "#d9c57a", "#fffaf0", "#d3302f"
_LINEN, _OLD_LINEN, _HOLLOW = "#d8ccaa", "#a39572", "#2a211a"
_EYE = "#ff5a2a"


def _scarab() -> list[Part]:
    body = Sculpture()
    body.ellipsoid((3, 1, 0), (13, 8, 11), _SHELL)
    body.box((5, 7, 3), (7, 8, 8), _SHEEN)
    body.box((7, 7, 2), (8, 8, 9), _GILT)
    body.ellipsoid((4, 1, 8), (12, 7, 13), _SHEEN)
    body.box((6, 2, 12), (8, 5, 14), _CHITIN)
    body.box((5, 4, 13), (6, 5, 14), _EYE)
    body.plan("g. g. .g", {"g": _GILT}, (5, 2, 13))
    body.mirror()
    # Three legs step while the other three stand.
    tripods = [Sculpture(), Sculpture()]
    for pair, z in enumerate((2, 6, 10)):
        for side, (knee, foot) in enumerate(((1, 0), (12, 15))):
            legs = tripods[(pair + side) % 2]
            legs.box((knee, 3, z), (knee + 3, 4, z + 1), _CHITIN)
            legs.box((foot, 0, z), (foot + 1, 4, z + 1), _CHITIN)
    return [
        Part(body, (8, 2, 2), lunge=-0.45),
        Part(tripods[0], swing=(0, 0.25)),
        Part(tripods[1], swing=(0, -0.25)),
    ]


def _cobra() -> list[Part]:
    coil = Sculpture()
    coil.tiers(0, [(6, 1, _BELLY), (6.5, 2, _SCALES), (4, 1, _BELLY), (4.5, 1, _SCALES)])
    coil.plan("ss... .sss. ...ss", {"s": _SCALES}, (2, 0, 0))
    neck = Sculpture()
    neck.box((6, 0, 6), (8, 12, 9), _SCALES)
    hood = "..ssss .sgggs sggkgs sggggs .sgggs ..sggs ...sss"
    neck.picture(hood, {"s": _SCALES, "g": _GILT, "k": _CHITIN}, (2, 4, 7), depth=1)
    neck.picture(hood, dict.fromkeys("sgk", _SCALES), (2, 4, 6))
    for y in range(0, 10, 2):
        neck.box((7, y, 9), (8, y + 1, 10), _BELLY)
    neck.box((6, 11, 7), (8, 13, 13), _SCALES)
    neck.box((6, 12, 11), (7, 13, 12), _EYE)
    neck.box((6, 10, 12), (7, 11, 13), _FANG)
    neck.box((7, 10, 10), (8, 11, 15), _TONGUE)
    neck.mirror()
    return [
        Part(coil, swing=(0, 0.35)),
        Part(neck, swing=(0.08, -0.2), lunge=0.7, corner=(-8, 4, -8)),
    ]


def _wrapped(
    lo: tuple[int, int, int], hi: tuple[int, int, int], along_z: bool = False
) -> Sculpture:
    """A block in bandages, with an old strip every third turn."""
    limb, axis = Sculpture(), 2 if along_z else 1
    limb.box(lo, hi, _LINEN)
    (x0, y0, z0), (x1, y1, z1) = lo, hi
    for at in range(lo[axis] + 1, hi[axis], 3):
        strip = ((x0, y0, at), (x1, y1, at + 1)) if along_z else ((x0, at, z0), (x1, at + 1, z1))
        limb.box(*strip, _OLD_LINEN)
    return limb


def _mummy() -> list[Part]:
    legs = [
        Part(_wrapped((x, 0, 6), (x + 3, 13, 10)), (8, 13, 8), (swing, 0))
        for x, swing in ((4, 0.4), (9, -0.4))
    ]
    trunk = _wrapped((4, 0, 6), (12, 11, 10))
    trunk.picture("gbgbbgbg .gbggbg. ...gg...", {"g": _GILT, "b": "#2f55b0"}, (4, 8, 10))
    trunk.picture("oo o. o. o.", {"o": _OLD_LINEN}, (9, 0, 10))
    head = _wrapped((5, 0, 5), (11, 7, 11))
    head.picture("kekkek .k..k. ...... ..kk..", {"k": _HOLLOW, "e": _EYE}, (5, 1, 10))
    arms = [
        Part(
            _wrapped((x, 0, 2), (x + 3, 3, 14), along_z=True),
            (8, 1, 3),
            (swing, 0),
            0.8,
            (-8, 20, -3),
        )
        for x, swing in ((1, -0.12), (12, 0.12))
    ]
    return [
        *legs,
        *arms,
        Part(trunk, corner=(-8, 12, -8)),
        Part(head, swing=(0, 0.15), corner=(-8, 23, -8)),
    ]


@functools.cache
def built_in_species() -> dict[str, Species]:
    def figure(name: str, parts: list[Part]) -> Figure:
        return Figure(name, tuple(parts), (_EYE,))

    return {
        "scarab": Species(4, 3.6, 7, 1, 0.9, 0.35, 0.45, figure("scarab", _scarab())),
        "cobra": Species(6, 2.8, 9, 2, 1.1, 0.3, 0.95, figure("cobra", _cobra())),
        "mummy": Species(14, 2.1, 13, 4, 1.5, 0.3, 1.85, figure("mummy", _mummy())),
    }
