"""Block puzzles: pieces of squares and triangles that fill a board.

level = puzzle.generate(grid=6, blocks=8, triangles=True, seed=7)
"""

from levelsmith.puzzle.generator import generate, generate_many, generate_stream
from levelsmith.puzzle.level import Cell, Level, Origin, Piece
from levelsmith.puzzle.loading import load
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.replay import Placement, placement_order, remake
from levelsmith.puzzle.settings import GENERATOR_VERSION, Moves, Settings
from levelsmith.puzzle.stream import Stream
from levelsmith.puzzle.verdict import Verdict, check

__all__ = [
    "GENERATOR_VERSION",
    "Cell",
    "Level",
    "Moves",
    "Origin",
    "Pack",
    "Piece",
    "Placement",
    "Settings",
    "Stream",
    "Verdict",
    "check",
    "generate",
    "generate_many",
    "generate_stream",
    "load",
    "placement_order",
    "remake",
]
