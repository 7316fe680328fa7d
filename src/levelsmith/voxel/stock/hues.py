"""The pigments in which the stock is painted."""

from typing import NamedTuple


class Hue(NamedTuple):
    """A pigment. Each floor of a pyramid has one, so that a player can tell it from the next."""

    name: str
    color: str

    @property
    def frieze(self) -> str:
        return f"frieze_{self.name}"

    @property
    def mosaic(self) -> str:
        return f"mosaic_{self.name}"


# Each stands out on the pyramid's strata, and from the next in lightness as well as in hue.
HUES = LAPIS, MADDER, MALACHITE, TURQUOISE, CARNELIAN, AMETHYST = (
    Hue("lapis", "#2f55b0"),
    Hue("madder", "#c97a80"),
    Hue("malachite", "#2a7a45"),
    Hue("turquoise", "#4cc7c0"),
    Hue("carnelian", "#c23a28"),
    Hue("amethyst", "#a783d6"),
)
