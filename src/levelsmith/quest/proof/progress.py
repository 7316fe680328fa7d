"""Sets of a player's progress: which deeds are done, and so which items are held.

Sixteen doors can be opened in 65,536 combinations, and forty pickups walked past in a million
million. So a set is never listed. It is a binary decision diagram with a variable for each deed,
in which `&`, `|` and `~` are intersection, union and complement.
"""

import bisect
import collections
import functools
import itertools
import operator
from collections.abc import Mapping, Sequence

from oxidd.bdd import BDDFunction, BDDManager

from levelsmith.quest.proof.deeds import Deed
from levelsmith.quest.proof.zone_map import Passage
from levelsmith.voxel.promises import Gate, Pickup

ProgressSet = BDDFunction

# The work of one proof, in nodes of diagrams visited. It takes some seconds to spend.
BUDGET = 100_000_000

_MOST_NODES = 2**23
_SMALLEST_CACHE_BITS, _LARGEST_CACHE_BITS = 8, 18
# A node that Python makes costs about as much time as this many that the library visits.
_COST_OF_A_NODE_MADE_HERE = 50


class OutOfBudgetError(MemoryError):
    """The plays are too many to search. The library of diagrams raises a `MemoryError` too."""


class Progress:
    """The sets that can be formed of one level's deeds."""

    def __init__(self, deeds: Sequence[Deed], budget: int) -> None:
        self.deeds = deeds
        self._budget = budget
        cache_bits = min(_SMALLEST_CACHE_BITS + len(deeds) // 3, _LARGEST_CACHE_BITS)
        manager = BDDManager(_MOST_NODES, 2**cache_bits, 1)
        manager.add_vars(len(deeds))
        self.everything, self.nothing = manager.true(), manager.false()
        self._done = {deed.id: manager.var(number) for number, deed in enumerate(deeds)}
        self._changes: dict[str, dict[str, int]] = collections.defaultdict(dict)
        """For each item, by how much each deed changes the count that is held."""
        for deed in deeds:
            if isinstance(deed, Pickup):
                self._changes[deed.item][deed.id] = deed.count
            elif deed.consumes:
                self._changes[deed.needs][deed.id] = -deed.count
        self._holding: dict[tuple[str, int], ProgressSet] = {}

    def spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise OutOfBudgetError

    def remembers(self, deed: Deed) -> bool:
        return deed.id in self._done

    def exactly(self, done: Sequence[Deed]) -> ProgressSet:
        """The one progress in which these deeds are done, and no others."""
        ids = {deed.id for deed in done}
        facts = (each if name in ids else ~each for name, each in reversed(self._done.items()))
        return functools.reduce(operator.and_, facts, self.everything)

    def holding(self, item: str, count: int) -> ProgressSet:
        if (item, count) not in self._holding:
            self._holding[item, count] = self._adding_up_to(count, self._changes[item])
        return self._holding[item, count]

    def with_open(self, gate: Gate) -> ProgressSet:
        return self._done[gate.id] if self.remembers(gate) else self.holding(gate.needs, gate.count)

    def passing(self, passage: Passage) -> ProgressSet:
        return functools.reduce(operator.and_, map(self.with_open, passage.gates), self.everything)

    def able_to(self, deed: Deed) -> ProgressSet:
        """Where the deed is not yet done, and the player has what it takes."""
        undone = ~self._done[deed.id]
        if isinstance(deed, Pickup) or deed.is_secret:
            return undone
        return undone & self.holding(deed.needs, deed.count)

    def after(self, deed: Deed, before: ProgressSet) -> ProgressSet:
        """What doing the deed makes of a set."""
        done = self._done[deed.id]
        return (before & self.able_to(deed)).exists(done) & done

    def before(self, deed: Deed, after: ProgressSet) -> ProgressSet:
        """From where doing the deed leads into a set."""
        done = self._done[deed.id]
        return (after & done).exists(done) & self.able_to(deed)

    def fewest_deeds(self, among: ProgressSet) -> list[Deed]:
        """The deeds of a member of the set that has no more than any other."""

        def with_at_most(count: int) -> ProgressSet:
            return among & self._adding_up_to(-count, dict.fromkeys(self._done, -1))

        least = bisect.bisect(
            range(len(self.deeds)), False, key=lambda count: with_at_most(count).satisfiable()
        )
        return list(itertools.compress(self.deeds, with_at_most(least).pick_cube() or ()))

    def _adding_up_to(self, least: int, amounts: Mapping[str, int]) -> ProgressSet:
        """Where the amounts of the deeds that are done add up to `least` or more."""
        gain = sum(amount for amount in amounts.values() if amount > 0)
        loss = sum(amount for amount in amounts.values() if amount < 0)
        # Going down the deeds, note what may still be missing at each, where that is undecided.
        undecided = []
        missing = {least}
        for amount in amounts.values():
            missing = {each for each in missing if loss < each <= gain}
            self.spend(len(missing) * _COST_OF_A_NODE_MADE_HERE)
            undecided.append(missing)
            missing = missing | {each - amount for each in missing}
            gain, loss = gain - max(amount, 0), loss - min(amount, 0)
        # Coming back up, build the set for each such amount from those of the deed below.
        below: dict[int, ProgressSet] = {}

        def making_up(amount: int) -> ProgressSet:
            if amount in below:
                return below[amount]
            return self.everything if amount <= 0 else self.nothing

        for (name, amount), missing in reversed([*zip(amounts.items(), undecided, strict=True)]):
            done = self._done[name]
            below = {each: done.ite(making_up(each - amount), making_up(each)) for each in missing}
        return making_up(least)
