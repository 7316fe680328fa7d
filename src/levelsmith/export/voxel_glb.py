"""A region as `.glb`: textured blocks of merged faces, shared models, and markers."""

import functools
import itertools
import math
import tempfile
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from levelsmith.export.gltf import Gltf
from levelsmith.export.voxel_options import VoxelOptions
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import FACE, NORMALS, RIGHTS, UPS, VALUE, corners, shades
from levelsmith.voxel.mesh_region import (
    BLOCK,
    Block,
    Instances,
    mesh_blocks,
    mesh_model,
    model_instances,
    turn_of,
)
from levelsmith.voxel.mesh_shades import corner_order
from levelsmith.voxel.microvoxels import MICRO
from levelsmith.voxel.region import Region
from levelsmith.voxel.textures import SPAN, glows, opacity, rgb, texture

# Engines place things in 32-bit floats, so a far region is moved home in steps of this size.
_HOME_STEP = 4096
_BUFFER_IN_MEMORY = 2**26
_HALF_ROOT = math.sqrt(0.5)
# Quarter turns about y, as quaternions.
_ROTATIONS = [
    (0, y, 0, w) for y, w in ((0, 1), (_HALF_ROOT, _HALF_ROOT), (1, 0), (-_HALF_ROOT, _HALF_ROOT))
]
# Each face's [x, y, z] to [u, v]. A texture's v runs down.
_UV_AXES = np.stack([RIGHTS, -UPS], axis=2) / SPAN
# A model turns about the middle of its floor.
_PIVOT = np.array([0.5, 0, 0.5])


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    with tempfile.SpooledTemporaryFile(_BUFFER_IN_MEMORY) as scratch:
        gltf = Gltf(scratch)
        scene = _Scene(gltf, region)
        groups = {
            "voxels": [scene.block(block) for block in mesh_blocks(region)],
            "models": [node for each in model_instances(region) for node in scene.models(each)],
            "markers": [
                scene.markers(kind, markers)
                for kind, markers in itertools.groupby(region.markers, lambda marker: marker.kind)
            ],
        }
        children = [
            gltf.add("nodes", name=name, children=nodes) for name, nodes in groups.items() if nodes
        ]
        root = gltf.add("nodes", name="level", children=children)
        gltf.add("scenes", nodes=[root], extras={**region.about, "origin": scene.origin})
        gltf.write(file, asset={"version": "2.0", "generator": "Levelsmith"}, scene=0)


class _Scene:
    """Adds nodes, and each material when it is first used."""

    def __init__(self, gltf: Gltf, region: Region) -> None:
        self._gltf = gltf
        self._materials = region.palette.materials
        middle = np.add(*region.box) // 2
        self.origin = (middle + _HOME_STEP // 2) // _HOME_STEP * _HOME_STEP
        """The world cell at the scene's (0, 0, 0)."""
        self._cube_material = functools.cache(self._add_cube_material)
        self._model_material = functools.cache(self._add_model_material)

    def block(self, block: Block) -> int:
        primitives = []
        for value in np.unique(block.quads[:, VALUE]).tolist():
            quads = block.quads[block.quads[:, VALUE] == value]
            brightness, faces = shades(quads).brightness, quads[:, FACE]
            order = np.arange(len(quads))[:, None], corner_order(brightness)
            points, colors = corners(quads)[order], brightness[order][..., None]
            uvs, material = points @ _UV_AXES[faces], self._cube_material(value)
            primitives += self._gltf.primitives(points, NORMALS[faces], uvs, material, colors)
        name = "block_{}_{}_{}".format(*(start // BLOCK for start in block.origin))
        mesh = self._gltf.add("meshes", name=name, primitives=primitives)
        place = (block.origin - self.origin).tolist()
        return self._gltf.add("nodes", name=name, mesh=mesh, translation=place)

    def models(self, instances: Instances) -> list[int]:
        model, glowing, cells, turns = instances
        every_quad = mesh_model(model)
        quad_glows = np.array(glowing)[every_quad[:, VALUE] - 1]
        primitives = []
        for glow in np.unique(quad_glows).tolist():
            quads = every_quad[quad_glows == glow]
            uvs = np.full((len(quads), 1, 2), 0.5)
            uvs[:, 0, 0] = (quads[:, VALUE] - 0.5) / MOST_MATERIALS
            # The pieces of a large prop are named "prop.x.y.z", and share its materials.
            name = model.name.partition(".")[0] + "_glow" * glow
            material = self._model_material(name, model.colors, glow)
            points, normals = corners(quads) / MICRO - _PIVOT, NORMALS[quads[:, FACE]]
            primitives += self._gltf.primitives(points, normals, uvs, material)
        mesh = self._gltf.add("meshes", name=model.name, primitives=primitives)
        places = (cells - self.origin + _PIVOT).tolist()
        return [
            self._gltf.add(
                "nodes", name=f"{model.name}_{mesh}_{number}", mesh=mesh, translation=place,
                rotation=_ROTATIONS[turn],
            )
            for number, (place, turn) in enumerate(zip(places, turns.tolist(), strict=True))
        ]  # fmt: skip

    def markers(self, kind: str, markers: Iterable[Marker]) -> int:
        """A group of empty nodes, each on the floor of its cell with its +z along its `facing`."""
        nodes = []
        for number, marker in enumerate(markers):
            place, turn = (marker.position - self.origin + _PIVOT).tolist(), turn_of(marker)
            node = self._gltf.add(
                "nodes", name=f"{kind}_{number}", translation=place, extras=marker.as_json(),
                **({"rotation": _ROTATIONS[turn]} if turn else {}),
            )  # fmt: skip
            nodes.append(node)
        return self._gltf.add("nodes", name=f"{kind}_markers", children=nodes)

    def _add_cube_material(self, value: int) -> int:
        each = self._materials[value]
        pixels = texture(each)
        return self._gltf.material(
            each.name, pixels, opacity=opacity(each), glows=glows(each), tiles=True
        )

    def _add_model_material(self, name: str, colors: tuple[str, ...], glowing: bool) -> int:
        # Importers often ignore vertex colours, so the colours go in a strip of pixels. They
        # repeat to its end, so that an importer's own mipmaps blend no stranger in.
        listed = np.array([rgb(color) for color in colors], np.uint8)
        strip = np.resize(listed, (1, MOST_MATERIALS, 3))
        return self._gltf.material(name, strip, opacity=1, glows=glowing, tiles=False)
