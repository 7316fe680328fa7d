"""Reading the outlines of a map's area."""

import re


def cells_in(path):
    """Each (x, z) within the rectangles of a path."""
    rectangles = re.findall(r"M(\S+?) (\S+?)H(\S+?)V(\S+?)H", path)
    corners = [map(int, rectangle) for rectangle in rectangles]
    return {(x, z) for x0, z0, x1, z1 in corners for x in range(x0, x1) for z in range(z0, z1)}
