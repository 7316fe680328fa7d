"""A binary glTF 2.0 file, built from textured triangles. It requires no extension."""

import collections
import functools
import shutil
import struct
from collections.abc import Mapping
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.export.voxels.glb.pictures import Picture
from levelsmith.voxel.files.archive import json_text

# The file's length is a 32-bit number.
LARGEST_FILE = 2**32 - 1

Primitive = dict[str, Any]

# 16-bit indices may not reach 65535.
MOST_VERTICES = 65535
_UNSIGNED_BYTE, _UNSIGNED_SHORT, _FLOAT = 5121, 5123, 5126
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
_NEAREST, _LINEAR, _NEAREST_MIPMAP_LINEAR, _LINEAR_MIPMAP_LINEAR = 9728, 9729, 9986, 9987
_FILTERS = {
    # Godot 4 goes by `minFilter` alone, and would blur pixels from close up if that were linear.
    "pixels": {"magFilter": _NEAREST, "minFilter": _NEAREST_MIPMAP_LINEAR},
    "smooth": {"magFilter": _LINEAR, "minFilter": _LINEAR_MIPMAP_LINEAR},
    "swatches": {"magFilter": _NEAREST, "minFilter": _NEAREST},
}
_UNLIT = "KHR_materials_unlit"

LEAST_QUAD_BYTES = 36
"""What a quad of cubes adds to the file at the least: one vertex and six indices."""


def check_length(length: int) -> None:
    """Refuse a file that is known to need this many bytes."""
    if length > LARGEST_FILE:
        raise too_large()


def too_large(detail: str = "") -> InputError:
    return InputError(
        f"this region has too many faces for a .glb, which holds "
        f"{LARGEST_FILE / 2**30:.2g} GB{detail}; save it in parts"
    )


