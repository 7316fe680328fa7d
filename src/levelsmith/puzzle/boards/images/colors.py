"""Comparing the colours of an image."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.boards.images.masks import Mask

# Both have red, green, blue and alpha along their last axis.
Pixels = NDArray[np.uint8]
Color = NDArray[np.uint8]

# Two colours with less contrast than this are taken for one colour with noise.
LEAST_CONTRAST = 24
_DARKEST_PAPER = 224


def contrast(pixels: Pixels, color: Color) -> NDArray[np.uint8]:
    """The most that any one channel of each pixel differs from a colour.

    By this measure yellow stands out on white as much as black does.
    """
    most = np.zeros(pixels.shape[:-1], np.uint8)
    for index in range(3):
        channel, own = pixels[..., index], color[index]
        most = np.maximum(most, np.maximum(channel, own) - np.minimum(channel, own))
    return most


def brightness(pixels: Pixels) -> NDArray[np.float32]:
    """The brightness from 0 to 255, with the channels weighed as the eye weighs them."""
    return np.asarray(pixels[..., :3] @ np.array([0.299, 0.587, 0.114], np.float32))


def opaque_in(pixels: Pixels) -> Mask:
    """The pixels that are more than half as opaque as the most opaque one."""
    alpha = pixels[..., 3]
    return np.asarray(alpha > alpha.max() // 2)


def is_paper(pixels: Pixels) -> Mask:
    """Whether each colour is white, or nearly."""
    return np.asarray(pixels[..., :3].min(axis=-1) >= _DARKEST_PAPER)


def commonest(pixels: Pixels) -> Color:
    """The colour that most of the pixels are close to."""
    colors = pixels.reshape(-1, 4)
    # Each channel falls in one of eight ranges, which makes 512 bins of similar colours.
    bins = (colors[:, :3] // 32) @ (64, 8, 1)
    fullest_bin = np.bincount(bins).argmax()
    return np.asarray(np.median(colors[bins == fullest_bin], axis=0), np.uint8)
