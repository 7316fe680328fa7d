"""The names of chipped models, which say what each was chipped from.

A name is `chipped:<digest>:<prop>`, where the prop is empty for what was a plain block.
"""

import hashlib

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import Model

CHIPPED = "chipped:"


def chipped_model(model: Model, material: Material, cells: NDArray[np.uint8]) -> Model:
    """What is left of a model. Two that look alike have the same name."""
    look = cells.tobytes() + repr((model.colors, material.name)).encode()
    digest = hashlib.blake2b(look, digest_size=8).hexdigest()
    return Model(f"{CHIPPED}{digest}:{prop_name(model)}", cells, model.colors)


def prop_name(model: Model) -> str:
    """The prop that a model is part of, chipped or whole. It is empty for a plain block."""
    if model.name.startswith(CHIPPED):
        return model.name.removeprefix(CHIPPED).partition(":")[2]
    return model.name.partition(".")[0]
