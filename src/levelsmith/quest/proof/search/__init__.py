"""The search over zones and inventories: what plays lead to, and from where one can still win."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from levelsmith.quest.proof.search import states as kernels
from levelsmith.quest.proof.search.budget import Budget, OutOfBudgetError
from levelsmith.quest.proof.search.choices import Choices
from levelsmith.quest.proof.search.deeds import Deed, Deeds, Flags, Numbers, item_of
from levelsmith.quest.proof.search.home import NOWHERE, empty_home
from levelsmith.quest.proof.search.states import ACT, NONE, SOURCE, TARGET, States
from levelsmith.quest.proof.zone_map import Passage

Act = Deed | Passage

_FIRST_CAPACITY, _GROWTH = 2**8, 8
# What it costs Python to look at one state.
_STEPS_PER_LOOK = 2_000


class Situation(NamedTuple):
    """One state of play, with its routine deeds done."""

    zones: list[int]
    """Its home."""
    open_exits: list[int]
    """As numbers among the passages of the deeds."""
    done: Flags


class Search:
    """All the plays of one body on one map. States are numbered, and the start is 0."""

    def __init__(
        self, deeds: Deeds, choices: Choices, budget: Budget, finds_secrets: bool = True
    ) -> None:
        self.deeds, self.choices, self.zones, self.budget = deeds, choices, deeds.zones, budget
        self.routine = choices.routine(choices.idle_secrets)
        self._home = empty_home(deeds.tables)
        barred = 0 if finds_secrets else choices.secrets
        may_choose, is_secret = deeds.flags_of([~barred, choices.secrets])
        self._states = self._explore(may_choose)
        self.count, moves, _ = self._states.counts.tolist()
        self._moves = self._states.moves[:moves]
        self._wins = self._states.wins[: self.count]
        kernels.spread_wins(self._moves, is_secret, self._wins)

    @functools.cached_property
    def first_passing(self) -> dict[Passage, int]:
        """For each passage that some play takes, the state with the fewest choices that can."""
        firsts = zip(self.deeds.passages, self._states.first_with_open.tolist(), strict=True)
        return {passage: state for passage, state in firsts if state != NONE}

    @functools.cached_property
    def reached(self) -> set[int]:
        return {self.zones.start, *(passage.end for passage in self.first_passing)}

    @functools.cached_property
    def without_secrets(self) -> "Search":
        """The plays that find no secret which matters."""
        if self.choices.secrets == self.choices.idle_secrets:
            return self
        return Search(self.deeds, self.choices, self.budget, finds_secrets=False)

    def winning_zones(self) -> set[int]:
        """Those where some player can be who can still win."""
        zones: set[int] = set()
        for state in np.flatnonzero(self._wins).tolist():
            if len(zones) == len(self.reached):
                break
            zones.update(self.situation(state).zones)
        return zones

    def losing_acts(self) -> Iterator[tuple[int, Act]]:
        """Each act that can lose a game that was still to be won, with the first such state."""
        moves = self._moves
        if (self._wins | (self._states.rows[: self.count, 0] < 0)).all():
            return
        fatal = moves[self._wins[moves[:, SOURCE]] & ~self._wins[moves[:, TARGET]]]
        for source, _, act in fatal[np.sort(np.unique(fatal[:, ACT], return_index=True)[1])]:
            yield int(source), self._act(act)

    def states_passing(self, passage: Passage) -> Iterator[int]:
        number = self.deeds.passages.index(passage)
        for state in np.flatnonzero(self._states.rows[: self.count, 0] >= 0).tolist():
            self.budget.spend(_STEPS_PER_LOOK)
            if number in self.situation(state).open_exits:
                yield state

    def situation(self, state: int) -> Situation:
        home = self._home
        found, opened, _ = kernels.settled_state(
            self.deeds.tables, self.routine, home, self._states, state
        )
        return Situation(
            home.zones[:found].tolist(), home.open_exits[:opened].tolist(), home.done.copy()
        )

    def history(self, state: int) -> list[tuple[int, Act]]:
        """The fewest choices that lead to a state, each with the state in which it is made."""
        acts = []
        while state:
            state, _, act = self._moves[self._states.came_by[state]].tolist()
            acts.append((state, self._act(act)))
        return acts[::-1]

    def _act(self, number: int) -> Act:
        deeds = self.deeds
        return (
            deeds.all[number]
            if number < len(deeds.all)
            else deeds.passages[number - len(deeds.all)]
        )

    def _explore(self, may_choose: Flags) -> States:
        """When room runs out it starts again with more, which costs little beside the last try."""
        tables, zones, capacity = self.deeds.tables, self.zones, _FIRST_CAPACITY
        goal, follows = NOWHERE if zones.goal is None else zones.goal, self._equal_pickups()
        while True:
            states = kernels.empty_states(tables, capacity)
            self._home.done[:] = False
            outcome = kernels.explore(
                tables, states, self.routine, may_choose, follows,
                self._home, zones.start, goal, self.budget.left,
            )  # fmt: skip
            if outcome == kernels.OUT_OF_BUDGET:
                self.budget.left = 0
                raise OutOfBudgetError
            if outcome == kernels.FINISHED:
                self.budget.spend(int(states.counts[-1]))
                return states
            capacity *= _GROWTH

    def _equal_pickups(self) -> Numbers:
        """For each pickup, the one before it in its zone that gives the same."""
        follows = np.full(len(self.deeds.all), NONE, np.int64)
        for pickups in self.deeds.pickups_in.values():
            latest: dict[tuple[str, int], int] = {}
            for pickup in pickups:
                number, gift = self.deeds.numbers[pickup.id], (item_of(pickup), pickup.count)
                follows[number], latest[gift] = latest.get(gift, NONE), number
        return follows
