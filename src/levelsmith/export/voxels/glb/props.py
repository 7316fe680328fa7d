"""All that is drawn as models in place of cubes, put together from its pieces into whole props."""

import collections
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.export.voxels.script.covers import covers_of
from levelsmith.quest import Gate
from levelsmith.voxel.box import Cell, Cells, turned
from levelsmith.voxel.materials import AIR, Material
from levelsmith.voxel.mesh_region import model_instances
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.microvoxels.torch import torch_model
from levelsmith.voxel.region import Region


class Look(NamedTuple):
    model: Model
    glowing: tuple[bool, ...]
    """For each of the model's colours, whether it is drawn at full brightness in the dark."""


class PlacedPiece(NamedTuple):
    look: Look
    cell: Cell
    turn: int
    host: Material
    """Air for a torch, which fills no cell."""


Shape = tuple[tuple[Look, Cell, int], ...]
"""Each piece with its offset and its turn, as they are before the whole is turned."""


class WholeProp(NamedTuple):
    """It stands where its first piece does, and is turned as that is."""

    pieces: Sequence[PlacedPiece]

    @property
    def cell(self) -> Cell:
        return self.pieces[0].cell

    @property
    def turn(self) -> int:
        return self.pieces[0].turn

    @property
    def host(self) -> Material:
        return self.pieces[0].host

    @property
    def name(self) -> str:
        # The "at" also keeps Godot from reading a name such as "cart_wheel" as an instruction.
        return "{}_at_{}_{}_{}".format(prop_name(self.pieces[0].look.model), *self.cell)

    def shape(self) -> Shape:
        if len(self.pieces) == 1:
            return alone(self.pieces[0].look)
        return self.shape_from(self.cell, self.turn)

    def shape_from(self, cell: Cell, turn: int) -> Shape:
        """For a node that stands in this cell with this turn."""
        (x0, y0, z0), shape = cell, []
        for look, (x, y, z), own_turn, _ in self.pieces:
            across, along = turned(x - x0, z - z0, -turn)
            shape.append((look, (across, y - y0, along), (own_turn - turn) % 4))
        return tuple(shape)


class Props(NamedTuple):
    standing: list[WholeProp]
    of_gate: dict[Gate, WholeProp]
    """The solid pieces in a gate's box."""


def props_of(region: Region, gates: Sequence[Gate]) -> Props:
    gate_at = {cell: gate for gate in gates for cell in gate.box.overlap(region.box).cells()}
    of_gate, of_prop = collections.defaultdict(list), collections.defaultdict(list)
    slabs: dict[Cell, PlacedPiece] = {}
    stacks: dict[str, list[PlacedPiece]] = collections.defaultdict(list)
    standing: list[WholeProp] = []
    for model, glowing, cells, turns in model_instances(region):
        look, is_torch = Look(model, glowing), model == torch_model()
        # Every model of a group has the same material under it.
        host = AIR if is_torch else region.material(tuple(cells[0]))
        pieces = []
        for cell, turn in zip(map(tuple, cells.tolist()), turns.tolist(), strict=True):
            piece = PlacedPiece(look, cell, turn, host)
            if host.kind == "solid" and cell in gate_at:
                of_gate[gate_at[cell]].append(piece)
            else:
                pieces.append(piece)
        if host.crumbles:
            slabs |= {piece.cell: piece for piece in pieces}
        elif is_torch:
            standing += [WholeProp([piece]) for piece in pieces]
        elif (offset := _offset_in_prop(model)) is None:
            stacks["" if host.kind == "solid" else host.name] += pieces
        else:
            swung = [turned(offset[0], offset[2], turn) for turn in range(4)]
            for piece in pieces:
                (x, y, z), (dx, dz) = piece.cell, swung[piece.turn]
                of_prop[prop_name(model), piece.turn, x - dx, y - offset[1], z - dz].append(piece)
    standing += map(WholeProp, of_prop.values())
    standing += (stack for pieces in stacks.values() for stack in _stacked(pieces))
    for cover in covers_of(region) if slabs else ():
        if pieces := [slabs[cell] for cell in cover if cell in slabs]:
            standing.append(WholeProp(pieces))
    return Props(standing, {gate: WholeProp(pieces) for gate, pieces in of_gate.items()})


def alone(look: Look) -> Shape:
    return ((look, (0, 0, 0), 0),)


def prop_name(model: Model) -> str:
    """The pieces of a large prop are named "prop.x.y.z"."""
    return model.name.partition(".")[0]


def cells_of(props: Iterable[WholeProp]) -> Cells:
    cells = [piece.cell for prop in props for piece in prop.pieces]
    return np.array(cells, np.int64).reshape(-1, 3)


def _offset_in_prop(model: Model) -> list[int] | None:
    """None for a prop of one cell."""
    numbers = model.name.split(".")[1:]
    is_piece = len(numbers) == 3 and all(map(str.isdecimal, numbers))
    return list(map(int, numbers)) if is_piece else None


def _stacked(pieces: Iterable[PlacedPiece]) -> Iterator[WholeProp]:
    """Props of one cell that stand on each other are one, as a column or a ladder is."""
    left = {piece.cell: piece for piece in pieces}
    for x, y, z in sorted(left):
        stack: list[PlacedPiece] = []
        while piece := left.pop((x, y + len(stack), z), None):
            stack.append(piece)
        if stack:
            yield WholeProp(stack)
