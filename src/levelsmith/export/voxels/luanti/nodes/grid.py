"""The node in each cell of a region, and the file from which `nodes.lua` writes them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.export.voxels.luanti.nodes.definitions import Node
from levelsmith.export.voxels.luanti.nodes.stairs import steps_in
from levelsmith.voxel.box import Box, Cell, Cells
from levelsmith.voxel.materials import Material
from levelsmith.voxel.mesh_region import model_instances
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.region import Region

LONGEST_SIDE = 4096
_MOST_STATES = 2**16


class State(NamedTuple):
    node: Node | None
    """None leaves the map as it is."""
    param2: int = 0


def facedir(turn: int) -> int:
    """The `param2` of a model after quarter turns. Luanti counts them clockwise."""
    return -turn % 4


def offset_of(cell: Cell, box: Box) -> Cell:
    """Where a cell lies from the lowest corner of its level in Luanti, whose z runs north."""
    x, y, z = cell
    return x - box.lo[0], y - box.lo[1], box.hi[2] - 1 - z


def check_size(box: Box) -> None:
    if max(box.shape) > LONGEST_SIDE:
        raise InputError(
            f"a level for Luanti may be {LONGEST_SIDE:,} cells a side; this has {max(box.shape):,}"
        )


class NodeGrid:
    """`ids[y, z, x]`, laid out as the region's voxels are, indexes `states`."""

    def __init__(self, region: Region) -> None:
        check_size(region.box)
        self.region = region
        self.states = [State(Node(material)) for material in region.palette.materials]
        self._id_of_state = {state: number for number, state in enumerate(self.states)}
        self.ids: NDArray[np.uint16] = region.voxels.astype(np.uint16)
        self._carve_stairs()
        self._place_lamps()
        self._place_models()

    def put(self, cell: Cell, node: Node, turn: int = 0) -> None:
        self.ids[self.region.index(cell)] = self._id_of(State(node, facedir(turn)))

    def state_at(self, cell: Cell) -> State:
        return self.states[int(self.ids[self.region.index(cell)])]

    def leave_out(self, cells: NDArray[np.bool_]) -> None:
        """Where this mask of the region is true, the map keeps what it has."""
        self.ids[cells] = self._id_of(State(None))

    def packed(self) -> tuple[list[State], bytes]:
        """The states in use, and the cells as runs along x, in rows ordered by y and Luanti's z.

        First comes the number of each row's first run, in 32 bits. Each run is then the x at which
        it ends and its state, in 16 bits each. All are little-endian.
        """
        ids = self.ids[:, ::-1]
        width = ids.shape[2]
        ends_run = np.ones(ids.shape, np.bool_)
        np.not_equal(ids[..., 1:], ids[..., :-1], out=ends_run[..., :-1])
        rows, xs = np.divmod(np.flatnonzero(ends_run), width)
        values = ids[(*np.divmod(rows, ids.shape[1]), xs)]
        is_used = np.bincount(values) > 0
        runs = np.empty((len(xs), 2), "<u2")
        runs[:, 0], runs[:, 1] = xs + 1, (np.cumsum(is_used) - 1)[values]
        firsts = np.append(0, np.flatnonzero(xs == width - 1)[:-1] + 1).astype("<u4")
        used = [self.states[number] for number in np.flatnonzero(is_used)]
        return used, firsts.tobytes() + runs.tobytes()

    def _carve_stairs(self) -> None:
        for turn, steps in enumerate(steps_in(self.region)):
            values = self.region.voxels.flat[steps]
            for value in np.unique(values).tolist():
                stair = Node(self.region.palette.materials[value], shape="stair")
                self.ids.flat[steps[values == value]] = self._id_of(State(stair, facedir(turn)))

    def _place_lamps(self) -> None:
        """A marker that shines gets an unseen node. A torch's model then takes its place."""
        for item in self.region.palette.items:
            markers = self.region.markers if item.light else []
            cells = np.array(
                [each.position for each in markers if each.kind == item.name], np.int64
            )
            if len(cells):
                is_free = self.region.voxels[self._index(cells)] == 0
                lamp = State(Node(self._lamp(item.name), shape="unseen"))
                self.ids[self._index(cells[is_free])] = self._id_of(lamp)

    def _lamp(self, name: str) -> Material:
        light = next((item.light for item in self.region.palette.items if item.name == name), 0)
        return Material(name, "#000000", kind="passable", light=light)

    def _place_models(self) -> None:
        models, cells, numbers, _ = self.region.microvoxels
        is_empty = np.array([not model.cells.any() for model in models], np.bool_)
        for x, y, z in cells[is_empty[numbers]].tolist():
            self.put((x, y, z), Node(self.region.material((x, y, z)), shape="unseen"))
        for model, _, cells, turns in model_instances(self.region):
            if model == torch_model():
                material = self._lamp("torch")
                is_free = self.region.voxels[self._index(cells)] == 0
                cells, turns = cells[is_free], turns[is_free]
            else:
                material = self.region.material(tuple(cells[0]))
            node, by_turn = Node(material, model), np.zeros(4, np.uint16)
            for turn in set(turns.tolist()):
                by_turn[turn] = self._id_of(State(node, facedir(turn)))
            self.ids[self._index(cells)] = by_turn[turns]

    def _index(self, cells: Cells) -> tuple[Cells, Cells, Cells]:
        x, y, z = (cells - self.region.origin).T
        return y, z, x

    def _id_of(self, state: State) -> int:
        number = self._id_of_state.setdefault(state, len(self.states))
        if number == _MOST_STATES:
            raise InputError(f"a level for Luanti may have {_MOST_STATES:,} kinds of cell")
        if number == len(self.states):
            self.states.append(state)
        return number
