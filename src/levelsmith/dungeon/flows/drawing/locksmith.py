"""The locks of a drawn flow: their kinds, and names that give each a colour of its own."""

from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.flows.drawing.sketch import Lock, Sketch
from levelsmith.dungeon.settings import LockKind
from levelsmith.voxel.promises import Source

# Neighbours in this list are easy to tell apart, since a flow takes a run of them.
_COLORS = (
    "red", "blue", "yellow", "purple", "green", "orange", "cyan", "magenta", "white", "teal",
    "pink", "bronze",
)  # fmt: skip
_HOW_OFTEN: dict[LockKind, int] = {"key": 10, "small_key": 3, "lever": 2, "puzzle": 3, "boss": 1}
_NOUNS_AND_SOURCES: dict[LockKind, tuple[str, Source]] = {
    "key": ("key", "pedestal"),
    "small_key": ("key", "chest"),
    "lever": ("lever", "lever"),
    "puzzle": ("seal", "puzzle"),
    "boss": ("skull", "boss"),
}
# No other lock is grey.
SMALL_KEY = Lock(Holding("small_iron_key"), consumes=True)


class Locksmith:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch, self.kinds = sketch, sketch.settings.lock_kinds
        self._first_color = sketch.between("first colour", 0, len(_COLORS) - 1)
        self._named = 0
        self._last_kind: LockKind | None = None

    def any_lock(self, small_keys: bool, bosses: bool = True, count: int = 1) -> Lock:
        """A lock of a kind that the settings allow, and if possible not the kind of the last."""
        unwanted = {
            "small_key": not small_keys,
            "boss": not bosses or count > 1,
            "puzzle": count > 1,
        }
        suitable = [kind for kind in self.kinds if not unwanted.get(kind)] or self.kinds
        fresh = [kind for kind in suitable if kind == "key" or kind != self._last_kind] or suitable
        weights = {kind: weight for kind, weight in _HOW_OFTEN.items() if kind in fresh}
        kind = self._last_kind = self._sketch.weighted("lock", weights, self._named)
        return SMALL_KEY if kind == "small_key" and small_keys else self.named_lock(kind, count)

    def named_lock(self, kind: LockKind, count: int = 1) -> Lock:
        """A lock whose key opens no other, so that spending it is never a choice."""
        series, place = divmod(self._named, len(_COLORS))
        self._named += 1
        color = _COLORS[(self._first_color + place) % len(_COLORS)]
        noun, source = _NOUNS_AND_SOURCES[kind]
        item = f"{color}_{noun}_{series + 1}" if series else f"{color}_{noun}"
        return Lock(Holding(item, source=source), count, consumes=kind == "small_key")
