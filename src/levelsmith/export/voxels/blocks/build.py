"""A region as a game's blocks, adjusted so that the game's physics leaves it as it is.

Cells are flat indices into the [y, z, x] array. Each rule looks only at the few that it concerns.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.blocks.games import Block
from levelsmith.export.voxels.blocks.halves import OtherHalf, other_half
from levelsmith.voxel.box import FACINGS, Box, Cell
from levelsmith.voxel.materials import Material
from levelsmith.voxel.region import Region

Cells = NDArray[np.int64]

# Both formats hold sides as 16-bit numbers, and readers count the cells' bytes in 32 bits.
LONGEST_SIDE = 32_767
MOST_CELLS = 1_000_000_000

_BATCH = 2**20
_UP, _DOWN = (0, 1, 0), (0, -1, 0)
_SIDES = tuple((dx, 0, dz) for dx, dz in FACINGS)
_OUTSIDE = -1


def check_size(box: Box, extension: str) -> None:
    if max(box.shape) > LONGEST_SIDE or box.volume > MOST_CELLS:
        height, depth, width = box.shape
        raise InputError(
            f"{width:,} x {height:,} x {depth:,} is too large for {extension}, which holds "
            f"{LONGEST_SIDE:,} a side and {MOST_CELLS:,} in all; export a smaller box"
        )


class _Entry(NamedTuple):
    block: Block
    shape: str
    support: Cell | None
    """The step to the cell that must hold it."""


class Build:
    """`ids[y, z, x]` indexes `blocks`, which are all in use.

    `entrance`, if the region has one, is counted from the first cell.
    """

    def __init__(self, region: Region, block_map: BlockMap) -> None:
        self._region, self._map = region, block_map
        self._entries: list[_Entry] = []
        self._numbers: dict[_Entry, int] = {}
        materials = region.palette.materials
        self._air = self._id(block_map.material(materials[0]), "open")
        base = [self._id(block_map.material(each), _shape_of(each)) for each in materials]
        self.ids: NDArray[np.uint16] = np.empty(region.voxels.shape, np.uint16)
        table = np.array(base, np.uint16)
        for layer, out in zip(region.voxels, self.ids, strict=True):
            table.take(layer, out=out, mode="clip")
        self._flat = self.ids.reshape(-1)
        self._place_props()
        self._place_torches()
        self._drop_cut_halves()
        self._dam_fluids()
        self._steady_falling_blocks()
        self._drop_unsupported_blocks()
        self._carve_stairs()
        self._refuse_lone_halves()
        self.blocks = self._number_used_blocks()
        self.entrance: Cell | None = None
        if entrances := [each.position for each in region.markers if each.kind == "entrance"]:
            y, z, x = region.index(entrances[0])
            self.entrance = int(x), int(y), int(z)

    def cells_of(self, ids: Iterable[int]) -> Iterator[Cells]:
        """The cells that hold these ids, in order, a batch at a time."""
        chosen = np.zeros(2**16, np.bool_)
        chosen[list(ids)] = True
        # A comparison is much faster than a look-up, so each run of ids is compared.
        runs = np.flatnonzero(np.diff(chosen, prepend=False)).reshape(-1, 2).tolist()
        if len(runs) > 2:
            runs = [*runs[:1], [runs[1][0], runs[-1][1]]]
        for start in range(0, self._flat.size if runs else 0, _BATCH):
            batch = self._flat[start : start + _BATCH]
            near = np.zeros(len(batch), np.bool_)
            for first, end in runs:
                near |= batch - first < end - first
            found = np.flatnonzero(near)
            yield found[chosen[batch[found]]] + start

    def _id(self, block: Block, assumed_shape: str = "cube", turn: int = 0) -> int:
        need = self._map.needs(block)
        support = _SIDES[turn - 2] if need == "wall" else _UP if need == "ceiling" else _DOWN
        entry = _Entry(block, block.shape or assumed_shape, support if need else None)
        if entry not in self._numbers:
            self._numbers[entry] = len(self._entries)
            self._entries.append(entry)
        return self._numbers[entry]

    def _table(self, test: Callable[[_Entry], object]) -> NDArray[np.bool_]:
        """The test's answer for each id, and False for `_OUTSIDE`."""
        return np.array([*(bool(test(entry)) for entry in self._entries), False])

    def _cells_where(self, test: Callable[[_Entry], object]) -> Iterator[Cells]:
        return self.cells_of(np.flatnonzero(self._table(test)).tolist())

    def _cells_at(self, positions: NDArray[np.int64]) -> Cells:
        x, y, z = (positions - self._region.origin).T
        return np.asarray(np.ravel_multi_index((y, z, x), self.ids.shape), np.int64)

    def _stride(self, step: Cell) -> int:
        _, depth, width = self._region.box.shape
        return (step[1] * depth + step[2]) * width + step[0]

    def _beside(self, cells: Cells, step: Cell) -> NDArray[np.int64]:
        """The id one step from each cell, or `_OUTSIDE`."""
        height, depth, width = self.ids.shape
        found = self._flat.take(cells + self._stride(step), mode="clip").astype(np.int64)
        for move, stride, side in zip(
            step, (1, depth * width, width), (width, height, depth), strict=True
        ):
            if move:
                found[cells // stride % side == (side - 1 if move > 0 else 0)] = _OUTSIDE
        return found

    def _place_props(self) -> None:
        models, positions, model, turn = self._region.microvoxels
        x, y, z = (positions - self._region.origin).T
        keys = (model.astype(np.int64) * 256 + self._region.voxels[y, z, x]) * 4 + turn
        distinct, which = np.unique(keys, return_inverse=True)
        ids, turns = [], {}
        for key in distinct.tolist():
            pair, quarter = divmod(key, 4)
            host = self._region.palette.materials[pair % 256]
            if pair not in turns:
                turns[pair] = self._map.prop(models[pair // 256], host)
            ids.append(self._id(turns[pair][quarter], _shape_of(host), quarter))
        self.ids[y, z, x] = np.array(ids, np.uint16)[which]

    def _place_torches(self) -> None:
        by_facing: dict[tuple[int, int], list[Cell]] = {facing: [] for facing in FACINGS}
        for marker in self._region.markers:
            if marker.kind == "torch":
                facing = marker.data.get("facing", ())
                facing = tuple(facing) if np.iterable(facing) else facing
                if facing not in FACINGS:
                    problem = f"faces {quoted(facing)}; it must face one of {FACINGS}"
                    raise InputError(f"the torch at {marker.position} {problem}")
                by_facing[facing].append(marker.position)
        for turn, positions in enumerate(by_facing.values()):
            if positions and (torch := self._map.choose("markers", "torch", turn)):
                cells = self._cells_at(np.array(positions))
                free = self._table(lambda entry: entry.shape == "open")[self._flat[cells]]
                self._flat[cells[free]] = self._id(torch, "open", turn)

    def _halves(self) -> Iterator[tuple[Block, OtherHalf, Cells]]:
        """Each block that needs a second cell, with what it needs and a batch of its cells."""
        for number, entry in enumerate(self._entries):
            if other := other_half(self._map.game, entry.block):
                for cells in self.cells_of([number]):
                    yield entry.block, other, cells

    def _drop_cut_halves(self) -> None:
        """Half of a door or the like becomes air if its other half is outside the box."""
        for _, other, cells in self._halves():
            self._flat[cells[self._beside(cells, other.step) == _OUTSIDE]] = self._air

    def _refuse_lone_halves(self) -> None:
        for block, other, cells in self._halves():
            fits = np.array([*(other.fits(entry.block) for entry in self._entries), False])
            if (lone := cells[~fits[self._beside(cells, other.step)]]).size:
                y, z, x = np.unravel_index(lone[0], self.ids.shape)
                cell = tuple(np.add(self._region.origin, (x, y, z)).tolist())
                raise InputError(
                    f"{block.name} needs a second cell, and the block map leaves it without one "
                    f"at {cell}; {other.advice()}"
                )

    def _dam_fluids(self) -> None:
        """A fluid cell that could flow, or lava that water would harden, becomes a solid block."""
        for cells in self._cells_where(lambda entry: entry.shape in ("water", "lava")):
            for fluid in ("water", "lava"):
                same = np.array([*(entry.shape == fluid for entry in self._entries), False])
                holds = same | self._table(_bears)
                wet = cells[same[self._flat[cells]]]
                held = [holds[self._beside(wet, step)] for step in (*_SIDES, _DOWN)]
                leaking = wet[~np.all(held, axis=0)]
                if leaking.size and (dam := self._map.choose("dams", fluid)):
                    self._flat[leaking] = self._id(dam)

    def _steady_falling_blocks(self) -> None:
        bears = self._table(_bears)
        for number, entry in enumerate(list(self._entries)):
            if steady := self._map.steady(entry.block):
                for y, layer in enumerate(self.ids):
                    lowest = layer == number
                    if y and lowest.any():
                        lowest &= self.ids[y - 1] != number
                    cells = np.flatnonzero(lowest) + y * layer.size
                    if cells.size and (loose := cells[~bears[self._beside(cells, _DOWN)]]).size:
                        self._flat[loose] = self._id(steady)
                        bears = self._table(_bears)

    def _drop_unsupported_blocks(self) -> None:
        """What has lost its wall, floor or ceiling, as at the edge of a cut, becomes air."""
        cells = np.concatenate([np.zeros(0, np.int64), *self._cells_where(lambda e: e.support)])
        cubes = self._table(lambda entry: entry.shape == "cube")
        hanging = self._table(lambda entry: entry.support == _UP)
        while cells.size:
            ids, lost = self._flat[cells], np.zeros(len(cells), np.bool_)
            for number in np.unique(ids).tolist():
                block, _, support = self._entries[number]
                holds = cubes | hanging if support == _UP else cubes
                if isinstance(soils := self._map.needs(block), list):
                    holds = np.array([*(e.block.name in soils for e in self._entries), False])
                these = ids == number
                lost[these] = ~holds[self._beside(cells[these], support or _DOWN)]
            self._flat[cells[lost]] = self._air
            # What hung from a lost block is tested again.
            below = cells[lost] + self._stride(_DOWN)
            cells = below[(below >= 0) & hanging[self._flat.take(below, mode="clip")]]

    def _carve_stairs(self) -> None:
        """Each step of a flight of two or more becomes a stair block, which needs no jump."""
        voxels = self._region.voxels
        names = {
            value: material.name
            for value, material in enumerate(self._region.palette.materials)
            if self._map.choose("stairs", material.name)
        }
        tops = [np.zeros(0, np.int64)]
        for y in range(1, len(voxels) - 1):
            clear, paved = voxels[y + 1] == 0, np.zeros(voxels[y].shape, np.bool_)
            for value in names:
                paved |= voxels[y] == value
            cells = np.flatnonzero(paved & clear) + y * clear.size
            edge = [self._flat[cells + self._stride(side)] == self._air for side in _SIDES]
            tops.append(cells[np.any(edge, axis=0)])
        cells = np.concatenate(tops)
        # A stair block has too few whole faces to hold a fluid or an attached block.
        leans = self._table(lambda entry: entry.support or entry.shape in ("water", "lava"))
        cubes = self._table(lambda entry: entry.shape == "cube")
        leaned_on = np.any([leans[self._beside(cells, step)] for step in (*_SIDES, _DOWN)], axis=0)
        flights = []
        for dx, _, dz in _SIDES:
            open_before = self._beside(cells, (dx, 0, dz)) == self._air
            is_step = open_before & cubes[self._beside(cells, (dx, -1, dz))]
            lower, steps = self._stride((dx, -1, dz)), cells[is_step]
            in_flight = np.isin(cells + lower, steps) | np.isin(cells - lower, steps)
            flights.append(cells[is_step & in_flight & ~leaned_on])
        for turn, steps in enumerate(flights):
            values = voxels[np.unravel_index(steps, voxels.shape)]
            for value in np.unique(values).tolist():
                if stair := self._map.choose("stairs", names[value], turn):
                    self._flat[steps[values == value]] = self._id(stair, "solid")

    def _used_ids(self) -> list[int]:
        used = np.zeros(len(self._entries), np.bool_)
        for start in range(0, self._flat.size, _BATCH):
            batch = self._flat[start : start + _BATCH]
            # Most cells are like the one before, so only the changes are looked up.
            changes = np.flatnonzero(batch[1:] != batch[:-1])
            used[batch[changes]] = used[batch[-1]] = True
        return [int(number) for number in np.flatnonzero(used)]

    def _number_used_blocks(self) -> list[Block]:
        """Leave no id unused, since a game must have every block that a file lists.

        Entries that differ only in what we assume about them become one block.
        """
        block_of = {number: self._entries[number].block for number in self._used_ids()}
        count = len(set(block_of.values()))
        # The terrain has low ids, so few cells change if only the high ids move, into the gaps.
        ids = {block: number for number, block in reversed(block_of.items()) if number < count}
        gaps = (number for number in range(count) if number not in ids.values())
        renumbered = np.zeros(len(self._entries), np.uint16)
        for number, block in block_of.items():
            if block not in ids:
                ids[block] = next(gaps)
            renumbered[number] = ids[block]
        for cells in self.cells_of(number for number in block_of if renumbered[number] != number):
            self._flat[cells] = renumbered[self._flat[cells]]
        return sorted(ids, key=lambda block: ids[block])


def _shape_of(material: Material) -> str:
    """The shape that a mod's block is taken to have when it stands for the material."""
    if material.kind == "solid":
        return "cube" if material.firm else "solid"
    return "open" if material.kind in ("air", "passable") else material.kind


def _bears(entry: _Entry) -> bool:
    return entry.shape in ("cube", "solid") and not entry.support
