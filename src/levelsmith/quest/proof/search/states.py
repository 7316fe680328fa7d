"""The kernels that list every state of play, and mark those from which one can still win.

A state is a row of integers: the zone of the last drop's landing, and then a bit for each deed that
was done before that drop or chosen since. The routine deeds since follow from those, so the search
finds out that it knows a state without working out its home.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.core.randomness import mix
from levelsmith.quest.proof.search.budget import FEW_STEPS
from levelsmith.quest.proof.search.deeds import Flags, Numbers, Tables
from levelsmith.quest.proof.search.home import NOWHERE, Home, Routine, can_pay, lists_zone, settle

Rows = NDArray[np.int32]

NONE = -1
FINISHED, FULL, OUT_OF_BUDGET = range(3)
# The columns of a move. Its act is a deed's number, or a drop's number after those of the deeds.
SOURCE, TARGET, ACT = range(3)
_STATES, _MOVES, _STEPS = range(3)

_BITS = 63
_MOVES_PER_STATE = 10
# A look into the table of states misses the processor's cache, which takes as long as many steps.
_STEPS_PER_MOVE = 16


class States(NamedTuple):
    rows: Numbers
    """A row whose zone is negative is no state, but a home with all that is done there."""
    slots: Rows
    """A hash table of the rows."""
    came_by: Rows
    """For each state, the first move into it. For a home, the first state that has it."""
    wins: Flags
    moves: Rows
    first_with_open: Rows
    """For each passage, the first state in which it can be taken."""
    counts: Numbers
    """Of states, of moves, and of the steps of work."""


def empty_states(tables: Tables, capacity: int) -> States:
    """`capacity` is a power of two."""
    return States(
        rows=np.empty((capacity + 1, 2 + len(tables.items) // _BITS), np.int64),
        slots=np.full(2 * capacity, NONE, np.int32),
        came_by=np.full(capacity, NONE, np.int32),
        wins=np.zeros(capacity, bool),
        moves=np.empty((_MOVES_PER_STATE * capacity, 3), np.int32),
        first_with_open=np.full(len(tables.ends), NONE, np.int32),
        counts=np.zeros(3, np.int64),
    )


@interpreted_at_first(lambda tables, states, *_: tables.size * len(states.wins), FEW_STEPS)
@lean_kernel
def explore(
    tables: Tables, states: States, routine: Routine, choices: Flags, follows: Numbers,
    home: Home, start: int, goal: int, budget: int,
) -> int:  # fmt: skip
    """List the states, those with the fewest choices first. `wins` marks those with the goal.

    Of equal pickups in one zone each `follows` another, since it cannot matter which are taken.
    """
    most_moves = len(tables.gates) + len(tables.pickups) + len(tables.ends) + 1
    has_drops = False
    for is_routine in routine.passages:
        has_drops |= not is_routine
    _draft(states, start, home.done)
    _enter(states)
    state = 0
    while state < states.counts[_STATES]:
        room = min(
            len(states.wins) - states.counts[_STATES], len(states.moves) - states.counts[_MOVES]
        )
        if room < most_moves or states.counts[_STEPS] > budget:
            return OUT_OF_BUDGET if states.counts[_STEPS] > budget else FULL
        if states.rows[state, 0] >= 0:
            found, opened, shut = settle_state(tables, routine, home, states, state)
            states.counts[_STEPS] += len(home.done) + opened + shut
            states.wins[state] = lists_zone(home, found, goal)
            if not (has_drops and _is_known_home(states, state, home, found)):
                _take_exits(tables, routine, home, states, state, opened)
                _open_gates(tables, choices, home, states, state, shut)
                _take_pickups(tables, follows, home, states, state, found)
        state += 1
    return FINISHED


@jitable
def settle_state(
    tables: Tables, routine: Routine, home: Home, states: States, state: int
) -> tuple[int, int, int]:
    for deed in range(len(home.done)):
        home.done[deed] = states.rows[state, 1 + deed // _BITS] >> deed % _BITS & 1
    return settle(tables, routine, home, states.rows[state, 0], NOWHERE)


@interpreted_at_first(lambda tables, *_: tables.size, FEW_STEPS)
@lean_kernel
def settled_state(
    tables: Tables, routine: Routine, home: Home, states: States, state: int
) -> tuple[int, int, int]:
    """`settle_state`, for Python to call."""
    return settle_state(tables, routine, home, states, state)


@interpreted_at_first(lambda moves, *_: len(moves), FEW_STEPS)
@lean_kernel
def spread_wins(moves: Rows, is_secret: Flags, wins: Flags) -> None:
    """A state wins if a move that finds no secret leads from it to one that does."""
    has_changed = True
    while has_changed:
        has_changed = False
        for move in range(len(moves) - 1, -1, -1):
            source, act = moves[move, SOURCE], moves[move, ACT]
            finds_a_secret = 0 <= act < len(is_secret) and is_secret[act]
            if wins[moves[move, TARGET]] and not wins[source] and not finds_a_secret:
                wins[source] = has_changed = True


@jitable
def _is_known_home(states: States, state: int, home: Home, found: int) -> bool:
    """Drops can lead to one home in many ways. All but the first only point to the first."""
    lowest = home.zones[0]
    for index in range(found):
        lowest = min(lowest, home.zones[index])
    _draft(states, -1 - lowest, home.done)
    row = _enter(states)
    if states.came_by[row] == NONE:
        states.came_by[row] = state
        return False
    _record(states, state, states.came_by[row], NONE)
    return True


@jitable
def _take_exits(
    tables: Tables, routine: Routine, home: Home, states: States, state: int, opened: int
) -> None:
    for index in range(opened):
        passage = home.open_exits[index]
        if states.first_with_open[passage] == NONE:
            states.first_with_open[passage] = state
        if not routine.passages[passage]:
            _draft(states, tables.ends[passage], home.done)
            _move(states, state, len(home.done) + passage)


@jitable
def _open_gates(
    tables: Tables, choices: Flags, home: Home, states: States, state: int, shut: int
) -> None:
    for index in range(shut):
        passage = home.shut_exits[index]
        for slot in range(tables.gates_at[passage], tables.gates_at[passage + 1]):
            gate = tables.gates[slot]
            if choices[gate] and not home.done[gate] and can_pay(tables, home, gate):
                _choose(states, state, gate)


@jitable
def _take_pickups(
    tables: Tables, follows: Numbers, home: Home, states: States, state: int, found: int
) -> None:
    for index in range(found):
        zone = home.zones[index]
        for slot in range(tables.pickups_at[zone], tables.pickups_at[zone + 1]):
            pickup = tables.pickups[slot]
            if not home.done[pickup] and (follows[pickup] == NONE or home.done[follows[pickup]]):
                _choose(states, state, pickup)


@inlined
def _choose(states: States, state: int, deed: int) -> None:
    draft = states.counts[_STATES]
    for column in range(states.rows.shape[1]):
        states.rows[draft, column] = states.rows[state, column]
    states.rows[draft, 1 + deed // _BITS] |= 1 << deed % _BITS
    _move(states, state, deed)


@jitable
def _draft(states: States, zone: int, done: Flags) -> None:
    """Write a row just past the last, which `_enter` keeps if it is new."""
    draft = states.counts[_STATES]
    states.rows[draft, 0] = zone
    for column in range(1, states.rows.shape[1]):
        states.rows[draft, column] = 0
    for deed in range(len(done)):
        if done[deed]:
            states.rows[draft, 1 + deed // _BITS] |= 1 << deed % _BITS


@inlined
def _enter(states: States) -> int:
    """The number of the row that equals the draft."""
    rows, draft = states.rows, int(states.counts[_STATES])
    key = 0
    for column in range(rows.shape[1]):
        key = mix(key, rows[draft, column])
    while True:
        slot = key & (len(states.slots) - 1)
        known = int(states.slots[slot])
        if known == NONE:
            states.slots[slot] = draft
            states.counts[_STATES] += 1
            return draft
        is_same = True
        for column in range(rows.shape[1]):
            is_same &= rows[known, column] == rows[draft, column]
        if is_same:
            return known
        key = slot + 1


@inlined
def _move(states: States, source: int, act: int) -> None:
    known = states.counts[_STATES]
    target = _enter(states)
    if target == known:
        states.came_by[target] = states.counts[_MOVES]
    _record(states, source, target, act)


@inlined
def _record(states: States, source: int, target: int, act: int) -> None:
    move = states.counts[_MOVES]
    states.moves[move, SOURCE], states.moves[move, TARGET] = source, target
    states.moves[move, ACT] = act
    states.counts[_MOVES] += 1
    states.counts[_STEPS] += _STEPS_PER_MOVE + states.rows.shape[1]
