"""Draw every prop of the tomb, large, on one labelled sheet: python prop_sheet.py OUT.png"""

import itertools
import sys

import numpy as np
from contact_sheet import save_sheet

from levelsmith.export.isometric import Direction, render
from levelsmith.pyramid.features.dressing.furnishings import FURNISHINGS
from levelsmith.pyramid.features.dressing.looks import ENTRANCE_LOOK, ROYAL_LOOK
from levelsmith.pyramid.materials import MATERIALS
from levelsmith.pyramid.props.brazier import brazier
from levelsmith.voxel import Box, Palette, Prop, Region
from levelsmith.voxel.microvoxels import Microvoxels
from levelsmith.voxel.stock.hues import HUES

PALETTE = Palette(material for material in MATERIALS if material.host)


def every_prop() -> dict[str, Prop]:
    """One of each shape, by name, with the floors' colours taken in turn."""
    props = {"brazier": brazier()}
    for furnishing, hue in zip(FURNISHINGS.values(), itertools.cycle(HUES)):
        for make in filter(None, (furnishing.whole, furnishing.spoiled)):
            has_stela = furnishing.toggle == "reliefs"
            looks = [ROYAL_LOOK, ENTRANCE_LOOK] if has_stela else [ROYAL_LOOK]
            for look in looks:
                prop = make(look._replace(hue=hue))
                props.setdefault(prop.name.removesuffix(f"_{hue.name}"), prop)
    return props


def alone(prop: Prop, palette: Palette = PALETTE) -> Region:
    """A region that holds the prop and nothing else."""
    cells = np.array([piece.offset for piece in prop.pieces])
    width, height, depth = (cells.max(axis=0) + 1).tolist()
    voxels = np.zeros((height, depth, width), np.uint8)
    for (x, y, z), _, host in prop.pieces:
        voxels[y, z, x] = palette.value(host)
    numbers = np.arange(len(cells), dtype=np.uint16)
    models = [piece.model for piece in prop.pieces]
    records = Microvoxels(models, cells, numbers, np.zeros(len(cells), np.uint8))
    box = Box((0, 0, 0), (width, height, depth))
    return Region.holding(box, voxels, palette, microvoxels=records)


def best_view(name: str, prop: Prop) -> Direction:
    if name == "cobweb":
        return Direction(-85, 3)
    if "amphora" in name or "cobra" in name:
        return Direction(-22, 15)
    if prop.support in ("wall", "ceiling"):
        return Direction(18, 12)
    return Direction(35, 48 if "sarcophagus" in name else 22)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    pictures = {
        name.replace("_", " "): render(alone(prop), (224, 224), eye=best_view(name, prop))
        for name, prop in every_prop().items()
    }
    save_sheet(pictures, 9, "#6d7684", sys.argv[1])
