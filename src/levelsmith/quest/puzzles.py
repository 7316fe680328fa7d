"""The block puzzles of seals. Each has one solution, and later ones are harder."""

# The grid, the count of pieces and whether there are triangles, from the start to the goal.
_GRADES = ((4, 4, False), (5, 5, False), (5, 6, True), (6, 7, True), (6, 8, True))


def seal_puzzle(progress: float, seed: int) -> str:
    """The code of a puzzle for a seal that lies so far along its quest, from 0 to 1."""
    # Most dungeons have no seal, and need not wait for this.
    from levelsmith import puzzle

    grade = _GRADES[min(int(progress * len(_GRADES)), len(_GRADES) - 1)]
    return puzzle.to_code(puzzle.generate(*grade, unique=True, seed=seed))
