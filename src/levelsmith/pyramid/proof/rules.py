"""What a tomb promises beyond its quest: ways in and out, locks that hold, and gold to spare."""

from collections.abc import Iterator

import numpy as np

from levelsmith.pyramid.features.undercroft.vault import DOOR
from levelsmith.pyramid.plan import SHELL_DEPTHS
from levelsmith.pyramid.proof.outline import TombOutline
from levelsmith.pyramid.seals import GEMS
from levelsmith.quest.places import name_of, whereabouts
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Failure
from levelsmith.quest.proof.zone_map import Passage
from levelsmith.voxel.box import FACINGS, Cell
from levelsmith.voxel.promises import Gate
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning import cells_of
from levelsmith.voxel.walking.moves import cells_at

_GOLD_PER_PRICE = 2
_MOST_TRAPS_SHOWN = 20
_LAYERS_AT_A_TIME = 16


def is_inside(outline: TombOutline, cell: Cell) -> bool:
    return outline.depth_of(cell) >= SHELL_DEPTHS.start


def joins_the_desert(survey: Survey, outline: TombOutline) -> Iterator[Failure]:
    """One can walk between the entrance and the desert around the bounds."""
    (x0, _, z0), (x1, _, z1) = outline.bounds
    indices = survey.moves.indices
    # Cells are numbered nearest first, so the desert is soon found if it is there at all.
    for some in np.array_split(indices, len(indices) // 2048 + 1):
        cells = cells_at(survey.region.box, some)
        x, _, z = cells.T
        outside = cells[(x < x0) | (x >= x1) | (z < z0) | (z >= z1)]
        if any(survey.zone_at(tuple(cell.tolist())) == survey.map.start for cell in outside):
            return
    # A tomb that was saved without its desert has none to join.
    is_terrain = survey.region.palette.table(lambda material: "terrain" in material.tags)
    if any(is_terrain[layer].any() for layer in survey.region.voxels):
        problem = "no walk joins it to the desert"
        yield Failure("entrance", "the entrance", survey.quest.start, problem)


def can_be_left(survey: Survey, outline: TombOutline) -> Iterator[Failure]:
    """With every lock open, the entrance is reached again from every cell inside the monument."""
    zones = survey.map
    reached = zones.ways_from(zones.start, _is_plain)
    returning = zones.turned_round().ways_from(zones.start, _is_plain)
    arrivals = [
        passage.arrives
        for passage in zones.passages
        if passage.start in reached and passage.start in returning and passage.end not in returning
        if _is_plain(passage) and is_inside(outline, passage.arrives)
    ]
    for cell in arrivals[:_MOST_TRAPS_SHOWN]:
        place = whereabouts(cell, survey.places)
        yield Failure("trap", place, cell, "there is no way back to the entrance")


def seals_hold(survey: Survey, outline: TombOutline) -> Iterator[Failure]:
    """No walk, even by a secret, reaches the goal while a seal is shut."""
    for gem in GEMS:
        stone = gem.stone.name
        slabs = [gate for gate in survey.quest.gates if gate.id.startswith(stone)]
        if slabs and survey.map.goal in _reached_without(survey, slabs):
            problem = "the goal can be reached without opening it"
            yield Failure("door", f"the {gem.name} seal", slabs[0].lo, problem)


def door_guards_the_vault(survey: Survey, outline: TombOutline) -> Iterator[Failure]:
    """The door shuts off the vault and no other place, and twice its price in gold is in reach."""
    for door in (gate for gate in survey.quest.gates if gate.id == DOOR):
        outside = _reached_without(survey, [door])
        for place in survey.places:
            zone = survey.zone_at(place.position)
            if place.kind == "vault" and zone in outside:
                problem = "it can be reached without opening the door"
                yield Failure("door", name_of(place), place.position, problem)
            elif place.kind != "vault" and zone is not None and zone not in outside:
                problem = "it cannot be reached while the door is shut"
                yield Failure("unreached", name_of(place), place.position, problem)
        needed = _GOLD_PER_PRICE * door.count
        if (found := _gold_in_reach(survey, outside, needed)) < needed:
            problem = (
                f"its price is {door.count}, so {needed} gold should be in reach, but {found} is"
            )
            yield Failure("gold", "the vault door", door.lo, problem)


TOMB_RULES = (joins_the_desert, can_be_left, seals_hold, door_guards_the_vault)


def _is_plain(passage: Passage) -> bool:
    return not passage.is_secret


def _reached_without(survey: Survey, shut: list[Gate]) -> set[int]:
    def is_open(passage: Passage) -> bool:
        return not any(gate in shut for gate in passage.gates)

    return set(survey.map.ways_from(survey.map.start, is_open))


def _gold_in_reach(survey: Survey, zones: set[int], enough: int) -> int:
    """The voxels of gold that lie beside the feet or head of a walker in these zones."""
    found = 0
    for x, y, z in _gold_from_below(survey.region):
        beside = ((x + dx, y - up, z + dz) for up in (0, 1) for dx, dz in FACINGS)
        found += any(survey.zone_at(cell) in zones for cell in beside)
        if found == enough:
            break
    return found


def _gold_from_below(region: Region) -> Iterator[Cell]:
    """A slab at a time, since the first few veins are mostly enough."""
    for y in range(region.box.lo[1], region.box.hi[1], _LAYERS_AT_A_TIME):
        slab = region.part(region.box.layers(y, y + _LAYERS_AT_A_TIME))
        yield from map(tuple, cells_of(slab, lambda material: material.name == "gold").tolist())
