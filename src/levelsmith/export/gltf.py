"""A binary glTF 2.0 file, built from textured quads. It uses no extension."""

import collections
import io
import shutil
import struct
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelsmith.core.errors import InputError
from levelsmith.voxel.archive import json_text
from levelsmith.voxel.mesh import TRIANGLES

# The file's length is a 32-bit number. The rest is left for the JSON.
LARGEST_BUFFER = 3_500_000_000

# 16-bit indices may not reach 65535.
_QUADS_PER_PRIMITIVE = 65535 // 4
_UNSIGNED_BYTE, _UNSIGNED_SHORT, _FLOAT = 5121, 5123, 5126
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
_NEAREST, _LINEAR_MIPMAP_LINEAR = 9728, 9987
_FLOATS = [("POSITION", "<f4", 3), ("NORMAL", "<f4", 3), ("TEXCOORD_0", "<f4", 2)]
_VERTEX, _COLORED_VERTEX = np.dtype(_FLOATS), np.dtype([*_FLOATS, ("COLOR_0", "u1", 4)])


class Gltf:
    """The document's lists, and its one buffer, which grows in a scratch file."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._buffer = scratch
        self._lists: dict[str, list[dict[str, Any]]] = collections.defaultdict(list)
        self._index_view: int | None = None

    def add(self, list_name: str, **entry: Any) -> int:
        """Append to a top-level list, such as "nodes", and return the entry's number."""
        # glTF forbids empty lists.
        self._lists[list_name].append({key: value for key, value in entry.items() if value != []})
        return len(self._lists[list_name]) - 1

    def material(
        self, name: str, pixels: NDArray[np.uint8], *, opacity: float, glows: bool, tiles: bool
    ) -> int:
        """A matt material. A texture that `tiles` blurs with distance; a strip of colours never."""
        png = io.BytesIO()
        Image.fromarray(pixels).save(png, "PNG")
        view = self._view(png.getvalue())
        image = self.add("images", name=name, mimeType="image/png", bufferView=view)
        shrinking = _LINEAR_MIPMAP_LINEAR if tiles else _NEAREST
        sampler = self.add("samplers", magFilter=_NEAREST, minFilter=shrinking)
        texture = {"index": self.add("textures", source=image, sampler=sampler)}
        surface: dict[str, Any] = {"baseColorTexture": texture, "metallicFactor": 0}
        material: dict[str, Any] = {"name": name, "pbrMetallicRoughness": surface}
        if opacity < 1:
            surface |= {"baseColorFactor": [1, 1, 1, opacity], "roughnessFactor": 0.3}
            material |= {"alphaMode": "BLEND", "doubleSided": True}
        if glows:
            material |= {"emissiveTexture": texture, "emissiveFactor": [1, 1, 1]}
        return self.add("materials", **material)

    def primitives(
        self,
        corners: NDArray[Any],
        normals: NDArray[Any],
        uvs: NDArray[Any],
        material: int,
        colors: NDArray[Any] | None = None,
    ) -> list[dict[str, Any]]:
        """Primitives for n quads: corners [n, 4, 3], normals [n, 3] and uvs [n, 4 or 1, 2].

        `colors`, [n, 4, 3 or 1] from 0 to 1 in linear light, multiply the material's.
        """
        vertices = np.empty((len(corners), 4), _VERTEX if colors is None else _COLORED_VERTEX)
        vertices["POSITION"], vertices["NORMAL"] = corners, normals[:, None]
        vertices["TEXCOORD_0"] = uvs
        if colors is not None:
            vertices["COLOR_0"][..., :3], vertices["COLOR_0"][..., 3] = np.rint(colors * 255), 255
        starts = range(0, len(vertices), _QUADS_PER_PRIMITIVE)
        return [self._primitive(vertices[i : i + _QUADS_PER_PRIMITIVE], material) for i in starts]

    def write(self, file: BinaryIO, **top_level: Any) -> None:
        """Write the file, with `asset`, `scene` and any other entries that are not lists."""
        length = self._buffer.tell()
        if length:
            self.add("buffers", byteLength=length)
        text = json_text({**top_level, **self._lists}).encode()
        text += b" " * (-len(text) % 4)
        json_chunk = struct.pack("<I4s", len(text), b"JSON") + text
        buffer_header = struct.pack("<I4s", length, b"BIN\0") if length else b""
        total = 12 + len(json_chunk) + len(buffer_header) + length
        file.write(struct.pack("<4sII", b"glTF", 2, total) + json_chunk + buffer_header)
        self._buffer.seek(0)
        shutil.copyfileobj(self._buffer, file)

    def _primitive(self, quads: NDArray[np.void], material: int) -> dict[str, Any]:
        view = self._view(quads.tobytes(), byteStride=quads.itemsize, target=_VERTEX_BUFFER)
        attributes = {}
        for name, (field, offset, *_) in (quads.dtype.fields or {}).items():
            in_bytes = {"componentType": _UNSIGNED_BYTE, "normalized": True}
            number = in_bytes if field.base == np.uint8 else {"componentType": _FLOAT}
            attributes[name] = self.add(
                "accessors", bufferView=view, byteOffset=offset, count=quads.size,
                type=f"VEC{field.shape[0]}", **number,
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
        if start + len(data) > LARGEST_BUFFER:
            raise InputError(
                f"this region has too many faces for a .glb, which holds "
                f"{LARGEST_BUFFER / 1e9:g} GB of them; save it in parts"
            )
        self._buffer.write(data + bytes(-len(data) % 4))
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **more)
