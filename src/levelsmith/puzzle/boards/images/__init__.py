"""A board drawn in an image: whatever differs from the ground that surrounds it."""

from levelsmith.puzzle.boards.images.reading import shape_of_image
from levelsmith.puzzle.boards.images.regions import Shape, cropped

__all__ = ["Shape", "cropped", "shape_of_image"]
