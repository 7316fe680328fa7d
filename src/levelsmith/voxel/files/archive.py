"""A region as a NumPy archive (`.npz`), written and read back whole."""

import dataclasses
import functools
import io
import json
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from typing import Annotated, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.zips import steady_zip
from levelsmith.voxel.box import FACINGS, Cell
from levelsmith.voxel.files.memories import MemoryEntry, restored, stored
from levelsmith.voxel.files.migration import migrated_about
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Item, Material, Palette
from levelsmith.voxel.microvoxels import MICRO, Microvoxels, Model
from levelsmith.voxel.region import Region
from levelsmith.voxel.world import LARGEST_REGION, checked_box

FORMAT = "levelsmith-voxels"
VERSION = 1

# Each array's type and shape; None is a side of any length.
_ARRAYS: dict[str, tuple[type[np.generic], tuple[int | None, ...]]] = {
    "voxels": (np.uint8, (None, None, None)),
    "origin": (np.int64, (3,)),
    "micro_models": (np.uint8, (None, MICRO, MICRO, MICRO)),
    "micro_cells": (np.int64, (None, 3)),
    "micro_model": (np.uint16, (None,)),
    "micro_turn": (np.uint8, (None,)),
}
# What zipfile and NumPy raise between them for bytes that they cannot make sense of.
_UNREADABLE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, MemoryError,
    SyntaxError, tokenize.TokenError,
)  # fmt: skip


class _MarkerEntry(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)
    kind: str
    position: Cell


class _ModelEntry(BaseModel):
    model_config = ConfigDict(defer_build=True)
    name: str
    colors: tuple[Annotated[str, Field(min_length=1)], ...]


class _Meta(BaseModel):
    """The format's own keys. All others are the region's `about`."""

    model_config = ConfigDict(extra="allow", defer_build=True)
    format: str
    version: int
    materials: list[Material]
    items: list[Item]
    markers: list[_MarkerEntry]
    models: list[_ModelEntry]
    remembered_blocks: list[MemoryEntry] = []


def write_archive(region: Region, file: BinaryIO) -> None:
    """Write the arrays and `meta`. The same region gives the same bytes."""
    models, cells, model, turn = region.microvoxels
    if taken := _Meta.model_fields.keys() & region.about.keys():
        raise InputError(f"the region's about has the key {min(taken)}, which the format needs")
    meta = {
        "format": FORMAT,
        "version": VERSION,
        **region.about,
        "materials": [dataclasses.asdict(each) for each in region.palette.materials],
        "items": [dataclasses.asdict(each) for each in region.palette.items],
        "markers": [marker.as_json() for marker in region.markers],
        "models": [{"name": each.name, "colors": each.colors} for each in models],
    }
    entries, block_arrays = stored(region.memories_inside())
    if entries:
        meta["remembered_blocks"] = entries
    shapes = np.reshape([each.cells for each in models], (-1, MICRO, MICRO, MICRO))
    contents = region.voxels, region.origin, shapes, cells, model, turn
    arrays = {"meta": np.array(json_text(meta))}
    for (name, (dtype, _)), content in zip(_ARRAYS.items(), contents, strict=True):
        arrays[name] = np.ascontiguousarray(content, dtype)
    with steady_zip(file, level=3) as archive:
        for name, array in (arrays | block_arrays).items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise ValueError(f"{quoted(value)} is not a JSON value")


_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)


def json_text(values: Any) -> str:
    """Compact JSON for a file's metadata, in which NumPy's numbers count as plain ones."""
    try:
        return _ENCODER.encode(values)
    except (TypeError, ValueError) as error:
        raise InputError(f"cannot save the region's about and markers: {error}") from None


