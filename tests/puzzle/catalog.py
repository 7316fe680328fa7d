"""Prints the catalog of seeds. After raising the generator version, renew it with

python -m tests.puzzle.catalog > tests/puzzle/catalog.txt
"""

import hashlib

from levelsmith import puzzle

ENTRIES = [
    {"seed": 7, "grid": 6, "blocks": 8, "triangles": True, "count": 20},
    {"seed": 0, "grid": 2, "blocks": 2, "count": 2},
    {"seed": -1, "grid": 4, "blocks": 12, "count": 8},
    {"seed": "dune", "grid": 4, "blocks": 5, "moves": "rotate", "count": 20},
    {"seed": "Ünï 世界", "grid": 3, "blocks": 3, "triangles": True, "moves": "flip", "count": 10},
    {"seed": 9007199254740993, "grid": 6, "blocks": 12, "triangles": True, "cuts": 12, "count": 5},
    {"seed": 1, "grid": 16, "blocks": 40, "triangles": True, "count": 2},
    {"seed": 2, "board": ".##.##/######/.####./..##..", "blocks": 5, "triangles": True, "count": 9},
    {"seed": 3, "grid": 5, "blocks": 8, "triangles": True, "unique": True, "count": 2},
    {"seed": 4, "board": "3x5", "blocks": 4, "moves": "flip", "unique": True, "count": 1},
    {"seed": 5, "grid": 4, "blocks": 5, "moves": "rotate", "difficulty": "medium", "count": 2},
]
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN"


def picture(level):
    """A letter for each cell's piece; a cut cell shows the piece with one quarter second."""
    rows = [["" for _ in range(level.width)] for _ in range(level.height)]
    for letter, piece in zip(LETTERS, level.pieces, strict=False):
        for x, y, quarters in piece.cells:
            rows[y][x] = rows[y][x] + letter if quarters.bit_count() == 1 else letter + rows[y][x]
    return ["  " + "".join((cell or ".").ljust(3) for cell in row).rstrip() for row in rows]


def catalog():
    lines = [f"generator version {puzzle.GENERATOR_VERSION}"]
    for entry in ENTRIES:
        levels = puzzle.generate_many(**entry)
        content = [
            (level.origin.candidate, [(p.color, list(map(tuple, p.cells))) for p in level.pieces])
            for level in levels
        ]
        digest = hashlib.sha256(repr(content).encode()).hexdigest()[:16]
        request = " ".join(f"{key}={value!a}" for key, value in entry.items())
        lines += ["", request, f"digest {digest}", *picture(levels[0])]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(catalog(), end="")
