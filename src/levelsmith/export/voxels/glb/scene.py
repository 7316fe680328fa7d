"""The tree that an engine imports: storeys with their chunks, locked gates, markers, collision."""

import collections
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from levelsmith.core.threads import side_by_side
from levelsmith.export.voxels.glb.baking import ColumnLight, levels_at
from levelsmith.export.voxels.glb.chunks import Chunk, by_part, mesh_chunks
from levelsmith.export.voxels.glb.colliders import Colliders, faces_of, filling
from levelsmith.export.voxels.glb.cubes import Cubes
from levelsmith.export.voxels.glb.document import Gltf
from levelsmith.export.voxels.glb.gates import mesh_gate
from levelsmith.export.voxels.glb.models import PIVOT, Levels, Models, Point
from levelsmith.export.voxels.glb.nodes import COLLIDES, ONLY_COLLIDES, Nodes
from levelsmith.export.voxels.glb.props import Look, Shape, alone, cells_of, props_of
from levelsmith.export.voxels.glb.ramps import Faces, ramps_in
from levelsmith.export.voxels.glb.scattered import Batch, batches_among
from levelsmith.export.voxels.glb.storeys import storey_boxes
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.export.voxels.promises import described, gates_in, pickups_in
from levelsmith.quest import Body, Gate, Pickup, Survey, route
from levelsmith.quest.creatures import Figure, bestiary_of
from levelsmith.quest.looks import model_of
from levelsmith.voxel.box import ORIGIN, Box, Cell, cells_within
from levelsmith.voxel.light import Light
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.mesh import corners
from levelsmith.voxel.mesh_region import turn_of
from levelsmith.voxel.region import Region


def add_scene(
    gltf: Gltf,
    region: Region,
    options: VoxelOptions,
    survey: Survey | None,
    in_the_ground: Region | None,
) -> int:
    return gltf.add("scenes", nodes=[_Tree(gltf, region, options, in_the_ground).root(survey)])


