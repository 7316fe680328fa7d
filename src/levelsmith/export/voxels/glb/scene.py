"""The tree that an engine imports: storeys with their chunks, then locked gates, then markers."""

import collections
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from levelsmith.export.voxels.glb.baking import ColumnLight, levels_at
from levelsmith.export.voxels.glb.chunks import Chunk, by_part, mesh_chunks
from levelsmith.export.voxels.glb.document import Gltf
from levelsmith.export.voxels.glb.gates import mesh_gate
from levelsmith.export.voxels.glb.meshes import PIVOT, Meshes, prop_name
from levelsmith.export.voxels.glb.nodes import COLLIDES, Nodes
from levelsmith.export.voxels.glb.props import PlacedModel, props_of
from levelsmith.export.voxels.glb.storeys import storey_boxes
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.export.voxels.promises import described, gates_in, pickups_in
from levelsmith.quest import Gate, Pickup
from levelsmith.quest.creatures import Figure, bestiary_of
from levelsmith.quest.looks import model_of
from levelsmith.voxel.box import ORIGIN, Box, Cell
from levelsmith.voxel.light import Light
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.mesh_region import turn_of
from levelsmith.voxel.region import Region


def add_scene(
    gltf: Gltf, region: Region, options: VoxelOptions, in_the_ground: Region | None
) -> int:
    nodes = Nodes(gltf, region.box, options.scale)
    meshes = Meshes(gltf, region.palette, options)
    root = _Tree(region, nodes, meshes, options.baked_light, in_the_ground).root()
    extras = {**region.about, "origin": nodes.origin, "scale": options.scale}
    return gltf.add("scenes", nodes=[root], extras=extras)


