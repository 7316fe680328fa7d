"""Meshes as compact bytes, for a renderer at the other end of a connection.

A message is a tag, a JSON header and rows of bytes, as docs/reference/http-api.md specifies.
"""

import dataclasses
import functools
import json
import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel import mesh, textures
from levelsmith.voxel.box import Box
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.light import REACH, Light
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.mesh_region import Instances, mesh_box, mesh_model, model_instances
from levelsmith.voxel.mesh_shades import FULL_SKY
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.region import Region

MESH_TAG, KIT_TAG = b"LVM1", b"LVK1"

ByteRows = NDArray[np.uint8]

_ALIGNMENT = 4
# A byte of light is the sky's level, then the glow's, in four bits each.
_SKY_SHIFT = 4
_GEOMETRY = [0, 1, 2, mesh.FACE, 3, 4, 5, mesh.VALUE]
_texture = functools.lru_cache(256)(textures.texture)


def mesh_bytes(
    region: Region, box: Box, light: Light | None = None, known: set[str] | None = None
) -> bytes:
    """One box of a region. Without `light`, all of it is under the open sky.

    The region and the light should cover one cell more than the box, so that neighbours fit.
    `known` names the models whose shapes the reader has; those that are sent now are added to it.
    """
    quads = mesh_box(region, box, light)
    if light is None:
        quads[:, mesh.SHADES] |= FULL_SKY
    instances = list(model_instances(region, box))
    return packed_mesh(region.palette, box, quads, instances, light, known)


def packed_mesh(
    palette: Palette,
    box: Box,
    quads: mesh.Quads,
    instances: Sequence[Instances] = (),
    light: Light | None = None,
    known: set[str] | None = None,
    notes: Mapping[str, Any] | None = None,
) -> bytes:
    """The message for quads and instances of your own choosing. `notes` join its header."""
    if max(box.shape) > mesh.LARGEST_BLOCK:
        raise InputError(f"a mesh may be up to {mesh.LARGEST_BLOCK} cells a side")
    known = set() if known is None else known
    shades = np.ascontiguousarray(quads[:, mesh.SHADES], "<u2").view(np.uint8)
    rows = np.hstack([quads[:, _GEOMETRY].astype(np.uint8), shades])
    clear = palette.table(mesh.look_of)[quads[:, mesh.VALUE]] == mesh.CLEAR
    names = [model_name(each) for each in instances]
    shapes = {
        name: shape_rows(each.model, each.glowing)
        for name, each in zip(names, instances, strict=True)
        if name not in known
    }
    known.update(shapes)
    header = {
        **(notes or {}),
        "lo": box.lo,
        "hi": box.hi,
        "opaque": int(np.count_nonzero(~clear)),
        "clear": int(np.count_nonzero(clear)),
        "shapes": [{"name": name, "quads": len(shape)} for name, shape in shapes.items()],
        "models": [
            {"name": name, "count": len(each.cells)}
            for name, each in zip(names, instances, strict=True)
        ],
    }
    placed = [_instance_rows(box, instances, light)] if instances else []
    return _message(MESH_TAG, header, [rows[~clear], rows[clear], *shapes.values(), *placed])


def kit_bytes(palette: Palette) -> bytes:
    """What a renderer needs once for a world: each material, and its texture."""
    header = {
        "side": textures.SIDE,
        "span": textures.SPAN,
        "materials": [
            dataclasses.asdict(each)
            # The pixels follow the header, so it need not hold a material's own image.
            | {"texture": ""}
            | {"opacity": textures.opacity(each), "glows": textures.glows(each)}
            for each in palette.materials
        ],
        "items": [dataclasses.asdict(each) for each in palette.items],
    }
    return _message(KIT_TAG, header, map(_texture, palette.materials))


def model_name(instances: Instances) -> str:
    """The same in every box of a world. A model in a glowing host is a shape of its own."""
    return instances.model.name + (":glowing" if all(instances.glowing) else "")


@functools.lru_cache(2048)
def shape_rows(model: Model, glowing: tuple[bool, ...]) -> ByteRows:
    """A model's quads: cell and face, size and whether it glows, and colour."""
    quads = mesh_model(model)
    paints = [(lit, *rgb(color)) for lit, color in zip(glowing, model.colors, strict=True)]
    painted = np.array(paints, np.uint8).reshape(-1, 4)[quads[:, mesh.VALUE] - 1]
    rows = np.hstack([quads[:, _GEOMETRY[:-1]].astype(np.uint8), painted])
    rows.flags.writeable = False
    return rows


def _instance_rows(box: Box, instances: Sequence[Instances], light: Light | None) -> ByteRows:
    cells = np.concatenate([each.cells for each in instances])
    turns = np.concatenate([each.turns for each in instances])
    lights = np.full((len(cells), len(mesh.NORMALS)), REACH << _SKY_SHIFT, np.uint8)
    if light is not None:
        # Each side takes the light in front of it, which is all that a panel across a passage has.
        around = cells[:, None] + np.vstack([mesh.NORMALS, [(0, 0, 0)]])
        inside = around.clip(light.box.lo, np.subtract(light.box.hi, 1)) - light.box.lo
        at = inside[..., 1], inside[..., 2], inside[..., 0]
        levels = light.sky[at] << _SKY_SHIFT | light.glow[at]
        lights[:] = np.where(light.clear[at], levels, levels[:, -1:])[:, :-1]
    return np.column_stack([cells - box.lo, turns, lights]).astype(np.uint8)


def _message(tag: bytes, header: Mapping[str, Any], parts: Iterable[ByteRows]) -> bytes:
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % _ALIGNMENT)
    body = b"".join(part.tobytes() for part in parts)
    body += bytes(-len(body) % _ALIGNMENT)
    return struct.pack("<4sII", tag, len(text), len(body)) + text + body