def read_archive(data: bytes) -> Region:
    """The region in an `.npz` that `levelsmith.save` wrote, with its markers and models."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            meta = _read_meta(archive)
            read = functools.partial(_read_checked, archive)
            region = _region(meta, {name: read(name, *form) for name, form in _ARRAYS.items()})
            region.memories = restored(meta.remembered_blocks, region.box, read)
            return region
    except InputError:
        raise
    except _UNREADABLE as error:
        # Some of these errors hold whole stretches of the file.
        detail = quoted(str(error))
        raise InputError(f"it is damaged or no .npz ({detail})") from None


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    if f"{name}.npy" not in archive.namelist():
        raise InputError(f"it has no array named {name}")
    if archive.getinfo(f"{name}.npy").file_size > 2 * LARGEST_REGION:
        raise InputError(f"{name} is larger than a region of {LARGEST_REGION:,} voxels needs")
    with archive.open(f"{name}.npy") as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        # The checksum is tested only at the member's end.
        if member.read(1):
            raise InputError(f"{name} holds more than its header says")
    return array


def _read_checked(
    archive: zipfile.ZipFile, name: str, dtype: type[np.generic], shape: tuple[int | None, ...]
) -> NDArray[Any]:
    array = _read_array(archive, name)
    sides_fit = all(want in (None, side) for want, side in zip(shape, array.shape, strict=False))
    # NumPy's arithmetic widens an array that someone edits, and its numbers stay the same.
    if array.dtype != dtype and array.dtype.kind in "iu":
        narrowed = array.astype(dtype)
        array = narrowed if np.array_equal(narrowed, array) else array
    if array.dtype != dtype or array.ndim != len(shape) or not sides_fit:
        wanted = f"{dtype.__name__} {shape}".replace("None", "n")
        raise InputError(f"{name} is {array.dtype} {array.shape}; it must be {wanted}")
    return np.ascontiguousarray(array)


def _read_meta(archive: zipfile.ZipFile) -> _Meta:
    meta = json.loads(str(_read_array(archive, "meta")))
    if not isinstance(meta, dict) or meta.get("format") != FORMAT:
        raise InputError(f"its meta does not name the format {FORMAT}")
    if meta.get("version") not in (VERSION, str(VERSION)):
        raise InputError(
            f"it has format version {quoted(meta.get('version'))}, and this Levelsmith reads "
            f"version {VERSION}; a newer file needs a newer Levelsmith"
        )
    try:
        return _Meta.model_validate(meta)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"meta.{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None


def _region(meta: _Meta, arrays: dict[str, NDArray[Any]]) -> Region:
    voxels, origin, shapes, cells, model, turn = arrays.values()
    height, depth, width = voxels.shape
    x, y, z = origin.tolist()
    box = checked_box((x, y, z), (x + width, y + height, z + depth))
    palette = Palette(meta.materials, meta.items)
    if list(palette.materials) != meta.materials:
        raise InputError("its materials must start with air, and name none twice")
    if len(shapes) != len(meta.models) or not len(cells) == len(model) == len(turn):
        raise InputError("its microvoxel arrays and meta.models differ in length")
    models = [Model(e.name, shape, e.colors) for e, shape in zip(meta.models, shapes, strict=True)]
    if any(each.cells.max() > len(each.colors) for each in models):
        raise InputError("a microvoxel model uses a colour that it does not list")
    inside = ((cells >= box.lo) & (cells < box.hi)).all()
    if not inside or (model >= len(models)).any() or (turn >= len(FACINGS)).any():
        raise InputError("a microvoxel record has a cell, model or turn that does not exist")
    markers = [
        Marker(each.kind, each.position, {k: _tupled(v) for k, v in each.model_extra.items()})
        for each in meta.markers
        if each.model_extra is not None
    ]
    microvoxels = Microvoxels(models, cells, model, turn)
    region = Region.holding(box, voxels, palette, meta.model_extra, markers, microvoxels)
    region.validate()
    region.about = migrated_about(region)
    return region


def _tupled(value: Any) -> Any:
    """Markers hold tuples, which JSON turned into lists."""
    return tuple(map(_tupled, value)) if isinstance(value, list) else value
