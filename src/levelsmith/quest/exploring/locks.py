"""What the explorer holds, and the gates that it has opened with that."""

import collections

from levelsmith.quest.proof.survey import Survey
from levelsmith.voxel.promises import Gate


class Locks:
    """Gates go by their numbers in the quest. A secret stays shut for ever."""

    def __init__(self, survey: Survey) -> None:
        self._gates, self._open_ends = survey.quest.gates, survey.moves.ends
        self.moves = survey.moves.with_shut(range(len(self._gates)))
        """The moves that can be made by now. Opening a gate changes them in place."""
        self.opened: list[Gate] = []
        self._held: collections.Counter[str] = collections.Counter()
        self._shut = set(range(len(self._gates)))
        self._needing: dict[str, list[int]] = collections.defaultdict(list)
        self._beside: dict[int, list[int]] = collections.defaultdict(list)
        self._gates_at: dict[int, list[int]] = collections.defaultdict(list)
        self._moves_through: dict[int, list[int]] = collections.defaultdict(list)
        self._shut_on_move: collections.Counter[int] = collections.Counter()
        for start, move, gate in survey.moves.through_gates.tolist():
            self._beside[gate].append(start)
            self._gates_at[start].append(gate)
            self._moves_through[gate].append(move)
            self._shut_on_move[move] += 1
        for number, each in enumerate(self._gates):
            self._needing[each.needs].append(number)

    def give(self, item: str, count: int) -> None:
        self._held[item] += count

    def cells_beside(self, item: str) -> list[int]:
        """The cells beside every gate that needs an item."""
        return [cell for gate in self._needing[item] for cell in self._beside[gate]]

    def openable_from(self, cell: int) -> int | None:
        """A shut gate beside the cell for which the explorer holds enough."""
        for number in self._gates_at.get(cell, ()):
            gate = self._gates[number]
            if self._held[gate.needs] >= gate.count and number in self._shut:
                return number
        return None

    def open(self, number: int) -> None:
        gate = self._gates[number]
        self.opened.append(gate)
        self._shut.remove(number)
        self._held[gate.needs] -= gate.count * gate.consumes
        for move in self._moves_through[number]:
            self._shut_on_move[move] -= 1
            if not self._shut_on_move[move]:
                self.moves.ends[move] = self._open_ends[move]
