"""The hand-made files that a theme names. Once read, they are values like any other."""

import functools
import hashlib
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import read_bytes
from levelsmith.themes.folders import file_within
from levelsmith.voxel.files.loading import region_in
from levelsmith.voxel.region import Region

MOST_BYTES = 2**24


@dataclass(frozen=True)
class File:
    name: str
    """As the theme writes it."""
    data: bytes = field(repr=False)

    @property
    def digest(self) -> str:
        return hashlib.blake2b(self.data).hexdigest()

    @property
    def region(self) -> Region:
        """It is shared, so never change it."""
        return _region_of(self)


def read_file(folder: Path, name: object) -> File:
    if not isinstance(name, str):
        raise InputError(f"it is {quoted(name)}; it must be the name of a file, in quotes")
    return File(name, read_bytes(file_within(folder, name), MOST_BYTES))


@functools.lru_cache(4)
def _region_of(file: File) -> Region:
    return region_in(file.data, PureWindowsPath(file.name).suffix.lower())


def _already_read(value: Any) -> File:
    if not isinstance(value, File):
        raise ValueError("only a theme's own TOML file can name a hand-made file")
    return value


NamedFile = Annotated[
    File, PlainValidator(_already_read), PlainSerializer(lambda file: file.digest)
]