class _Tree:
    """Each method adds one part of the tree, and gives the number of its node."""

    def __init__(
        self,
        region: Region,
        nodes: Nodes,
        meshes: Meshes,
        baked_light: bool,
        in_the_ground: Region | None,
    ) -> None:
        self._in_the_ground = in_the_ground
        self._region, self._nodes, self._meshes = region, nodes, meshes
        self._gates, self._pickups = gates_in(region), pickups_in(region)
        # Markers of the built-in creatures stay empty, unless the level lists them as its own.
        self._bestiary = bestiary_of(region.about) if "bestiary" in region.about else None
        self._lighting = ColumnLight(region) if baked_light else None

        gate_at = {cell: gate for gate in self._gates for cell in gate.box.cells()}
        self._props: list[PlacedModel] = []
        self._props_of_gate: dict[Gate, list[PlacedModel]] = collections.defaultdict(list)
        for prop in props_of(region):
            if prop.is_solid and prop.cell in gate_at:
                self._props_of_gate[gate_at[prop.cell]].append(prop)
            else:
                self._props.append(prop)
        cells = np.array([prop.cell for prop in self._props], np.int64).reshape(-1, 3)
        self._meshed = mesh_chunks(region, self._gates, cells, self._lighting)

    def root(self) -> int:
        children = []
        for name, box in storey_boxes(self._region).items():
            if contents := list(self._contents_of_storey(name, box)):
                children.append(self._nodes.group(name, contents))
        children += [self._gate(gate) for gate in self._gates if not gate.is_secret]
        if self._region.markers:
            kinds = itertools.groupby(self._region.markers, lambda marker: marker.kind)
            children.append(self._nodes.group("markers", itertools.starmap(self._markers, kinds)))
        return self._nodes.group("level", children)

    def _contents_of_storey(self, name: str, box: Box) -> Iterator[int]:
        # Ceilings are kept apart, so that one switch opens the storey to a view from above.
        ceilings = []
        for chunk in self._meshed.chunks[name]:
            parts = self._parts(chunk)
            if "ceiling" in parts:
                ceilings.append(parts.pop("ceiling"))
            if parts:
                yield self._nodes.group(chunk.name, parts.values())
        # A secret passes for a piece of wall, so it is shown and hidden with the walls.
        secrets = [each for each in self._gates if each.is_secret and box.holds(self._box(each).lo)]
        pickups = [each for each in self._pickups if box.holds(each.position)]
        groups = {
            "secrets": [self._gate(secret) for secret in secrets],
            "pickups": [self._pickup(pickup) for pickup in pickups],
            "ceilings": ceilings,
        }
        for ending, children in groups.items():
            if children:
                yield self._nodes.group(f"{name}_{ending}", children)

    def _parts(self, chunk: Chunk) -> dict[str, int]:
        parts = {}
        for part, quads in by_part(
            chunk, self._region.palette.materials, self._in_the_ground
        ).items():
            name = f"{chunk.name}_{part}"
            mesh = self._meshes.cubes(name, quads, chunk.origin)
            ending = COLLIDES if part in ("solid", "ceiling") else ""
            parts[part] = self._nodes.placed(name + ending, chunk.origin, mesh=mesh)
        if len(chunk.props):
            props = (self._props[number] for number in chunk.props.tolist())
            levels = self._meshed.prop_light[chunk.props].tolist()
            parts["props"] = self._nodes.group(
                f"{chunk.name}_props", map(self._prop, props, levels)
            )
        return parts

    def _prop(self, prop: PlacedModel, levels: Sequence[int], parent_at: Cell | None = None) -> int:
        # The "at" also keeps Godot from reading a name such as "cart_wheel" as an instruction.
        name = "{}_at_{}_{}_{}".format(prop_name(prop.model), *prop.cell)
        ending = COLLIDES if prop.is_solid else ""
        mesh = self._meshes.model(prop.model, prop.glowing, *levels)
        return self._nodes.placed(name + ending, prop.cell + PIVOT, prop.turn, parent_at, mesh=mesh)

    def _gate(self, gate: Gate) -> int:
        """It stands at its lowest north-west corner. Its cubes are its mesh, its props children."""
        box = self._box(gate)
        light = self._light_around(box)
        props = self._props_of_gate[gate]
        children = [self._prop(prop, _levels(light, prop.cell), box.lo) for prop in props]
        extras = {"kind": "gate", "position": box.lo, **described(gate, self._region.palette)}
        quads = mesh_gate(self._region, box, light)
        if not len(quads):
            return self._nodes.placed(gate.id, box.lo, children=children, extras=extras)
        mesh = self._meshes.cubes(gate.id, quads, box.lo)
        name = gate.id + COLLIDES
        return self._nodes.placed(name, box.lo, mesh=mesh, children=children, extras=extras)

    def _pickup(self, pickup: Pickup) -> int:
        """It does not collide, since a player must stand in its cell to take it."""
        palette, cell = self._region.palette, pickup.position
        extras = {"kind": "pickup", **described(pickup, palette)}
        if (model := model_of(pickup, self._region)) is None:
            return self._nodes.placed(pickup.id, cell + PIVOT, extras=extras)
        if pickup.source == "boss" and self._bestiary and self._bestiary.boss:
            children = self._figure(self._bestiary.boss, cell)
            return self._nodes.placed(pickup.id, cell + PIVOT, children=children, extras=extras)
        levels = _levels(self._light_around(Box.spanning(cell, cell)), cell)
        mesh = self._meshes.model(model, (False,) * len(model.colors), *levels)
        return self._nodes.placed(pickup.id, cell + PIVOT, mesh=mesh, extras=extras)

    def _markers(self, kind: str, markers: Iterable[Marker]) -> int:
        """Each is on the floor of its cell with its +z along its `facing`. Most are empty."""
        children = []
        for number, marker in enumerate(markers):
            name, point, turn = f"{kind}_{number}", marker.position + PIVOT, turn_of(marker)
            entry: dict[str, Any] = {"extras": marker.as_json()}
            if kind == "spawn" and self._bestiary:
                figure = self._bestiary.species[self._bestiary.kind_of(marker.data)].figure
                entry["children"] = self._figure(figure, marker.position)
            children.append(self._nodes.placed(name, point, turn, **entry))
        return self._nodes.group(f"{kind}_markers", children)

    def _figure(self, figure: Figure, feet: Cell) -> list[int]:
        """Its pieces, for a parent that stands at its feet. None of them collides."""
        levels = _levels(self._light_around(Box.spanning(feet, feet)), feet)
        return [
            self._nodes.placed(
                f"{figure.name}_piece_{number}",
                offset,
                parent_at=ORIGIN,
                mesh=self._meshes.model(model, glowing, *levels),
            )
            for number, (offset, model, glowing) in enumerate(figure.at_rest)
        ]

    def _box(self, gate: Gate) -> Box:
        return gate.box.overlap(self._region.box)

    def _light_around(self, box: Box) -> Light | None:
        """None where light is not baked. Daylight comes from far above, so a column is lit."""
        if self._lighting is None:
            return None
        return self._lighting.around(box.layers(self._region.box.lo[1], self._region.box.hi[1]))


def _levels(light: Light | None, cell: Cell) -> Sequence[int]:
    """The sky and glow of a model's cell."""
    return (0, 0) if light is None else levels_at(light, np.array([cell]))[0].tolist()
