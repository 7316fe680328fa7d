"""A player's home: the zones that they can roam without choosing anything that could be regretted.

Within it, the search takes for granted every deed that is a matter of routine. So a hundred keys
that can be fetched at any time make one state, where their combinations would make 2**100.
"""

from typing import NamedTuple

import numpy as np

from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.quest.proof.search.budget import FEW_STEPS
from levelsmith.quest.proof.search.deeds import Flags, Numbers, Tables

NOWHERE = -1


class Routine(NamedTuple):
    """What a player is taken to do whenever they can."""

    deeds: Flags
    plenty: Numbers
    """For each deed, how many of its item must have been gathered first."""
    passages: Flags
    """Those after which there is always a way back."""


class Home(NamedTuple):
    """The working memory of `settle`. The lists are filled as far as it says."""

    done: Flags
    gathered: Numbers
    held: Numbers
    holds_zone: Flags
    zones: Numbers
    open_exits: Numbers
    shut_exits: Numbers


def empty_home(tables: Tables) -> Home:
    deeds, zones, passages = len(tables.items), len(tables.exits_at), len(tables.ends)
    items = int(tables.items.max(initial=0)) + 1
    return Home(
        done=np.zeros(deeds, bool),
        gathered=np.zeros(items, np.int64),
        held=np.zeros(items, np.int64),
        holds_zone=np.zeros(zones, bool),
        zones=np.zeros(zones, np.int64),
        open_exits=np.zeros(passages, np.int64),
        shut_exits=np.zeros(passages, np.int64),
    )


@jitable
def settle(
    tables: Tables, routine: Routine, home: Home, entry: int, until: int
) -> tuple[int, int, int]:
    """Spread out from a zone, adding to `home.done`, until another zone or the end is reached.

    Returns the counts of zones, of their open exits, and of their shut exits.
    """
    for item in range(len(home.held)):
        home.gathered[item] = home.held[item] = 0
    for deed in range(len(home.done)):
        if home.done[deed]:
            _do(tables, home, deed)
    home.zones[0], home.holds_zone[entry] = entry, True
    found, visited, opened, shut = 1, 0, 0, 0
    while visited < found and not (until != NOWHERE and home.holds_zone[until]):
        for index in range(visited, found):
            zone = home.zones[index]
            for slot in range(tables.pickups_at[zone], tables.pickups_at[zone + 1]):
                _do_if_routine(tables, routine, home, tables.pickups[slot])
            for passage in range(tables.exits_at[zone], tables.exits_at[zone + 1]):
                home.shut_exits[shut] = passage
                shut += 1
        visited, to_try, shut = found, shut, 0
        for index in range(to_try):
            passage = home.shut_exits[index]
            if not _gives_way(tables, routine, home, passage):
                home.shut_exits[shut] = passage
                shut += 1
                continue
            home.open_exits[opened] = passage
            opened += 1
            end = tables.ends[passage]
            if routine.passages[passage] and not home.holds_zone[end]:
                home.zones[found], home.holds_zone[end] = end, True
                found += 1
    for index in range(found):
        home.holds_zone[home.zones[index]] = False
    return found, opened, shut


@inlined
def can_pay(tables: Tables, home: Home, deed: int) -> bool:
    return bool(home.held[tables.items[deed]] >= tables.prices[deed] or tables.changes[deed] > 0)


@jitable
def lists_zone(home: Home, found: int, zone: int) -> bool:
    for index in range(found):  # noqa: SIM110
        if home.zones[index] == zone:
            return True
    return False


@interpreted_at_first(lambda tables, *_: tables.size, FEW_STEPS)
@lean_kernel
def settled(tables: Tables, routine: Routine, home: Home, entry: int) -> tuple[int, int, int]:
    """`settle` to the end, for Python to call."""
    return settle(tables, routine, home, entry, NOWHERE)


@inlined
def _gives_way(tables: Tables, routine: Routine, home: Home, passage: int) -> bool:
    is_open = True
    for slot in range(tables.gates_at[passage], tables.gates_at[passage + 1]):
        _do_if_routine(tables, routine, home, tables.gates[slot])
        is_open &= home.done[tables.gates[slot]]
    return is_open


@inlined
def _do_if_routine(tables: Tables, routine: Routine, home: Home, deed: int) -> None:
    if home.done[deed] or not routine.deeds[deed]:
        return
    if home.gathered[tables.items[deed]] >= routine.plenty[deed] and can_pay(tables, home, deed):
        _do(tables, home, deed)


@inlined
def _do(tables: Tables, home: Home, deed: int) -> None:
    home.done[deed] = True
    home.held[tables.items[deed]] += tables.changes[deed]
    home.gathered[tables.items[deed]] += max(tables.changes[deed], 0)
