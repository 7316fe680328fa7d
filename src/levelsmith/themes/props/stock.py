"""How a theme takes a prop from the stock."""

import functools
from typing import Annotated, Any

from pydantic import AfterValidator

from levelsmith.core.errors import quoted, suggestion
from levelsmith.voxel.microvoxels import MICRO, Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.hues import Hue
from levelsmith.voxel.stock.names import STOCK

# The stock is sculpted once, with this in the place of whatever hue a theme will ask for.
_ANY_HUE = Hue("any", "hue")


def _in_stock(name: str) -> str:
    if name not in STOCK:
        raise ValueError(f"the stock has no prop {quoted(name)}; {suggestion(name, STOCK)}")
    return name


StockName = Annotated[str, AfterValidator(_in_stock)]


def stock_defaults(name: str) -> dict[str, Any]:
    """The size and the support of a prop of the stock."""
    prop = _stock_prop(name)
    height, depth, width = (side // MICRO for side in prop.cells.shape)
    return {"size": (width, height, depth), "support": prop.support or "none"}


def stock_sculpture(name: str, hue: str) -> Sculpture:
    prop = _stock_prop(name)
    sculpture = Sculpture(*stock_defaults(name)["size"])
    for value, color in enumerate(prop.colors, 1):
        sculpture.fill(prop.cells == value, hue if color == _ANY_HUE.color else color)
    return sculpture


@functools.cache
def _stock_prop(name: str) -> Prop:
    return STOCK[name](_ANY_HUE)
