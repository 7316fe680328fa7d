"""Fitting the materials of imported builds into a palette, by merging those that look alike."""

import functools
from collections.abc import Iterable, Sequence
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
    firsts = {_behaviour(each): number for number, each in reversed(list(enumerate(materials)))}
    if len(firsts) > most:
        raise InputError(
            f"the imported builds need at least {len(firsts)} materials, and only {max(most, 0)} "
            f"of a world's {MOST_MATERIALS} are free"
        )
    differences = _differences(materials, materials)
    kept = list(firsts.values())
    to_nearest_kept = differences[kept].min(axis=0)
    while len(kept) < most and to_nearest_kept.any():
        kept.append(int(to_nearest_kept.argmax()))
        to_nearest_kept = np.minimum(to_nearest_kept, differences[kept[-1]])
    return [materials[number] for number in sorted(kept)]


@functools.lru_cache(64)
def values_among(
    materials: tuple[Material, ...], choices: tuple[Material, ...]
) -> NDArray[np.uint8]:
    """For each material, the index of itself among the choices, or else of the most alike."""
    exact = {each: value for value, each in enumerate(choices)}
    missing = [each for each in materials if each not in exact]
    if missing:
        rows = _differences(missing, choices)
        rows += [0 if IMPORTED in each.tags else _NOT_IMPORTED for each in choices]
        for material, row in zip(missing, rows, strict=True):
            row += [each.name != material.name for each in choices]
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
    """How unlike each pair looks. It is infinite where one cannot stand for the other."""
    codes: dict[object, int] = {}

    def features(materials: Sequence[Material]) -> NDArray[np.int64]:
        return np.array(
            [
                (
                    *rgb(each.color),
                    each.light,
                    codes.setdefault(each.pattern, len(codes)),
                    codes.setdefault(_behaviour(each), len(codes)),
                )
                for each in materials
            ]
        )

    gaps = features(rows)[:, None] - features(columns)
    unlike = gaps[..., :4] ** 2 @ _WEIGHTS + _OTHER_PATTERN * (gaps[..., 4] != 0)
    return np.where(gaps[..., 5] == 0, unlike, np.inf)
