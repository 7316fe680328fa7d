"""Fitting the materials of imported builds into a palette, by merging those that look alike."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import AIR, IMPORTED, LAVA, MOST_MATERIALS, WATER, Material
from levelsmith.voxel.region import Region

# The eye is keenest for green. A level of light counts as much as a clear step in colour.
_WEIGHTS = np.array([3, 4, 2, 400])
_OTHER_PATTERN = 600
# A world's own materials may be its gates or its terrain, so they are the last resort.
_NOT_IMPORTED = 10**7


def materials_for(regions: Iterable[Region], beside: Iterable[Material] = ()) -> list[Material]:
    """The materials that a world must add to those `beside` them, to paint the regions."""
    return fitted([each for region in regions for each in region.palette.materials], beside)


def fitted(materials: Iterable[Material], beside: Iterable[Material] = ()) -> list[Material]:
    """As many of the materials as a palette has room for, each with a name of its own."""
    taken = {each.name: each for each in (AIR, *beside)}
    new = [each for each in dict.fromkeys(materials) if taken.get(each.name) != each]
    kept = []
    for material in _merged(new, MOST_MATERIALS - len(taken)):
        # Two files may give one name to different materials.
        name = material.name
        while name in taken:
            name += "_"
        is_plain = material in (WATER, LAVA)
        tags = tuple(dict.fromkeys([*material.tags, *([] if is_plain else [IMPORTED])]))
        taken[name] = replace(material, name=name, tags=tags)
        kept.append(taken[name])
    return kept


def _merged(materials: Sequence[Material], most: int) -> list[Material]:
    """At most so many of the materials: one of each behaviour, and then the least alike."""
    if len(materials) <= most:
        return list(materials)
    if (needed := len(set(map(_behaviour, materials)))) > most:
        raise InputError(
            f"the imported builds need at least {needed} materials, and only {max(most, 0)} "
            f"of a world's {MOST_MATERIALS} are free"
        )
    # A build has many materials that look the same, and comparing all pairs would be slow.
    looks = {(_behaviour(m), m.color, m.pattern, m.light): m for m in reversed(materials)}
    candidates = list(looks.values())[::-1]
    differences = _differences(candidates, candidates)
    kept = list({_behaviour(each): number for number, each in enumerate(candidates)}.values())
    to_nearest_kept = differences[kept].min(axis=0)
    while len(kept) < min(most, len(candidates)):
        kept.append(int(to_nearest_kept.argmax()))
        to_nearest_kept = np.minimum(to_nearest_kept, differences[kept[-1]])
        to_nearest_kept[kept] = -1
    return [candidates[number] for number in sorted(kept)]


@functools.lru_cache(64)
def values_among(
    materials: tuple[Material, ...], choices: tuple[Material, ...]
) -> NDArray[np.uint8]:
    """For each material, the index of itself among the choices, or else of the most alike."""
    exact = {each: value for value, each in enumerate(choices)}
    missing = [each for each in dict.fromkeys(materials) if each not in exact]
    if missing:
        rows = _differences(missing, choices)
        rows += [0 if IMPORTED in each.tags else _NOT_IMPORTED for each in choices]
        rows += _differ(missing, choices, lambda each: each.name)
        for material, row in zip(missing, rows, strict=True):
            if np.isinf(row.min()):
                raise InputError(
                    f"this world has no material like {material.name}; "
                    "give it those that `materials_for` lists"
                )
            exact[material] = int(row.argmin())
    return np.array([exact[each] for each in materials], np.uint8)


def _behaviour(material: Material) -> tuple[object, ...]:
    """What merging must not change, since a proof or a mesh depends on it."""
    return (
        material.kind,
        material.tall,
        material.crumbles,
        material.host,
        material.screens,
        material.light > 0,
    )


def _differences(rows: Sequence[Material], columns: Sequence[Material]) -> NDArray[np.float64]:
    """The unlikeness of each pair. It is infinite where one cannot stand for the other."""
    return np.where(_differ(rows, columns, _behaviour), np.inf, unlikeness(rows, columns))


def unlikeness(rows: Sequence[Material], columns: Sequence[Material]) -> NDArray[np.int64]:
    """How unlike each of the first materials looks to each of the second."""
    ones, others = (
        np.array([(*rgb(each.color), each.light) for each in side]) for side in (rows, columns)
    )
    by_pattern = _OTHER_PATTERN * _differ(rows, columns, lambda each: each.pattern)
    return np.asarray((ones[:, None] - others) ** 2 @ _WEIGHTS + by_pattern, np.int64)


def _differ(
    rows: Sequence[Material], columns: Sequence[Material], trait: Callable[[Material], object]
) -> NDArray[np.bool_]:
    codes: dict[object, int] = {}
    ones, others = (
        [codes.setdefault(trait(each), len(codes)) for each in side] for side in (rows, columns)
    )
    return np.asarray(np.not_equal.outer(ones, others), np.bool_)
