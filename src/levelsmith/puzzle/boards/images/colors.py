"""Comparing the colours of an image."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.boards.images.regions import Shape

# Red, green, blue and alpha along the last axis.
Pixels = NDArray[np.uint8]
Color = NDArray[np.uint8]

# Less contrast than this is noise on one colour.
LEAST_CONTRAST = 24
_DARKEST_PAPER = 224


def contrast(pixels: Pixels, color: Color) -> NDArray[np.uint8]:
    """The most that a channel differs from a colour. On white, yellow counts as much as black."""
    most = np.zeros(pixels.shape[:-1], np.uint8)
    for index in range(3):
        channel, own = pixels[..., index], color[index]
        most = np.maximum(most, np.maximum(channel, own) - np.minimum(channel, own))
    return most


def brightness(pixels: Pixels) -> NDArray[np.float32]:
    """From 0 to 255, as the eye weighs the channels."""
    return np.asarray(pixels[..., :3] @ np.array([0.299, 0.587, 0.114], np.float32))


def opaque_in(pixels: Pixels) -> Shape:
    alpha = pixels[..., 3]
    return np.asarray(alpha > alpha.max() // 2)


def is_paper(pixels: Pixels) -> Shape:
    """Whether each colour is white, or nearly."""
    return np.asarray(pixels[..., :3].min(axis=-1) >= _DARKEST_PAPER)


def commonest(pixels: Pixels) -> Color:
    """The colour that most of the pixels are close to."""
    colors = pixels.reshape(-1, 4)
    bins = (colors[:, :3] // 32) @ (64, 8, 1)
    return np.asarray(np.median(colors[bins == np.bincount(bins).argmax()], axis=0), np.uint8)
