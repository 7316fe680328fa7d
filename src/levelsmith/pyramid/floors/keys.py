"""Where the key to each seal lies."""

from collections.abc import Sequence
from typing import NamedTuple

from levelsmith.pyramid.floors.drafts import FloorDraft
from levelsmith.pyramid.floors.grid import GridRect, KeyPlace


class _Candidate(NamedTuple):
    draft: FloorDraft
    rect: GridRect

    @property
    def distance_from_stairs(self) -> int:
        """In grid cells, to the nearest place where a stair opens on its floor."""
        return min(self.rect.distance_to(*mouth) for mouth in self.draft.mouths)


def place_keys(drafts: Sequence[FloorDraft]) -> None:
    """Put each key in the room that is farthest from any stair, on the floors since the last seal.

    If those floors have no room, any room above will do, and failing that a far corridor.
    """
    since_last_seal: list[FloorDraft] = []
    for draft in reversed(drafts):
        since_last_seal.append(draft)
        if draft.seal is not None:
            above = drafts[draft.index :]
            candidates = _free_rooms(since_last_seal) or _free_rooms(above) or _free_cells(draft)
            farthest = max(candidates, key=lambda candidate: candidate.distance_from_stairs)
            farthest.draft.keys.append(KeyPlace(draft.seal, farthest.rect))
            since_last_seal = []


def _free_rooms(drafts: Sequence[FloorDraft]) -> list[_Candidate]:
    return [
        _Candidate(draft, rect)
        for draft in drafts
        for rect in draft.rooms
        if all(key.rect != rect for key in draft.keys)
    ]


def _free_cells(draft: FloorDraft) -> list[_Candidate]:
    span = range(-draft.radius, draft.radius + 1)
    cells = [GridRect(column, row, column, row) for row in span for column in span]
    taken = [*draft.blocked, *draft.rooms]
    return [
        _Candidate(draft, cell)
        for cell in cells
        if all(rect.distance_to(cell.west, cell.north) for rect in taken)
    ]
