"""A binary glTF 2.0 file, built from textured quads. It requires no extension."""

import collections
import shutil
import struct
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.export.voxels.glb.pictures import Picture
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.mesh import TRIANGLES

# The file's length is a 32-bit number.
LARGEST_FILE = 2**32 - 1

Primitive = dict[str, Any]

# 16-bit indices may not reach 65535.
_QUADS_PER_PRIMITIVE = 65535 // 4
_UNSIGNED_BYTE, _UNSIGNED_SHORT, _FLOAT = 5121, 5123, 5126
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
_NEAREST, _LINEAR, _LINEAR_MIPMAP_LINEAR = 9728, 9729, 9987
_FILTERS = {
    "pixels": {"magFilter": _NEAREST, "minFilter": _LINEAR_MIPMAP_LINEAR},
    "smooth": {"magFilter": _LINEAR, "minFilter": _LINEAR_MIPMAP_LINEAR},
    "swatches": {"magFilter": _NEAREST, "minFilter": _NEAREST},
}
_VERTEX = np.dtype([("POSITION", "<f4", 3), ("NORMAL", "<f4", 3), ("TEXCOORD_0", "<f4", 2)])
_UNLIT = "KHR_materials_unlit"

QUAD_BYTES = 4 * (_VERTEX.itemsize + 4)
"""What a quad with vertex colours adds to the file."""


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
        self._index_view: int | None = None

    def add(self, list_name: str, **entry: Any) -> int:
        """Append to a top-level list, such as "nodes", and return the entry's number."""
        # glTF forbids empty lists.
        self._lists[list_name].append({key: value for key, value in entry.items() if value != []})
        return len(self._lists[list_name]) - 1

    def material(
        self, name: str, picture: Picture, *, opacity: float, glows: bool, unlit: bool
    ) -> int:
        """A matt material. An `unlit` one asks engines to add no light of their own."""
        view = self._view(picture.data)
        image = self.add("images", name=name, mimeType=picture.mime_type, bufferView=view)
        sampler = self.add("samplers", **_FILTERS[picture.style])
        texture = {"index": self.add("textures", source=image, sampler=sampler)}
        surface: dict[str, Any] = {"baseColorTexture": texture, "metallicFactor": 0}
        material: dict[str, Any] = {"name": name, "pbrMetallicRoughness": surface}
        if opacity < 1:
            alpha = 1 if picture.has_alpha else opacity
            surface |= {"baseColorFactor": [1, 1, 1, alpha], "roughnessFactor": 0.3}
            material |= {"alphaMode": "BLEND", "doubleSided": True}
        if glows:
            material |= {"emissiveTexture": texture, "emissiveFactor": [1, 1, 1]}
        elif unlit:
            material["extensions"] = {_UNLIT: {}}
            self._lists["extensionsUsed"] = [_UNLIT]
        return self.add("materials", **material)

    def primitives(
        self, corners: NDArray[Any], normals: NDArray[Any], uvs: NDArray[Any], material: int
    ) -> list[Primitive]:
        """Primitives for n quads: corners [n, 4, 3], normals [n, 3] and uvs [n, 4 or 1, 2]."""
        vertices = np.empty((len(corners), 4), _VERTEX)
        vertices["POSITION"], vertices["NORMAL"] = corners, normals[:, None]
        vertices["TEXCOORD_0"] = uvs
        return [self._primitive(quads, material) for quads in _runs(vertices)]

    def colored(self, primitives: list[Primitive], colors: NDArray[Any]) -> list[Primitive]:
        """What `primitives` gave, sharing its vertices, with colours that multiply the material's.

        `colors` is [n, 4 or 1, 3 or 1], from 0 to 1 in linear light.
        """
        rgba = np.full((len(colors), 4, 4), 255, np.uint8)
        rgba[..., :3] = np.rint(colors * 255)
        copies = []
        for primitive, quads in zip(primitives, _runs(rgba), strict=True):
            accessor = self.add(
                "accessors", bufferView=self._view(quads.tobytes(), target=_VERTEX_BUFFER),
                count=4 * len(quads), type="VEC4", componentType=_UNSIGNED_BYTE, normalized=True,
            )  # fmt: skip
            attributes = {**primitive["attributes"], "COLOR_0": accessor}
            copies.append({**primitive, "attributes": attributes})
        return copies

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

    def _primitive(self, quads: NDArray[np.void], material: int) -> Primitive:
        view = self._view(quads.tobytes(), byteStride=quads.itemsize, target=_VERTEX_BUFFER)
        attributes = {}
        for name, (field, offset, *_) in (quads.dtype.fields or {}).items():
            attributes[name] = self.add(
                "accessors", bufferView=view, byteOffset=offset, count=quads.size,
                type=f"VEC{field.shape[0]}", componentType=_FLOAT,
            )  # fmt: skip
        positions = np.ascontiguousarray(quads["POSITION"].reshape(-1, 3).T)
        extent = {"min": positions.min(axis=1).tolist(), "max": positions.max(axis=1).tolist()}
        self._lists["accessors"][attributes["POSITION"]] |= extent
        indices = self._indices(len(quads))
        return {"attributes": attributes, "indices": indices, "material": material}

    def _indices(self, quads: int) -> int:
        """Every primitive reads the start of one run of indices."""
        if self._index_view is None:
            indices = 4 * np.arange(_QUADS_PER_PRIMITIVE)[:, None] + TRIANGLES
            self._index_view = self._view(indices.astype("<u2").tobytes(), target=_INDEX_BUFFER)
        return self.add(
            "accessors", bufferView=self._index_view, componentType=_UNSIGNED_SHORT,
            type="SCALAR", count=quads * len(TRIANGLES),
        )  # fmt: skip

    def _view(self, data: bytes, **more: int) -> int:
        start = self._buffer.tell()
        check_length(start + len(data))
        self._buffer.write(data + bytes(-len(data) % 4))
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **more)


def _runs(quads: NDArray[Any]) -> list[NDArray[Any]]:
    return [quads[i : i + _QUADS_PER_PRIMITIVE] for i in range(0, len(quads), _QUADS_PER_PRIMITIVE)]
