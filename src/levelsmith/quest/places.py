"""Places: the markers that name a cell to stand in, and how messages speak of them."""

from collections.abc import Iterable, Sequence

from levelsmith.core.errors import quoted
from levelsmith.voxel.box import Cell
from levelsmith.voxel.markers import Marker

# Every other kind of marker is a place.
_NOT_PLACES = ("torch", "brazier", "spawn", "oasis")
# A place on another floor is far, however thin the slab between.
_WEIGHT_OF_HEIGHT = 4


def places_among(markers: Iterable[Marker]) -> list[Marker]:
    return [marker for marker in markers if marker.kind not in _NOT_PLACES]


def name_of(place: Marker) -> str:
    """A place in words, such as "the pit room on floor 3"."""
    name = "the " + str(place.data.get("room_kind", place.kind)).replace("_", " ")
    if "name" in place.data:
        name += f" {quoted(place.data['name'])}"
    floor = place.data.get("floor")
    return f"{name} on floor {floor}" if isinstance(floor, int) and floor >= 0 else name


def whereabouts(cell: Cell, places: Sequence[Marker]) -> str:
    """Where a cell is in words, such as "near the lake"."""

    def distance(place: Marker) -> int:
        dx, dy, dz = (abs(a - b) for a, b in zip(place.position, cell, strict=True))
        return dx + dz + _WEIGHT_OF_HEIGHT * dy

    return f"near {name_of(min(places, key=distance))}" if places else "the level"
