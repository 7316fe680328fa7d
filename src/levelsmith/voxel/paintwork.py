"""The paint of those textures that have more colours than their material's own."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, mix
from levelsmith.voxel.colors import rgb

# A picture has a letter for each pixel, top row first. A "." is left bare.
Picture = NDArray[np.str_]

_PIGMENTS = {
    "G": "#f0c24a",
    "R": "#b5452c",
    "B": "#2f55a4",
    "T": "#2f9c90",
    "K": "#3d3028",
    "W": "#f3ead2",
}
_STAR = "...G... ...G... GGGWGGG ..GGG.. .GG.GG. .G...G."
_SIGNS = (
    "..B.. .B.B. .B.B. BBBBB ..B.. ..B..",
    "..KK. ..KKK .KKK. KKKK. K.K.. ..KK.",
    "..... T.T.T .T.T. ..... T.T.T .T.T.",
    ".RRR. R...R R.R.R R...R .RRR. .....",
    ".KKK. K.K.K .KKK. ..K.. .KK.. .K.KK",
    "..TT. .TTT. .TTT. .TTT. ..TT. ...T.",
    "..... .RRR. RRRRR ..... BBBBB .BBB.",
    "RR... .R... .R... .RRR. ...R. ...RR",
    "B.B.B .BBB. BBBBB .BBB. .BBB. B...B",
    ".GGG. GGGGG .GGG. ..... KKKKK K...K",
)
_LOTUS = """
    GGGGGGGGGGGGGGGG
    RRRBTTTBRRRBTTTB
    KKKKKKKKKKKKKKKK
    ................
    ...W...WW...W...
    ...WW.WWWW.WW...
    G..TWWWWWWWWT..G
    G..TTWWTTWWTT..G
    R...TTWTTWTT...R
    R....TTTTTT....R
    G......GG......G
    .GG...G..G...GG.
    ...GGG....GGG...
    KKKKKKKKKKKKKKKK
    TTTBRRRBTTTBRRRB
    GGGGGGGGGGGGGGGG
"""


def paint_over(colors: NDArray[np.float64], pattern: str, key: int) -> None:
    """Lay the pattern's paint, if it has any, on a square of RGB colours."""
    if pattern in _PAINTERS:
        picture = _PAINTERS[pattern](key, len(colors))
        for letter, pigment in _PIGMENTS.items():
            colors[picture == letter] = rgb(pigment)


def _read(text: str) -> Picture:
    return np.array([list(row) for row in text.split()])


def _stars(key: int, side: int) -> Picture:
    picture, star = np.full((32, 32), "."), _read(_STAR)
    for corner in (5, 21):
        picture[corner : corner + 6, corner : corner + 7] = star
    return np.tile(picture, (side // 32, side // 32))


def _hieroglyphs(key: int, side: int) -> Picture:
    """Columns of signs, with a rule between each two."""
    picture, signs = np.full((side, side), "."), [_read(sign) for sign in _SIGNS]
    picture[:, ::16] = "R"
    for y in range(1, side, 8):
        for x in (*range(3, side, 16), *range(9, side, 16)):
            picture[y : y + 6, x : x + 5] = signs[below(mix(mix(key, x), y), len(signs))]
    return picture


def _lotus(key: int, side: int) -> Picture:
    return np.tile(_read(_LOTUS), (side // 16, side // 16))


_PAINTERS: dict[str, Callable[[int, int], Picture]] = {
    "stars": _stars,
    "hieroglyphs": _hieroglyphs,
    "lotus": _lotus,
}
