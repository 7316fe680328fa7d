"""A region as `.glb`: the tree of floors, chunks, props and markers that an engine imports."""

import itertools
import math
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np

from levelsmith import __version__
from levelsmith.export.voxels.glb.chunks import DOOR, Chunk, by_part, mesh_chunks
from levelsmith.export.voxels.glb.document import Gltf
from levelsmith.export.voxels.glb.estimate import refuse_if_too_large
from levelsmith.export.voxels.glb.meshes import PIVOT, Meshes, prop_name
from levelsmith.export.voxels.glb.pictures import read_image, texture_files
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.mesh import CELL
from levelsmith.voxel.mesh_region import model_instances, turn_of
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.region import Region

# Engines place things in 32-bit floats, so a far region is moved home in steps of this size.
_HOME_STEP = 4096
_BUFFER_IN_MEMORY = 2**26
_HALF_ROOT = math.sqrt(0.5)
# Quarter turns about y, as quaternions.
_ROTATIONS = [
    (0, y, 0, w) for y, w in ((0, 1), (_HALF_ROOT, _HALF_ROOT), (1, 0), (-_HALF_ROOT, _HALF_ROOT))
]
# Godot gives a node whose name ends so a static body in the shape of its mesh.
_COLLIDES = "-col"


def check(preview: Preview, options: VoxelOptions) -> None:
    for path in texture_files(options.textures, preview.palette).values():
        read_image(path)
    refuse_if_too_large(preview.box, preview.part, options.baked_light)


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    with tempfile.SpooledTemporaryFile(_BUFFER_IN_MEMORY) as scratch:
        gltf = Gltf(scratch)
        scene = _Scene(gltf, region, options)
        children = [*scene.floors(), *scene.door(), *scene.markers()]
        root = gltf.add("nodes", name="level", children=children)
        extras = {**region.about, "origin": scene.origin, "scale": options.scale}
        gltf.add("scenes", nodes=[root], extras=extras)
        gltf.write(
            file, asset={"version": "2.0", "generator": f"Levelsmith {__version__}"}, scene=0
        )


class _Scene:
    """Adds nodes. Groups stand at the scene's origin, and only leaves have a place."""

    def __init__(self, gltf: Gltf, region: Region, options: VoxelOptions) -> None:
        self._gltf, self._region, self._scale = gltf, region, options.scale
        middle = np.add(*region.box) // 2
        self.origin = (middle + _HOME_STEP // 2) // _HOME_STEP * _HOME_STEP
        """The world cell at the scene's (0, 0, 0)."""
        self._meshes = Meshes(gltf, region.palette, options)
        groups = list(model_instances(region))
        self._props = [(group, row) for group in groups for row in range(len(group.cells))]
        cells = np.concatenate([np.zeros((0, 3), np.int64), *(group.cells for group in groups)])
        self._meshed = mesh_chunks(region, cells, options.baked_light)

    def floors(self) -> Iterator[int]:
        for name, chunks in itertools.groupby(self._meshed.chunks, lambda chunk: chunk.floor):
            children, ceilings = [], []
            for chunk in chunks:
                parts = self._parts(chunk)
                # Apart, so that one switch opens the floor to a view from above.
                if "ceiling" in parts:
                    ceilings.append(parts.pop("ceiling"))
                if parts:
                    children.append(self._group(chunk.name, parts.values()))
            if ceilings:
                children.append(self._group(f"{name}_ceilings", ceilings))
            yield self._group(name, children)

    def door(self) -> Iterator[int]:
        """One closed mesh, with its node at its lowest north-west corner."""
        quads = self._meshed.door.copy()
        if len(quads):
            corner = quads[:, CELL].min(axis=0)
            quads[:, CELL] -= corner
            cell = tuple(np.add(self._region.origin, corner).tolist())
            mesh = self._meshes.cubes(DOOR, quads, cell)
            yield self._leaf(DOOR + _COLLIDES, cell, mesh=mesh)

    def markers(self) -> Iterator[int]:
        if self._region.markers:
            kinds = itertools.groupby(self._region.markers, lambda marker: marker.kind)
            yield self._group("markers", itertools.starmap(self._markers_of_kind, kinds))

    def _parts(self, chunk: Chunk) -> dict[str, int]:
        name, nodes = chunk.name, {}
        for part, quads in by_part(chunk.quads, self._region.palette.materials).items():
            mesh = self._meshes.cubes(f"{name}_{part}", quads, chunk.origin)
            suffix = _COLLIDES if part in ("solid", "ceiling") else ""
            nodes[part] = self._leaf(f"{name}_{part}{suffix}", chunk.origin, mesh=mesh)
        if len(chunk.props):
            nodes["props"] = self._group(f"{name}_props", map(self._prop, chunk.props.tolist()))
        return nodes

    def _prop(self, number: int) -> int:
        (model, glowing, cells, turns), row = self._props[number]
        cell = tuple(cells[row].tolist())
        solid = model is not torch_model() and self._region.material(cell).kind == "solid"
        # The "at" also keeps Godot from reading a name such as "cart_wheel" as an instruction.
        name = "{}_at_{}_{}_{}".format(prop_name(model), *cell) + _COLLIDES * solid
        mesh = self._meshes.model(model, glowing, *self._meshed.prop_light[number].tolist())
        return self._leaf(name, cell + PIVOT, int(turns[row]), mesh=mesh)

    def _markers_of_kind(self, kind: str, markers: Iterable[Marker]) -> int:
        """Empty nodes, each on the floor of its cell with its +z along its `facing`."""
        nodes = [
            self._leaf(f"{kind}_{i}", each.position + PIVOT, turn_of(each), extras=each.as_json())
            for i, each in enumerate(markers)
        ]
        return self._group(f"{kind}_markers", nodes)

    def _group(self, name: str, children: Iterable[int]) -> int:
        return self._gltf.add("nodes", name=name, children=list(children))

    def _leaf(self, name: str, point: Any, turn: int | None = None, **entry: Any) -> int:
        if turn:
            entry["rotation"] = _ROTATIONS[turn]
        place = ((point - self.origin) * self._scale).tolist()
        return self._gltf.add("nodes", name=name, translation=place, **entry)
