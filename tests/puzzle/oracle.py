"""The guarantees, checked by geometry alone and with none of the package's own code.

A quarter is the point in its middle, on a grid of four points to a cell. Two quarters share an
edge exactly when their points are at most two steps apart, counting along x and y.
"""

import itertools
from collections import Counter

MIDDLES = {1: (2, 1), 2: (3, 2), 4: (2, 3), 8: (1, 2)}
NEAR = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def points(cells):
    return [
        (4 * x + dx, 4 * y + dy)
        for x, y, quarters in cells
        for bit, (dx, dy) in MIDDLES.items()
        if quarters & bit
    ]


def beside(point):
    x, y = point
    outward = (x + 2 * (x % 4 - 2), y + 2 * (y % 4 - 2))
    return [outward, *((x + dx, y + dy) for dx, dy in NEAR)]


def is_connected(quarters):
    left = set(quarters)
    stack = [left.pop()]
    while stack:
        found = left.intersection(beside(stack.pop()))
        left -= found
        stack += found
    return not left


def cut_count(level):
    return len({cell[:2] for piece in level.pieces for cell in piece.cells if cell[2] != 15})


def assert_guarantees(level, grid, blocks, triangles):
    """`grid` is the side of a square, or a board's rows with # for a cell."""
    rows = ["#" * grid] * grid if isinstance(grid, int) else grid
    assert (level.width, level.height, len(level.pieces)) == (len(rows[0]), len(rows), blocks)
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    assert set(level.blocked) == {place for place, mark in marks.items() if mark != "#"}
    pieces = [points(piece.cells) for piece in level.pieces]
    board = points((x, y, 15) for (x, y), mark in marks.items() if mark == "#")
    assert sorted(point for piece in pieces for point in piece) == sorted(board)
    assert all(len(piece) >= 4 and is_connected(piece) for piece in pieces)
    if len(board) // 4 >= 3 * blocks:
        assert all(len({cell[:2] for cell in piece.cells}) > 1 for piece in level.pieces)
    sharers = Counter(cell[:2] for piece in level.pieces for cell in piece.cells)
    assert max(sharers.values()) == (2 if triangles else 1)
    assert all(cell[2].bit_count() != 2 for piece in level.pieces for cell in piece.cells)


def assert_neighbours_differ(level):
    owner = {point: piece for piece in level.pieces for point in points(piece.cells)}
    for point, piece in owner.items():
        for other in (owner.get(near, piece) for near in beside(point)):
            assert other is piece or other.color != piece.color


def shapes(level, moves):
    return tuple(sorted(shape(points(piece.cells), moves) for piece in level.pieces))


def turns(quarters, moves):
    ways = [quarters]
    if moves != "slide":
        for _ in range(3):
            ways.append([(-y, x) for x, y in ways[-1]])
    if moves == "flip":
        ways += [[(-x, y) for x, y in way] for way in ways]
    return ways


def cornered(quarters):
    left, top = (min(axis) // 4 * 4 for axis in zip(*quarters, strict=True))
    return [(x - left, y - top) for x, y in quarters]


def shape(quarters, moves):
    return min(tuple(sorted(cornered(way))) for way in turns(quarters, moves))


def tilings(level):
    """Every tiling, as lists of points: the first bare point is covered in every way."""
    board = sorted(point for piece in level.pieces for point in points(piece.cells))
    bits = {point: 1 << number for number, point in enumerate(board)}
    left = Counter(shapes(level, level.moves))
    starting_at = {bit: [] for bit in bits.values()}
    for kind in left:
        for way in {tuple(sorted(cornered(way))) for way in turns(kind, level.moves)}:
            for dx, dy in itertools.product(range(level.width), range(level.height)):
                laid = [(x + 4 * dx, y + 4 * dy) for x, y in way]
                if all(point in bits for point in laid):
                    starting_at[bits[laid[0]]].append((kind, sum(map(bits.get, laid)), laid))

    def cover(bare, chosen):
        if not bare:
            yield chosen
        for kind, mask, laid in starting_at.get(bare & -bare, ()):
            if mask & bare == mask and left[kind]:
                left[kind] -= 1
                yield from cover(bare ^ mask, [*chosen, laid])
                left[kind] += 1

    return cover(sum(bits.values()), [])


def is_unique(level):
    """Whether every tiling is a turn of the first, by a turn that the moves allow."""
    family = None
    for tiling in tilings(level):
        numbers = [number for number, piece in enumerate(tiling) for _ in piece]
        images = []
        for way in turns([point for piece in tiling for point in piece], level.moves):
            pieces = [set() for _ in tiling]
            for number, point in zip(numbers, cornered(way), strict=True):
                pieces[number].add(point)
            images.append(set(map(frozenset, pieces)))
        family = family or images
        if images[0] not in family:
            return False
    return family is not None
