"""Rules of room kinds that no flow can meet."""

from collections.abc import Iterator

from levelsmith.themes.definition import Definition
from levelsmith.themes.kinds import RoomKind
from levelsmith.themes.tables import MistakeError

# A dungeon has one room for each of these, at this depth.
_DEPTH_OF_END = {"start": 0, "goal": 1}
_MOST_ROOMS = 2000


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    counts = {name: kind.exactly or 0 for name, kind in definition.kinds.items()}
    if (total := sum(counts.values())) > _MOST_ROOMS:
        cause = f"the kinds ask for {total:,} rooms, and a dungeon has {_MOST_ROOMS:,} at most"
        yield MistakeError(cause, "kinds", max(counts, key=counts.__getitem__), "exactly")
    taken_by: dict[str, str] = {}
    for name, kind in definition.kinds.items():
        ends = _ends_for(kind)
        if not ends or kind.at_most == 0:
            continue
        where, rooms = ("kinds", name), " and the ".join(ends)
        in_reach = [end for end in ends if kind.depth[0] <= _DEPTH_OF_END[end] <= kind.depth[1]]
        if not in_reach:
            cause = f"it is kept for the {rooms}; the start lies at a depth of 0, and the goal at 1"
            yield MistakeError(cause, *where, "depth")
        elif (kind.exactly or 0) > len(in_reach):
            cause = f"it is kept for the {rooms}, so a dungeon has place for {len(in_reach)}"
            yield MistakeError(cause, *where, "exactly")
        elif kind.exactly == len(in_reach):
            for end in in_reach:
                if (first := taken_by.setdefault(end, name)) != name:
                    cause = f"a dungeon has one {end}, and kinds.{first}.exactly takes it"
                    yield MistakeError(cause, *where, "exactly")


def _ends_for(kind: RoomKind) -> list[str]:
    """The ends of the quest for which a kind is kept, unless other rooms may be of it too."""
    if kind.before_goal or kind.purposes:
        return []
    return [end for end in _DEPTH_OF_END if getattr(kind, end)]
