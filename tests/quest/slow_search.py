"""The first three rules by brute force: a search over every (cell, pickups taken, gates opened).

It shares no code with the proof. It walks the voxels as they are, with shut gates solid.
"""

import collections
import functools
import itertools
from typing import NamedTuple

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Answer(NamedTuple):
    can_be_won: bool
    can_be_lost: bool
    unreached: set
    """The ids of pickups."""


class SlowSearch:
    def __init__(self, region, quest):
        self.quest = quest
        self.size = region.box.hi
        self.kinds, self.tall = {}, set()
        for cell in itertools.product(*map(range, self.size)):
            material = region.material(cell)
            self.kinds[cell] = "air" if material.crumbles else material.kind
            if material.tall:
                self.tall.add(cell)
        self.gate_at = {
            cell: gate.id
            for gate in quest.gates
            for cell in itertools.product(*map(range, gate.lo, gate.hi))
            if self.kinds[cell] == "solid"
        }
        self.moves = functools.cache(self._moves)

    def kind(self, cell, opened):
        if self.gate_at.get(cell) in opened:
            return "air"
        return self.kinds.get(cell, "air" if cell[1] >= self.size[1] else "lava")

    def is_clear(self, x, y, z, height, opened):
        kinds = {self.kind((x, y + up, z), opened) for up in range(height)}
        return (x, y, z) in self.kinds and not kinds & {"solid", "lava"}

    def carries(self, cell, opened):
        return self.kind(cell, opened) in ("water", "ladder")

    def landing(self, x, y, z, opened):
        top = y
        while True:
            if self.carries((x, y, z), opened):
                return x, y, z
            below = self.kind((x, y - 1, z), opened)
            if below == "lava" or (below == "solid" and (x, y - 1, z) in self.tall):
                return None
            if below == "solid":
                safe = self.quest.body.fall is None or top - y <= self.quest.body.fall
                return (x, y, z) if safe else None
            y -= 1

    def _moves(self, cell, opened):
        """Each cell that one can move to, with the gates whose cells the body passes on the way."""
        (x, y, z), body = cell, self.quest.body
        entries = []
        for dx, dz in SIDES:
            for rise in range(body.step + 1):
                has_headroom = self.is_clear(x, y, z, body.height + rise, opened)
                if has_headroom and self.is_clear(x + dx, y + rise, z + dz, body.height, opened):
                    entries.append((x + dx, y + rise, z + dz))
                    break
        if self.carries(cell, opened):
            upright = ((x, y - 1, z), (x, y + 1, z))
            entries += [each for each in upright if self.is_clear(*each, body.height, opened)]
        moves = []
        for entry in entries:
            if (end := self.landing(*entry, opened)) not in (None, cell):
                passed = [(entry[0], entry[1] + up, entry[2]) for up in range(body.height)]
                passed += [(x, up, z) for up in range(y, entry[1] + body.height)]
                moves.append((end, {self.gate_at.get(each) for each in passed}))
        return moves

    def held(self, item, taken, opened):
        gained = sum(p.count for p in self.quest.pickups if p.id in taken and p.item == item)
        paid = [g for g in self.quest.gates if g.id in opened and g.consumes and g.needs == item]
        return gained - sum(gate.count for gate in paid)

    def successors(self, state):
        """Each next state, and whether it takes finding a secret."""
        cell, taken, opened = state
        for end, _ in self.moves(cell, opened):
            yield (end, taken, opened), False
        for pickup in self.quest.pickups:
            if pickup.position == cell and pickup.id not in taken:
                yield (cell, taken | {pickup.id}, opened), False
        every_gate = frozenset(gate.id for gate in self.quest.gates)
        beside = set().union(*(gates for _, gates in self.moves(cell, every_gate)))
        for gate in self.quest.gates:
            can_pay = not gate.needs or self.held(gate.needs, taken, opened) >= gate.count
            if gate.id in beside - opened and can_pay:
                yield (cell, taken, opened | {gate.id}), not gate.needs

    def start(self):
        start, nothing = self.quest.start, frozenset()
        fits = self.is_clear(*start, self.quest.body.height, nothing)
        cell = self.landing(*start, nothing) if fits else None
        return cell and (cell, nothing, nothing)

    @functools.cached_property
    def _explored(self):
        """Every state that a play reaches, and those from which the goal needs no more secrets."""
        reached = [self.start()] if self.start() else []
        seen, leads_to = set(reached), collections.defaultdict(list)
        for state in reached:
            for successor, is_secret in self.successors(state):
                if not is_secret:
                    leads_to[successor].append(state)
                if successor not in seen:
                    seen.add(successor)
                    reached.append(successor)
        queue = [state for state in reached if state[0] == self.quest.goal]
        winning = set(queue)
        for state in queue:
            fresh = set(leads_to[state]) - winning
            winning |= fresh
            queue += fresh
        return seen, winning

    def answer(self):
        reached, winning = self._explored
        cells = {cell for cell, _, _ in reached}
        unreached = {each.id for each in self.quest.pickups if each.position not in cells}
        can_be_won = self.start() in winning
        return Answer(can_be_won, can_be_won and reached != winning, unreached)

    def is_lost(self, state):
        reached, winning = self._explored
        return state in reached and state not in winning

    def replayed(self, play):
        """The state after a play, each step of which must be possible."""
        state = self.start()
        for step in play:
            cell, taken, opened = state
            around = [cell]
            for here in around:
                around += {end for end, _ in self.moves(here, opened)} - set(around)
            assert step.cell in around, f"cannot walk to {step}"
            state = {
                "take": (step.cell, taken | {step.id}, opened),
                "open": (step.cell, taken, opened | {step.id}),
            }.get(step.action, (step.landing, taken, opened))
            assert state in dict(self.successors((step.cell, taken, opened))), f"cannot {step}"
        return state
