"""The portico's guardian: a sphinx, couched on a plinth."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import GOLD, LIMESTONE, SHADOW
from levelsmith.voxel.stock.hues import LAPIS
from levelsmith.voxel.stock.statues import royal_head

_HIDE = "#d29a55"
_BODY = """
    ...............AAAAAAA
    ..............AAAAAAAA
    ..AAAAAA....AAAAAAAAAA
    .AAAAAAAAAAAAAAAAAAAAA
    AAAAAAAAAAAAAAAAAAAAAA
    AAAAAAAAAAAAAAAAAAAAAA
    AAAAAAAAAAAAAAAAAAAAAA
    AAAAAAAAAAAAAAAAAAAAAA
    AAAAAAAAAAAAAAAAAAAAA.
"""
_HAUNCH = "..AAAA..... .AAAAAA.... AAAAAAAA... AAAAAAAA... AAAAAAAAAAA AAAAAAAAAAA"
_FORELEG = """
    .AAA........... AAAAA.......... AAAAA.......... AAAAAA......... AAAAAAAAAAAAAA.
    AAAAAAAAAAAAAAA AAAAAAAAAAAAAAA
"""


@functools.cache
def guardian() -> Prop:
    lion, hide = Sculpture(1, 2, 2), {"A": _HIDE}
    lion.box((0, 0, 0), (8, 3, 32), LIMESTONE)
    lion.box((0, 1, 0), (8, 2, 32), LAPIS.color)
    lion.profile(_BODY, hide, (4, 3, 2), width=4)
    lion.profile(_HAUNCH, hide, (2, 3, 3), width=2)
    lion.profile(_FORELEG, hide, (2, 3, 16), width=3)
    lion.box((3, 3, 29), (4, 5, 31), SHADOW)
    lion.box((5, 8, 23), (8, 10, 24), GOLD)
    lion.paste(royal_head(LAPIS, _HIDE), (0, 8, 14))
    lion.mirror()
    lion.profile("....AA .AAAAA .A.... .A.... AA....", {"A": SHADOW}, (12, 6, 1))
    it = Sculpture(3, 4, 6)
    it.paste(lion, (0, 0, 0), scale=3)
    return it.prop("guardian", support=None)