class Gltf:
    """The document's lists, and its one buffer, which grows in a scratch file."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._buffer = scratch
        self._lists: dict[str, list[Any]] = collections.defaultdict(list)
        self._shared: dict[tuple[bytes, ...], int] = {}

    def add(self, list_name: str, **entry: Any) -> int:
        """Append to a top-level list, such as "nodes", and return the entry's number."""
        # glTF forbids empty lists.
        self._lists[list_name].append({key: value for key, value in entry.items() if value != []})
        return len(self._lists[list_name]) - 1

    def material(
        self, name: str, picture: Picture, *, opacity: float, emission: Picture | None, unlit: bool
    ) -> int:
        """A matt material. An `unlit` one asks engines to add no light of their own."""
        texture = self._texture(name, picture)
        surface: dict[str, Any] = {"baseColorTexture": texture, "metallicFactor": 0}
        material: dict[str, Any] = {"name": name, "pbrMetallicRoughness": surface}
        if opacity < 1:
            alpha = 1 if picture.has_alpha else opacity
            surface |= {"baseColorFactor": [1, 1, 1, alpha], "roughnessFactor": 0.3}
            material |= {"alphaMode": "BLEND", "doubleSided": True}
        if emission:
            glow = texture if emission is picture else self._texture(f"{name}_emission", emission)
            material |= {"emissiveTexture": glow, "emissiveFactor": [1, 1, 1]}
        elif unlit:
            material["extensions"] = {_UNLIT: {}}
            self._lists["extensionsUsed"] = [_UNLIT]
        return self.add("materials", **material)

    @functools.cached_property
    def unseen(self) -> int:
        """The material of colliders, for programs that would draw them."""
        surface = {"baseColorFactor": [0, 0, 0, 0], "metallicFactor": 0}
        return self.add(
            "materials", name="collider", alphaMode="MASK", pbrMetallicRoughness=surface
        )

    def primitive(self, attributes: dict[str, int], indices: int, material: int) -> Primitive:
        return {"attributes": attributes, "indices": indices, "material": material}

    def vertices(self, **attributes: NDArray[Any]) -> dict[str, int]:
        """An accessor for each attribute, given as [vertex, component]."""
        accessors = {}
        for name, given in attributes.items():
            values, extent = given.astype("<f4"), {}
            if name == "POSITION":
                axes = np.ascontiguousarray(values.T)
                extent = {"min": axes.min(axis=1).tolist(), "max": axes.max(axis=1).tolist()}
            view = self._view(values.tobytes(), byteStride=values[0].nbytes, target=_VERTEX_BUFFER)
            accessors[name] = self.add(
                "accessors", bufferView=view, count=len(values), type=f"VEC{values.shape[1]}",
                componentType=_FLOAT, **extent,
            )  # fmt: skip
        return accessors

    def colors(self, colors: NDArray[Any]) -> dict[str, int]:
        """[vertex, 3 or 1], from 0 to 1 in linear light. They multiply the material's colour."""
        rgba = np.full((len(colors), 4), 255, np.uint8)
        rgba[:, :3] = np.rint(colors * 255)
        accessor = self.add(
            "accessors", bufferView=self._view(rgba.tobytes(), target=_VERTEX_BUFFER),
            count=len(rgba), type="VEC4", componentType=_UNSIGNED_BYTE, normalized=True,
        )  # fmt: skip
        return {"COLOR_0": accessor}

    def indices(self, triangles: NDArray[Any]) -> int:
        view = self._view(triangles.astype("<u2").tobytes(), target=_INDEX_BUFFER)
        return self.add(
            "accessors", bufferView=view, componentType=_UNSIGNED_SHORT, type="SCALAR",
            count=triangles.size,
        )  # fmt: skip

    def shared_vertices(self, **attributes: NDArray[Any]) -> dict[str, int]:
        """As `vertices`, but the same values are written only once."""
        accessors = {}
        for name, values in attributes.items():
            if (key := (name.encode(), values.tobytes())) not in self._shared:
                self._shared[key] = self.vertices(**{name: values})[name]
            accessors[name] = self._shared[key]
        return accessors

    def shared_indices(self, triangles: NDArray[Any]) -> int:
        if (key := (triangles.tobytes(),)) not in self._shared:
            self._shared[key] = self.indices(triangles)
        return self._shared[key]

    def first(self, accessor: int, count: int) -> int:
        """An accessor for the start of another's values."""
        whole = self._lists["accessors"][accessor]
        return (
            accessor
            if count == whole["count"]
            else self.add("accessors", **whole | {"count": count})
        )

    def promised(self) -> int:
        """An accessor whose values `windows` will give."""
        return self.add("accessors")

    def windows(self, vectors: NDArray[Any], windows: Mapping[int, slice]) -> None:
        """Let each promised accessor read its own stretch of the same [vertex, xyz]."""
        values = vectors.astype("<f4")
        size = values[0].nbytes
        view = self._view(values.tobytes(), byteStride=size, target=_VERTEX_BUFFER)
        for accessor, window in windows.items():
            self._lists["accessors"][accessor] = {
                "bufferView": view, "byteOffset": window.start * size, "type": "VEC3",
                "count": window.stop - window.start, "componentType": _FLOAT,
            }  # fmt: skip

    def write(self, file: BinaryIO, **top_level: Any) -> None:
        """Write the file, with `asset`, `scene` and any other entries that are not lists."""
        length = self._buffer.tell()
        if length:
            self.add("buffers", byteLength=length)
        text = json_text({**top_level, **self._lists}).encode()
        text += b" " * (-len(text) % 4)
        total = 20 + len(text) + (8 + length if length else 0)
        check_length(total)
        file.write(struct.pack("<4sIII4s", b"glTF", 2, total, len(text), b"JSON"))
        file.write(text)
        if length:
            file.write(struct.pack("<I4s", length, b"BIN\0"))
        self._buffer.seek(0)
        shutil.copyfileobj(self._buffer, file)

    def _texture(self, name: str, picture: Picture) -> dict[str, int]:
        view = self._view(picture.data)
        image = self.add("images", name=name, mimeType=picture.mime_type, bufferView=view)
        sampler = self.add("samplers", **_FILTERS[picture.style])
        return {"index": self.add("textures", source=image, sampler=sampler)}

    def _view(self, data: bytes, **more: int) -> int:
        start = self._buffer.tell()
        check_length(start + len(data))
        self._buffer.write(data + bytes(-len(data) % 4))
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **more)


def runs_of_quads(count: int, most: int = MOST_VERTICES // 4) -> list[slice]:
    """Runs that each fit in a primitive."""
    return [slice(first, first + most) for first in range(0, count, most)]
