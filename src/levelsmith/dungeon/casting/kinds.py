"""Giving each room a kind: first as the flow says, then to meet exact counts, then by weight."""

import collections
from collections.abc import Sequence

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.dungeon.casting.rules import Candidate, allows, candidates_for, demands_of, fits
from levelsmith.dungeon.casting.situations import Situation, fractions
from levelsmith.themes import RoomKind, Theme

# The name of each room's kind by the room's number, or "" while it has none.
Casting = list[str]


def choose_kinds(situations: Sequence[Situation], theme: Theme, key: int) -> list[RoomKind]:
    """A kind for each room, by its number."""
    casting = [""] * len(situations)
    for situation in situations:
        if situation.room.kind is not None:
            casting[situation.number] = _known(situation.room.kind, situation, theme)
    _meet_exact_counts(situations, theme, casting)
    counts = dict.fromkeys(theme.kinds, 0) | collections.Counter(casting)
    draws = fractions(key, "kind", len(situations), 1)
    for situation in situations:
        if not casting[situation.number]:
            choices = _choices(situation, theme, casting, counts)
            name = casting[situation.number] = _drawn(choices, *draws[situation.number])
            counts[name] += 1
    return [theme.kinds[name] for name in casting]


def _known(kind: str, situation: Situation, theme: Theme) -> str:
    if kind not in theme.kinds:
        raise InputError(
            f"the room {quoted(situation.room.name)} is of the kind {quoted(kind)}, which the "
            f"theme {theme.name} does not have; {suggestion(kind, theme.kinds)}"
        )
    return kind


def _meet_exact_counts(situations: Sequence[Situation], theme: Theme, casting: Casting) -> None:
    """This is a bipartite matching, so it fails only if no choice of rooms meets every count."""
    counted = {name: kind for name, kind in sorted(theme.kinds.items()) if kind.exactly}
    rooms_for = {name: _rooms_for(kind, situations) for name, kind in counted.items()}
    untried = {name: iter(rooms) for name, rooms in rooms_for.items()}

    def add_one(name: str, asked: set[str]) -> bool:
        """Take a free room, or else one from another kind that can find itself a new one."""
        asked.add(name)
        room = next((room for room in untried[name] if not casting[room]), None)
        if room is None:
            taken = (room for room in rooms_for[name] if casting[room] not in asked)
            room = next((room for room in taken if add_one(casting[room], asked)), None)
        if room is not None:
            casting[room] = name
        return room is not None

    for name, kind in counted.items():
        for found in range(casting.count(name), kind.exactly or 0):
            if not add_one(name, set()):
                raise InputError(
                    f"the theme {theme.name} has kinds.{name}.exactly = {kind.exactly}, but the "
                    f"flow has {found} such rooms. Each must be {demands_of(kind)}. Add rooms, "
                    "or write at_most in place of exactly"
                )


def _rooms_for(kind: RoomKind, situations: Sequence[Situation]) -> list[int]:
    """Those that the flow leaves open to the kind. Rooms that have no other calling come first."""

    def reluctance(situation: Situation) -> tuple[bool, ...]:
        part = situation.part
        return (
            part.is_start and not kind.start,
            part.is_goal and not kind.goal,
            not fits(kind, situation),
            part.purpose not in ("", *kind.purposes),
        )

    open_to_it = (each for each in situations if each.room.kind is None and allows(kind, each))
    return [situation.number for situation in sorted(open_to_it, key=reluctance)]


def _choices(
    situation: Situation, theme: Theme, casting: Casting, counts: dict[str, int]
) -> list[Candidate]:
    """The kinds that suit the room best, less those of its neighbours if that leaves any."""
    depth = situation.depth
    too_large: list[Candidate] = []
    for group in candidates_for(theme, situation.part):
        allowed = [
            each
            for each in group
            if each.shallowest <= depth <= each.deepest and counts[each.name] < each.most
        ]
        too_large = too_large or allowed
        if situation.room.size is not None or any(each.is_hand_made for each in allowed):
            allowed = [each for each in allowed if fits(theme.kinds[each.name], situation)]
        if allowed:
            beside = [casting[number] for number in situation.neighbours]
            return [each for each in allowed if each.name not in beside] or allowed
    if too_large:
        return too_large
    raise InputError(
        f"no kind of the theme {theme.name} is left for the room {quoted(situation.room.name)}, at "
        f"a depth of {depth:.2f}. Give the theme a kind that has a weight and no other rule"
    )


def _drawn(choices: Sequence[Candidate], draw: float) -> str:
    # `sum` rounds differently from one Python version to another, and this must not.
    total = 0.0
    for choice in choices:
        total += choice.weight
    left = draw * total
    for choice in choices:
        left -= choice.weight
        if left < 0:
            break
    return choice.name
