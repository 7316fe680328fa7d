"""Painted scenes on plaster, three voxels wide and two high."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import BLACK, PLASTER, inks
from levelsmith.voxel.stock.hues import Hue
from levelsmith.voxel.stock.signs import EYE

_BEARER = """
    ..KKKK......
    .KKKSS......
    .KKKSSS..RV.
    .KKKSS..GGGG
    ..KSS....SS.
    SSHHHSS..S..
    SSSSSSSSSS..
    S.SSS.......
    S.SSS.......
    S.HHH.......
    S.WWWW......
    ..WWWWW.....
    ..WWWWWW....
    ..SS.SS.....
    ..S...S.....
    .SS...SS....
    .S.....S....
    .SSS...SSS..
"""
_BARQUE = """
    ................RRRR................
    ...............RRRRRR...............
    ...............RRRRRR...............
    ...............RRRRRR...............
    ................RRRR................
    VVV......KK..............KK......VVV
    .O.......KS..HHHHHHHHHH..KS.......O.
    .O.......SSS..G......G...SSSS.....O.
    .OO......SS.O.G.GGGG.G...SS......OO.
    ..OO.....WW.O.G.GGGG.G...WW.....OO..
    ...OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO...
    .....GGGGGGGOGGGGGGGGGGGGGGGGGG.....
    ........OOOOOOOOOOOOOOOOOOOO........
    BBBBBBBBBBBBOBBBBBBBBBBBBBBBBBBBBBBB
    BBWWWBBBBBBBOBBBBWWWBBBBBBBWWWBBBBBB
    BBBBBBBWWWBBBBBBBBBBBBWWWBBBBBBBWWWB
    BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB
"""
_SCARAB = """
    ..................RR
    .................RRR
    .................RRR
    ..................RR
    ................K...
    GG..............K.KK
    HHGGG...........KKKK
    HHHHHGGGGGGGGGGGGBBB
    .RRRHHHHHHHHHHHHGBBB
    ..RRRRRHHHHHHHHHGKKK
    ....VVRRRRRRRRRRBBBK
    ......VVVVVVVVVKBBBK
    .........VVVVVK.BBBK
    ..............K.BBBK
    ................KBBK
    ...............K..BB
    ...............K....
"""
# Each scene's pictures, with the x and y of each. The scarab is a left half.
_SCENES = {
    "procession": [(_BEARER, x, 8) for x in (5, 18, 31)],
    "eye": [(EYE, 10, 10)],
    "barque": [(_BARQUE, 6, 8)],
    "scarab": [(_SCARAB, 4, 9)],
}
SCENES = tuple(_SCENES)


def _painted(scene: str, hue: Hue) -> Sculpture:
    it = Sculpture(3, 2, 1)
    # A plain coat behind the paint keeps the back of the mesh to one face.
    it.box((1, 5, 0), (47, 30, 2), hue.color)
    it.box((3, 7, 1), (45, 28, 2), PLASTER)
    for picture, x, y in _SCENES[scene]:
        it.picture(picture, {**inks(hue), "#": BLACK, "W": "#ffffff"}, (x, y, 1))
    if scene == "scarab":
        it.mirror()
    return it


@functools.cache
def mural(scene: str, hue: Hue) -> Prop:
    return _painted(scene, hue).prop(f"mural_{scene}_{hue.name}", "wall_art", "wall")


@functools.cache
def flaked_mural(scene: str, hue: Hue) -> Prop:
    it = _painted(scene, hue)
    for x, y in ((27, 8), (31, 12), (33, 17), (38, 21), (43, 25)):
        it.box((x, 0, 0), (48, y, 2), None)
    it.box((0, 26, 0), (7, 32, 2), None)
    return it.prop(f"flaked_mural_{scene}_{hue.name}", "wall_art", "wall")
