"""Draw a theme's props and gates on one labelled sheet: python theme_sheet.py THEME OUT.png"""

import itertools
import sys

from contact_sheet import save_sheet
from prop_sheet import alone

from levelsmith import InputError
from levelsmith.export.isometric import Direction, render
from levelsmith.themes import load_theme
from levelsmith.voxel import MICRO, Palette

KEY_COLORS = ("#d8342f", "#f6c62f", "#35a84c", "#8d3fd0", "#3466e0", "#f28522")


def draw_sheet(name: str, path: str) -> None:
    theme = load_theme(name)
    props = dict(theme.props)
    for style, color in zip(theme.definition.gates, itertools.cycle(KEY_COLORS)):
        props[f"gates.{style}"] = theme.gate(color, style)
    pictures = {}
    for label, prop in props.items():
        side = 130 if max(prop.cells.shape) == MICRO else 200
        eye = Direction(68, 18) if prop.support == "ceiling" else Direction(28, 24)
        hosts = {piece.host for piece in prop.pieces}
        palette = Palette(each for each in theme.materials if each.name in hosts)
        pictures[label] = render(alone(prop, palette), (side, side), eye=eye)
    save_sheet(pictures, 8, "#6d7684", path)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        draw_sheet(*sys.argv[1:])
    except InputError as error:
        sys.exit(str(error))
