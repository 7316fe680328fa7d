"""Plain Python's puzzles, written as a `.jsonl` pack: the baseline for `puzzle generate`."""

import sys
from pathlib import Path

from benchmarks.puzzles_plain import generate_many

GRID, BLOCKS = 6, 8
COLORS = [f"#{shade * 0x1F3D5B:06x}" for shade in range(BLOCKS)]


def write_pack(path, count):
    stride = GRID + 2
    cell_texts = [
        [
            f'{{"x":{cell % stride - 1},"y":{cell // stride - 1},"quarters":{quarters}}}'
            for quarters in range(16)
        ]
        for cell in range(stride**2)
    ]
    opening = f'{{"width":{GRID},"height":{GRID},"blocked":[],"moves":"slide","pieces":['
    with Path(path).open("w") as file:
        file.write('{"format":"levelsmith-puzzles","version":1}\n')
        for pieces in generate_many(GRID, BLOCKS, True, 7, count):
            texts = []
            for color, piece in zip(COLORS, pieces, strict=True):
                cells = ",".join([cell_texts[cell][quarters] for cell, quarters in piece.items()])
                texts.append(f'{{"color":"{color}","cells":[{cells}]}}')
            file.write(f"{opening}{','.join(texts)}]}}\n")


if __name__ == "__main__":
    write_pack(sys.argv[1], int(sys.argv[2]))
