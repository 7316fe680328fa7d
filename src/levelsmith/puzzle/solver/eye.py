"""Where a person looks for the next piece to lay, which is what grades are worked out from."""

from levelsmith.core.bits import count_bits
from levelsmith.core.kernels import jitable
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.spares import still_needed, strike_spares_without_room
from levelsmith.puzzle.solver.state import DEAD_END, DEPTH, NO_LIMIT, State
from levelsmith.puzzle.solver.table import Table


@jitable
def options_of(table: Table, state: State, row: int) -> int:
    """How many placements of a row still fit and are untried."""
    fitting, line, options = state.fitting[state.tally[DEPTH]], table.touching[row], 0
    for word in range(len(fitting)):
        options += count_bits(fitting[word] & line[word])
    return options


@jitable
def tightest_by_eye(board: Board, table: Table, state: State) -> int:
    """The row that a person would work on, who weighs only the nooks and the largest piece left.

    A nook is a cell that is partly covered, or that is closed on a side both across and down. A
    spare is never weighed as a piece, since it may belong nowhere.
    """
    if table.has_spares:
        strike_spares_without_room(table, state)
    best, fewest = DEAD_END, NO_LIMIT
    # The rows of the kinds follow those of the cells, with the largest kind first.
    for kind in range(len(table.kinds)):
        if still_needed(table, state, kind) > 0:
            best = len(board.bare) + kind
            fewest = options_of(table, state, best)
            break
    for cell in range(len(board.bare)):
        x, left = cell % board.width, state.left
        above, below = cell - board.width, cell + board.width
        open_across = 0 < x < board.width - 1 and left[cell - 1] != 0 and left[cell + 1] != 0
        open_down = above >= 0 and below < len(board.bare) and left[above] != 0 and left[below] != 0
        if left[cell] and (left[cell] != WHOLE or not (open_across or open_down)):
            options = options_of(table, state, cell)
            if options < fewest:
                best, fewest = cell, options
    return best if fewest else DEAD_END
