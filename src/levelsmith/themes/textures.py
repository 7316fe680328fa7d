"""The images that a theme's materials name. Once read, they are values like any other."""

import functools
from pathlib import Path

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import read_bytes
from levelsmith.themes.folders import file_within
from levelsmith.voxel.own_textures import PackedTexture, packed_texture

_LARGEST_FILE = 2**24
_cached_texture = functools.lru_cache(64)(packed_texture)


def read_texture(folder: Path, name: object) -> PackedTexture:
    if not isinstance(name, str):
        raise InputError(f"it is {quoted(name)}; it must be the name of an image, in quotes")
    return _cached_texture(read_bytes(file_within(folder, name), _LARGEST_FILE), quoted(name))
