"""Pieces that cover their board, as bits.

First come the cuts. Then, for each edge between two parts, a bit says whether they belong to one
piece. Last comes the order of the pieces.
"""

from collections.abc import Callable, Sequence

from levelsmith.puzzle.boards.silhouette import Place
from levelsmith.puzzle.codes.bits import BitReader, BitWriter
from levelsmith.puzzle.level import EAST, NORTH, SOUTH, WEST, WHOLE, Cell, shared_cell

_SINGLE_QUARTERS = (NORTH, EAST, SOUTH, WEST)


def tiling_bits(places: Sequence[Place], pieces: Sequence[Sequence[Cell]]) -> str | None:
    """The bits of a tiling, or None if the pieces are not one that can be written so.

    Each piece must be whole, the pieces must cover `places` exactly, and each cut cell must be
    shared as one quarter and three, as the generator cuts.
    """
    owners = {cell: number for number, cells in enumerate(pieces) for cell in cells}
    lone = {(x, y): quarters for x, y, quarters in owners if quarters in _SINGLE_QUARTERS}
    cuts = {at: lone[place] for at, place in enumerate(places) if place in lone}
    parts = _parts(places, cuts)
    if len(parts) != sum(map(len, pieces)) or owners.keys() != set(parts):
        return None
    writer = BitWriter()
    writer.subset(list(cuts), len(places))
    for quarter in cuts.values():
        writer.fixed(_SINGLE_QUARTERS.index(quarter), 2)
    groups = _groups(parts, lambda one, other: writer.flag(owners[one] == owners[other]))
    if len(groups) != len(pieces):
        return None
    writer.order([owners[group[0]] for group in groups])
    return str(writer)


def read_tiling(reader: BitReader, places: Sequence[Place]) -> list[list[Cell]]:
    """The cells of each piece, in reading order."""
    cut_at = reader.subset(len(places), len(places))
    cuts = {at: _SINGLE_QUARTERS[reader.fixed(2)] for at in cut_at}
    groups = _groups(_parts(places, cuts), lambda *_: reader.flag())
    return [group for _, group in sorted(zip(reader.order(len(groups)), groups, strict=True))]


def _parts(places: Sequence[Place], cuts: dict[int, int]) -> list[Cell]:
    """The parts in reading order. A cut cell gives its single quarter, and then the other three."""
    return [
        shared_cell(x, y, quarters)
        for at, (x, y) in enumerate(places)
        for quarters in ((cuts[at], WHOLE - cuts[at]) if at in cuts else (WHOLE,))
    ]


def _groups(parts: list[Cell], joined: Callable[[Cell, Cell], bool]) -> list[list[Cell]]:
    """The parts, grouped by piece. `joined` says whether two parts that touch are of one piece.

    Each question costs a bit, so none is asked whose answer follows from the earlier ones. Groups
    are merged by union-find: a group is named by its leader, and `apart[leader]` holds the leaders
    of the groups that are known to be other pieces.
    """
    leaders = list(range(len(parts)))
    apart: list[set[int]] = [set() for _ in parts]

    def leader(at: int) -> int:
        while leaders[at] != at:
            # Pointing past the next part halves the chain for later calls.
            leaders[at] = leaders[leaders[at]]
            at = leaders[at]
        return at

    def meet(at: int, before: int | None, is_cut: bool = False) -> None:
        """Merge a part's group with that of an earlier part beside it, or mark them as apart."""
        if before is None:
            return
        small, large = leader(at), leader(before)
        if small == large or small in apart[large]:
            return
        if is_cut or not joined(parts[at], parts[before]):
            apart[small].add(large)
            apart[large].add(small)
            return
        if len(apart[small]) > len(apart[large]):
            small, large = large, small
        leaders[small] = large
        while apart[small]:
            other = apart[small].pop()
            apart[other].remove(small)
            apart[other].add(large)
            apart[large].add(other)

    # For each cell, these hold the part that touches it from the west, and from the north.
    to_west: dict[Place, int] = {}
    to_north: dict[Place, int] = {}
    for at, (x, y, quarters) in enumerate(parts):
        is_rest_of_cut_cell = WHOLE - quarters in _SINGLE_QUARTERS
        if is_rest_of_cut_cell:
            meet(at, at - 1, is_cut=True)
        if quarters & WEST:
            meet(at, to_west.get((x, y)))
        if quarters & NORTH:
            meet(at, to_north.get((x, y)))
        if quarters & EAST:
            to_west[x + 1, y] = at
        if quarters & SOUTH:
            to_north[x, y + 1] = at
    groups: dict[int, list[Cell]] = {}
    for at, part in enumerate(parts):
        groups.setdefault(leader(at), []).append(part)
    return list(groups.values())
