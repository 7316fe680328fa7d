"""The block puzzles of a flow's seals."""

import dataclasses
import functools

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.randomness import decision_key
from levelsmith.dungeon.flows.definition import Flow, Holding
from levelsmith.dungeon.flows.progress import progress
from levelsmith.quest.puzzles import seal_puzzle

# These take about a second, and no player would finish a puzzle that needs more.
_STEPS_TO_SOLVE = 3_000_000


def with_puzzles(flow: Flow, key: int) -> Flow:
    """The flow with a code for each puzzle that has none."""
    lacking = [n for n, room in enumerate(flow.rooms) if any(map(_lacks_code, room.holds))]
    if not lacking:
        return flow
    rooms, shares = list(flow.rooms), progress(flow)
    for number in lacking:
        holds = tuple(
            _with_code(holding, shares[number], decision_key(key, "puzzle", number, place))
            for place, holding in enumerate(rooms[number].holds)
        )
        rooms[number] = dataclasses.replace(rooms[number], holds=holds)
    return dataclasses.replace(flow, rooms=tuple(rooms))


@functools.lru_cache(1024)
def checked_code(text: str) -> str:
    """The code of a puzzle that can be solved, spelled the usual way."""
    # Most dungeons have no seal, and need not wait for this.
    from levelsmith import puzzle

    level = puzzle.from_code(text)
    answer = puzzle.solve(level, budget=_STEPS_TO_SOLVE)
    if answer.status == "unsolvable":
        raise InputError(f"the puzzle {quoted(text)} has no solution: {answer.reason}")
    if answer.status == "unknown":
        raise InputError(f"the puzzle {quoted(text)} is too hard to solve; choose a smaller one")
    return puzzle.to_code(level)


def _lacks_code(holding: Holding) -> bool:
    return holding.source == "puzzle" and not holding.code


def _with_code(holding: Holding, share: float, seed: int) -> Holding:
    if not _lacks_code(holding):
        return holding
    return dataclasses.replace(holding, code=seal_puzzle(share, seed))
