"""Quads and models as glTF meshes, with each material added when it is first used."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.glb.baking import baked_colors, light_colors
from levelsmith.export.voxels.glb.document import Gltf, Primitive
from levelsmith.export.voxels.glb.pictures import (
    material_picture,
    own_picture,
    swatch_centers,
    swatch_picture,
    texture_files,
)
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.mesh import FACE, NORMALS, RIGHTS, UPS, VALUE, Quads, corners, shades
from levelsmith.voxel.mesh_region import mesh_model
from levelsmith.voxel.mesh_shades import corner_order
from levelsmith.voxel.microvoxels import MICRO, Model
from levelsmith.voxel.textures import SPAN, glows, opacity

# A model turns about the middle of its floor.
PIVOT = np.array([0.5, 0, 0.5])

# Each face's [x, y, z] to [u, v]. A texture's v runs down.
_UV_AXES = np.stack([RIGHTS, -UPS], axis=2).astype(np.float32)


class _Surface(NamedTuple):
    """The part of a model that glows, or the part that does not."""

    primitives: list[Primitive]
    faces: NDArray[np.int16]
    glowing: bool


class Meshes:
    """Sizes are in the vertices, because physics engines dislike scaled bodies."""

    def __init__(self, gltf: Gltf, palette: Palette, options: VoxelOptions) -> None:
        self._gltf, self._materials = gltf, palette.materials
        self._scale, self._baked = options.scale, options.baked_light
        self._files = texture_files(options.textures, palette)
        self._cube_material = functools.cache(self._add_cube_material)
        self._model_material = functools.cache(self._add_model_material)
        self._surfaces = functools.cache(self._add_surfaces)
        self.model = functools.cache(self._add_model)
        """The number of a model's mesh, which all its copies in the same light share."""

    def cubes(self, name: str, every_quad: Quads, origin: Cell) -> int:
        """A mesh of quads that count from the world cell `origin`."""
        primitives = []
        for value in np.unique(every_quad[:, VALUE]).tolist():
            quads = every_quad[every_quad[:, VALUE] == value]
            faces, colors = quads[:, FACE], self._cube_colors(quads, value)
            order = np.arange(len(quads))[:, None], corner_order(colors[..., 0])
            points, (material, span) = corners(quads)[order], self._cube_material(value)
            # Textures lie on the world's grid, so they run on from one chunk to the next.
            uvs = (points + np.mod(origin, SPAN).astype(np.int16)) @ _UV_AXES[faces] / span
            plain = self._gltf.primitives(points * self._scale, NORMALS[faces], uvs, material)
            primitives += self._gltf.colored(plain, colors[order])
        return self._gltf.add("meshes", name=name, primitives=primitives)

    def _cube_colors(self, quads: Quads, value: int) -> NDArray[Any]:
        if self._baked and not glows(self._materials[value]):
            return baked_colors(quads, self._materials[value])
        return shades(quads).brightness[..., None]

    def _add_model(self, model: Model, glowing: tuple[bool, ...], sky: int, glow: int) -> int:
        primitives = []
        for surface in self._surfaces(model, glowing):
            if self._baked and not surface.glowing:
                colors = light_colors(np.array([[sky]]), np.array([[glow]]), surface.faces)
                primitives += self._gltf.colored(surface.primitives, colors)
            else:
                primitives += surface.primitives
        name = f"{model.name}_sky{sky}_glow{glow}" if self._baked else model.name
        return self._gltf.add("meshes", name=name, primitives=primitives)

    def _add_surfaces(self, model: Model, glowing: tuple[bool, ...]) -> list[_Surface]:
        every_quad, surfaces = mesh_model(model), []
        quad_glows = np.array(glowing)[every_quad[:, VALUE] - 1]
        for glow in np.unique(quad_glows).tolist():
            quads = every_quad[quad_glows == glow]
            uvs = swatch_centers(model.colors)[quads[:, VALUE] - 1, None]
            material = self._model_material(prop_name(model) + "_glow" * glow, model.colors, glow)
            points, faces = (corners(quads) / MICRO - PIVOT) * self._scale, quads[:, FACE]
            primitives = self._gltf.primitives(points, NORMALS[faces], uvs, material)
            surfaces.append(_Surface(primitives, faces, glow))
        return surfaces

    def _add_cube_material(self, value: int) -> tuple[int, int]:
        """The material's number, and the voxels that its texture spans."""
        each = self._materials[value]
        path = self._files.get(each.name)
        picture = own_picture(path, each) if path else material_picture(each)
        number = self._gltf.material(
            each.name, picture, opacity=opacity(each), glows=glows(each), unlit=self._baked
        )
        return number, picture.span

    def _add_model_material(self, name: str, colors: tuple[str, ...], glowing: bool) -> int:
        picture = swatch_picture(colors)
        return self._gltf.material(name, picture, opacity=1, glows=glowing, unlit=self._baked)


def prop_name(model: Model) -> str:
    """The pieces of a large prop are named "prop.x.y.z"."""
    return model.name.partition(".")[0]
