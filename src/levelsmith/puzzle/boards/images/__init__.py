"""Reading a board from an image. The board is whatever differs from the ground around it.

`ground` finds the colour of the background, `ink` finds the pixels that are drawn on it, and
`cells` turns those pixels into cells. `ruling` is a short cut for an image that shows grid lines.
"""

from levelsmith.puzzle.boards.images.masks import Mask, cropped
from levelsmith.puzzle.boards.images.reading import shape_of_image

__all__ = ["Mask", "cropped", "shape_of_image"]
