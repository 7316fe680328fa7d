"""The colours of materials and models, as users write them."""

import functools

from PIL import ImageColor

from levelsmith.core.errors import InputError, quoted


@functools.lru_cache(maxsize=4096)
def rgb(color: str) -> tuple[int, int, int]:
    """The red, green and blue of a colour such as "#e6c78c"."""
    try:
        red, green, blue = ImageColor.getrgb(color)[:3]
    except ValueError:
        raise InputError(f"{quoted(color)} is not a colour; write it as #rrggbb") from None
    return red, green, blue


def as_hex(color: str) -> str:
    """A colour in any spelling as #rrggbb."""
    return "#" + bytes(rgb(color)).hex()


def blended(one: str, other: str) -> str:
    """The colour halfway between two, as #rrggbb."""
    return "#" + bytes((a + b) // 2 for a, b in zip(rgb(one), rgb(other), strict=True)).hex()


def darkened(color: str, brightness: float) -> str:
    """The colour with each channel scaled by a brightness from 0 to 1, as #rrggbb."""
    return "#" + bytes(int(channel * brightness) for channel in rgb(color)).hex()
