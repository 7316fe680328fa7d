"""What stands on a plane: its props and torches, and the quest as objects."""

import collections
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.script import Script, ScriptGate
from levelsmith.export.voxels.tiled.columns import Columns, beside
from levelsmith.export.voxels.tiled.planes import Flat
from levelsmith.export.voxels.tiled.shapes import pictured, point, rectangle
from levelsmith.export.voxels.tiled.sprites import Sprites, Standing
from levelsmith.quest.looks import key_of, pickup_model
from levelsmith.voxel.box import NORTH, Box, Cell
from levelsmith.voxel.mesh_region import turn_of
from levelsmith.voxel.microvoxels.torch import torch_model

# What hangs more layers than this over the floor would hide the room.
_HIGHEST_PROP, _HIGHEST_LIGHT = 2, 4
# A torch is drawn on the face of its wall, however high it hangs.
_HANGING_HEIGHT = 1
_ROOM_HEIGHT = 8

Entry = dict[str, Any]
Thing = TypeVar("Thing")


class Things:
    """Sorts all that a level holds by the plane that it is on."""

    def __init__(self, script: Script, flat: Flat, sprites: Sprites) -> None:
        self._script, self._flat, self._sprites = script, flat, sprites
        self._origin = script.region.origin
        self._torches = [each for each in script.region.markers if each.kind == "torch"]
        self._torch_cells = np.array([each.position for each in self._torches], np.int64)
        self._lamp_cells = np.array([each.position for each in script.lights], np.int64)
        self.gates = _by_plane(
            (number, (gate, gate.box.slices(self._origin)[1:]))
            for gate in script.gates
            for number in self._planes_of(gate)
        )
        """Each with the rows and columns of its tiles."""
        self.quest = _by_plane(self._of_the_quest())
        self.rooms = _by_plane(self._rooms())
        self.spawns = _by_plane(self._spawns())

    def props(self, columns: Columns, where: NDArray[np.bool_]) -> Iterator[Standing]:
        models, cells, numbers, turns = self._script.region.microvoxels
        x, y, z = (cells - self._origin).T
        up = y - columns.floors[z, x]
        stands = np.zeros_like(where)
        stands[z[up == 0], x[up == 0]] = True
        # Of what hangs on walls, only that on a north wall faces the viewer.
        hangs = (up == _HANGING_HEIGHT) & beside(columns.is_wall, -1, 0)[z, x]
        shown = where[z, x] & (hangs | (stands[z, x] & (up >= 0) & (up <= _HIGHEST_PROP)))
        for number, turn, *cell in np.array([numbers, turns, x, up, z]).T[shown].tolist():
            yield models[number], turn, (cell[0], cell[1], cell[2])

    def torches(self, columns: Columns) -> Iterator[Standing]:
        for number in self._over_the_floor(self._torch_cells, columns):
            if (turn := turn_of(self._torches[number])) is not None:
                x, z = self._tile(self._torches[number].position)
                yield torch_model(), turn, (x, 0 if turn == NORTH else _HANGING_HEIGHT, z)

    def lights(self, columns: Columns) -> Iterator[Entry]:
        for number in self._over_the_floor(self._lamp_cells, columns):
            lamp = self._script.lights[number]
            tile = self._tile(lamp.position)
            yield point("light", "", tile, kind=lamp.kind, reach=lamp.reach, color=lamp.color)

    def _of_the_quest(self) -> Iterator[tuple[int | None, Entry]]:
        script, plane_at = self._script, self._flat.plane_at
        yield (
            plane_at(script.start, _ROOM_HEIGHT),
            point("start", "start", self._tile(script.start)),
        )
        yield plane_at(script.quest.goal), self._area("goal", "goal", script.goal)
        for gate in script.gates:
            rule = {"needs": gate.needs, "count": gate.count, "consumes": gate.consumes}
            look = {"title": gate.title, "hint": gate.hint, "color": gate.color or None}
            for number in self._planes_of(gate):
                yield number, self._area("gate", gate.id, gate.box, **rule, **look)
        for pickup in script.pickups:
            values: dict[str, Any] = {
                name: getattr(pickup, name) or None
                for name in ("item", "count", "source", "code", "title", "color")
            }
            tile = self._tile(pickup.position)
            if model := pickup_model(pickup.source, pickup.color, key_of(script.region.about)):
                entry = pictured("pickup", pickup.id, tile, self._sprites.icon(model), **values)
            else:
                entry = rectangle("pickup", pickup.id, tile, (1, 1), **values)
            yield plane_at(pickup.position), entry

    def _rooms(self) -> Iterator[tuple[int | None, Entry]]:
        for room in self._script.rooms:
            entry = self._area("room", room.name, room.box, kind=room.kind, title=room.title)
            yield self._flat.plane_at(room.position, _ROOM_HEIGHT), entry

    def _spawns(self) -> Iterator[tuple[int | None, Entry]]:
        for spawn in self._script.spawns:
            tile, depth = self._tile(spawn.position), round(float(spawn.depth), 3)
            entry = point("spawn", "", tile, species=spawn.species, depth=depth)
            yield self._flat.plane_at(spawn.position, _ROOM_HEIGHT), entry

    def _planes_of(self, gate: ScriptGate) -> list[int]:
        planes = (self._flat.plane_at(cell) for cell in gate.box.cells())
        return sorted({number for number in planes if number is not None})

    def _over_the_floor(self, cells: NDArray[np.int64], columns: Columns) -> list[int]:
        """The numbers of the cells that belong to a plane."""
        x, y, z = (cells.reshape(-1, 3) - self._origin).T
        up = y - columns.floors[z, x]
        is_over = (up >= -1) & (up <= _HIGHEST_LIGHT) & columns.is_floor[z, x]
        return list(np.flatnonzero(is_over))

    def _tile(self, cell: Cell) -> tuple[int, int]:
        return cell[0] - self._origin[0], cell[2] - self._origin[2]

    def _area(self, kind: str, name: str, box: Box, /, **values: Any) -> Entry:
        _, depth, width = box.shape
        return rectangle(kind, name, self._tile(box.lo), (width, depth), **values)


def _by_plane(entries: Iterator[tuple[int | None, Thing]]) -> dict[int | None, list[Thing]]:
    """What no player can get to is on no plane, and is listed under None."""
    found = collections.defaultdict(list)
    for number, entry in entries:
        found[number].append(entry)
    return found