class _Tree:
    """Each method adds one part of the tree, and gives the number of its node."""

    def __init__(
        self, gltf: Gltf, region: Region, options: VoxelOptions, in_the_ground: Region | None
    ) -> None:
        self._region, self._in_the_ground, self._scale = region, in_the_ground, options.scale
        self._nodes, self._models = Nodes(gltf, region.box, options.scale), Models(gltf, options)
        self._cubes = Cubes(gltf, region.palette, options)
        self._colliders = Colliders(gltf, options.scale)
        self._gates, self._pickups = gates_in(region), pickups_in(region)
        # Markers of the built-in creatures stay empty, unless the level lists them as its own.
        self._bestiary = bestiary_of(region.about) if "bestiary" in region.about else None
        self._lighting = ColumnLight(region) if options.baked_light else None

        standing, self._prop_of_gate = props_of(region, self._gates)
        cells = cells_of(standing)
        self._chunks, light = mesh_chunks(region, self._gates, cells, self._lighting)
        levels = iter(map(tuple, light.tolist()))
        self._levels = [tuple(itertools.islice(levels, len(prop.pieces))) for prop in standing]
        self._props = standing
        firsts = np.array([prop.cell for prop in standing], np.int64).reshape(-1, 3)
        self._props_in = {
            chunk.name: cells_within(firsts, chunk.box).tolist() for chunk in self._every_chunk()
        }
        faces = sum(len(chunk.quads) for chunk in self._every_chunk())
        others = len(region.markers) + len(self._pickups) + 2 * len(self._gates)
        self._batches = batches_among(
            standing, self._props_in, self._models.faces_in, faces, others
        )

    def root(self, survey: Survey | None) -> int:
        # The nodes are mostly Python's work and the ramps mostly kernels', so they share no core.
        jobs: list[Callable[[], Any]] = [self._all_but_collision, lambda: self._ways_up(survey)]
        children, (way, ramps) = side_by_side(operator.call, jobs)
        if colliders := list(self._collision(way, ramps)):
            children.append(self._nodes.group("collision", colliders))
        # Godot drops a scene's extras, and keeps a node's.
        extras = {
            **self._region.about,
            "kind": "level",
            "origin": self._nodes.origin,
            "scale": self._scale,
        }
        self._cubes.finish()
        return self._nodes.group("level", children, extras=extras)

    def _all_but_collision(self) -> list[int]:
        children, batch_nodes = [], self._batch_nodes()
        for name, box in storey_boxes(self._region).items():
            if contents := list(self._contents_of_storey(name, box, batch_nodes)):
                children.append(self._nodes.group(name, contents))
        children += [self._gate(gate) for gate in self._gates if not gate.is_secret]
        if self._region.markers:
            kinds = itertools.groupby(self._region.markers, lambda marker: marker.kind)
            children.append(self._nodes.group("markers", itertools.starmap(self._markers, kinds)))
        return children

    def _every_chunk(self) -> Iterator[Chunk]:
        return itertools.chain.from_iterable(self._chunks.values())

    def _ways_up(self, survey: Survey | None) -> tuple[list[Cell], Faces]:
        """The route through the level, and the ramps. It adds nothing to the tree."""
        way = route(survey) if survey else []
        ramps = ramps_in(
            self._region,
            [self._box(gate) for gate in self._gates],
            np.array(way, np.int64).reshape(-1, 3),
            survey.quest.body if survey else Body(),
        )
        return way, ramps

    def _collision(self, way: list[Cell], ramps: Faces) -> Iterator[int]:
        """Gates and covers are not in it, since a game removes each with its own collider."""
        trodden, box = {(x, y - 1, z) for x, y, z in way}, self._region.box
        ramp_cells = ramps[:, 0].astype(np.int64).clip(box.lo, np.subtract(box.hi, 1))
        for chunk in self._every_chunk():
            props = (self._props[number] for number in self._props_in[chunk.name])
            boxes = self._colliders.boxes_of(
                [each for each in props if not each.host.crumbles], trodden
            )
            parts: dict[str, Faces] = {
                "walls": corners(chunk.walls).astype(np.float64) + chunk.box.lo,
                "ramps": ramps[cells_within(ramp_cells, chunk.box)],
                "boxes": faces_of(boxes),
            }
            for part, faces in parts.items():
                if len(faces):
                    name = f"{chunk.name}_{part}"
                    mesh = self._colliders.mesh(name, faces, chunk.box.lo)
                    yield self._nodes.placed(name + ONLY_COLLIDES, chunk.box.lo, mesh=mesh)

    def _contents_of_storey(
        self, name: str, box: Box, batch_nodes: dict[str, list[int]]
    ) -> Iterator[int]:
        # Ceilings are kept apart, so that one switch opens the storey to a view from above.
        ceilings = []
        for chunk in self._chunks[name]:
            parts = self._parts(chunk, batch_nodes[chunk.name])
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

    def _parts(self, chunk: Chunk, batch_nodes: list[int]) -> dict[str, int]:
        parts, materials = {}, self._region.palette.materials
        for part, quads in by_part(chunk, materials, self._in_the_ground).items():
            name = f"{chunk.name}_{part}"
            entry: dict[str, Any] = {"mesh": self._cubes.mesh(name, quads, chunk.box.lo)}
            if part == "water":
                entry["extras"] = {"kind": "water", "boxes": chunk.water}
            parts[part] = self._nodes.placed(name, chunk.box.lo, **entry)
        batched = {each for batch in self._batches[chunk.name] for each in batch.props}
        single = (each for each in self._props_in[chunk.name] if each not in batched)
        if props := [*map(self._prop, single), *batch_nodes]:
            parts["props"] = self._nodes.group(f"{chunk.name}_props", props)
        return parts

    def _prop(self, number: int) -> int:
        prop = self._props[number]
        entry: dict[str, Any] = {"mesh": self._models.mesh(prop.shape(), self._levels[number])}
        if prop.host.kind == "ladder":
            lo, hi = Box.spanning(prop.cell, prop.pieces[-1].cell)
            entry["extras"] = {"kind": "ladder", "lo": lo, "hi": hi}
        elif prop.host.crumbles:
            entry["extras"] = {"kind": "cover", "cells": cells_of([prop])}
            entry["children"] = [self._own_collider(prop.name, prop.shape(), PIVOT)]
        return self._nodes.placed(prop.name, _on_floor(prop.cell), prop.turn, **entry)

    def _own_collider(self, parent: str, shape: Shape, pivot: Point) -> int:
        """A child for a node with this shape, which fills its cells."""
        faces = faces_of(filling([offset for _, offset, _ in shape])) - pivot
        name = f"box_of_{parent}"
        mesh = self._colliders.mesh(name, faces, ORIGIN)
        return self._nodes.placed(name + ONLY_COLLIDES, ORIGIN, parent_at=ORIGIN, mesh=mesh)

    def _batch_nodes(self) -> dict[str, list[int]]:
        """By the name of their chunk. All batches of one shape are meshed together."""
        of_shape: dict[Shape, list[Batch]] = collections.defaultdict(list)
        for batch in itertools.chain.from_iterable(self._batches.values()):
            of_shape[batch.shape].append(batch)
        nodes = collections.defaultdict(list)
        for shape, batches in of_shape.items():
            copies = [
                (batch.offsets, np.array([self._levels[each] for each in batch.props], np.uint8))
                for batch in batches
            ]
            for batch, mesh in zip(batches, self._models.batches(shape, copies), strict=True):
                first = self._props[batch.props[0]]
                name = f"batch_of_{first.name}"
                node = self._nodes.placed(name, _on_floor(first.cell), first.turn, mesh=mesh)
                nodes[batch.chunk].append(node)
        return nodes

    def _gate(self, gate: Gate) -> int:
        """It stands at its lowest north-west corner. Its mesh is its cubes, or else its prop."""
        box, prop = self._box(gate), self._prop_of_gate.get(gate)
        light = self._light_around(box)
        entry: dict[str, Any] = {}
        if prop:
            shape = prop.shape_from(box.lo, turn=0)
            levels = _levels(light, [each.cell for each in prop.pieces])
            entry["mesh"] = self._models.mesh(shape, levels, pivot=ORIGIN)
            entry["children"] = [self._own_collider(gate.id, shape, ORIGIN)]
        name, is_all_prop = gate.id, prop and len(prop.pieces) == box.volume
        if not is_all_prop and len(quads := mesh_gate(self._region, box, light)):
            children = [self._nodes.group(f"prop_of_{name}", **entry)] if prop else []
            entry = {"mesh": self._cubes.mesh(name, quads, box.lo), "children": children}
            name += COLLIDES
        extras = {"kind": "gate", "position": box.lo, **described(gate, self._region.palette)}
        return self._nodes.placed(name, box.lo, extras=extras, **entry)

    def _pickup(self, pickup: Pickup) -> int:
        """It does not collide, since a player must stand in its cell to take it."""
        palette, cell = self._region.palette, pickup.position
        extras = {"kind": "pickup", **described(pickup, palette)}
        if (model := model_of(pickup, self._region)) is None:
            return self._nodes.placed(pickup.id, _on_floor(cell), extras=extras)
        if pickup.source == "boss" and self._bestiary and self._bestiary.boss:
            children = self._figure(self._bestiary.boss, cell)
            return self._nodes.placed(pickup.id, _on_floor(cell), children=children, extras=extras)
        levels = _levels(self._light_around(Box.spanning(cell, cell)), [cell])
        mesh = self._models.mesh(alone(Look(model, (False,) * len(model.colors))), levels)
        return self._nodes.placed(pickup.id, _on_floor(cell), mesh=mesh, extras=extras)

    def _markers(self, kind: str, markers: Iterable[Marker]) -> int:
        """Each is on the floor of its cell with its +z along its `facing`. Most are empty."""
        children = []
        for number, marker in enumerate(markers):
            name, point, turn = f"{kind}_{number}", _on_floor(marker.position), turn_of(marker)
            entry: dict[str, Any] = {"extras": marker.as_json()}
            if kind == "spawn" and self._bestiary:
                figure = self._bestiary.species[self._bestiary.kind_of(marker.data)].figure
                entry["children"] = self._figure(figure, marker.position)
            children.append(self._nodes.placed(name, point, turn, **entry))
        return self._nodes.group(f"{kind}_markers", children)

    def _figure(self, figure: Figure, feet: Cell) -> list[int]:
        """Its pieces, for a parent that stands at its feet. None of them collides."""
        levels = _levels(self._light_around(Box.spanning(feet, feet)), [feet])
        return [
            self._nodes.placed(
                f"{figure.name}_piece_{number}",
                offset,
                parent_at=ORIGIN,
                mesh=self._models.mesh(alone(Look(model, glowing)), levels),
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


def _on_floor(cell: Cell) -> Point:
    return cell[0] + PIVOT[0], cell[1] + PIVOT[1], cell[2] + PIVOT[2]


def _levels(light: Light | None, cells: Sequence[Cell]) -> Levels:
    if light is None:
        return ((0, 0),) * len(cells)
    return tuple((sky, glow) for sky, glow in levels_at(light, np.array(cells)).tolist())
