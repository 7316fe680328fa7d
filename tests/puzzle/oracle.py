"""The guarantees, checked by geometry alone and with none of the package's own code.

A quarter is the point in its middle, on a grid of four points to a cell. Two quarters share an
edge exactly when their points are at most two steps apart, counting along x and y.
"""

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
    assert (level.width, level.height, len(level.pieces)) == (grid, grid, blocks)
    pieces = [points(piece.cells) for piece in level.pieces]
    board = points((x, y, 15) for x in range(grid) for y in range(grid))
    assert sorted(point for piece in pieces for point in piece) == sorted(board)
    assert all(len(piece) >= 4 and is_connected(piece) for piece in pieces)
    if grid * grid >= 3 * blocks:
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


def shape(quarters, moves):
    ways = [quarters]
    if moves != "slide":
        for _ in range(3):
            ways.append([(-y, x) for x, y in ways[-1]])
    if moves == "flip":
        ways += [[(-x, y) for x, y in way] for way in ways]
    moved = []
    for way in ways:
        left, top = (min(axis) // 4 * 4 for axis in zip(*way, strict=True))
        moved.append(tuple(sorted((x - left, y - top) for x, y in way)))
    return min(moved)
