"""Tombs that release 0.1.0 saved list no storeys and no quest. Loading one works both out."""

import itertools
from collections.abc import Iterator
from typing import Any

from levelsmith.voxel.box import FACINGS, Box, Cell
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning import cells_of
from levelsmith.voxel.walking.walk import Walk

# How far to the side of a vein's position its ore may lie, and how far up.
_VEIN_REACH = 2


def migrated_about(region: Region) -> dict[str, Any]:
    """The region's `about`, with what today's tombs have and this one lacks."""
    about = dict(region.about)
    match about:
        case {"plan": {"floors": [_, *_], "bounds": _}} if "storeys" not in about:
            try:
                about["storeys"] = _storeys(about["plan"])
                about.setdefault("title", "Tomb")
                about |= _quest(region, about["plan"])
            except (LookupError, TypeError, ValueError, AttributeError):
                # Someone has edited the plan or the markers. The file still opens, as it did.
                pass
    return about


def _storeys(plan: dict[str, Any]) -> list[dict[str, Any]]:
    slabs = plan["floors"]
    rows = [
        ("undercroft", "Burial chamber", -1, plan["chamber_y"], plan["foundation_y"]),
        *((f"floor_{n}", f"Floor {n}", n, slab, slab) for n, slab in enumerate(slabs)),
        ("above", "Entrance", len(slabs), plan["ground_y"], slabs[-1] + plan["pitch"]),
    ]
    return [
        dict(zip(("name", "title", "floor", "slab", "bottom"), row, strict=True)) for row in rows
    ]


def _quest(region: Region, plan: dict[str, Any]) -> dict[str, Any]:
    """A region that holds only part of a tomb gets no quest."""
    if not region.box.contains(Box(tuple(plan["bounds"]["lo"]), tuple(plan["bounds"]["hi"]))):
        return {}
    marked = {marker.kind: marker for marker in region.markers}
    start, goal = marked["entrance"], marked.get("vault") or marked["burial_chamber"]
    gates = list(_secret_gates(region, headroom=plan["pitch"] - 2))
    if door := marked.get("vault_door"):
        price = {"needs": "gold", "count": door.price, "consumes": True}
        gates.insert(0, {"id": "vault_door", "lo": [*door.lo], "hi": [*door.hi], **price})
    veins = list(_veins(region, start.position))
    ends = {"start": list(start.position), "goal": list(goal.position)}
    return {"quest": {**ends, "gates": gates, "pickups": veins}}


def _secret_gates(region: Region, headroom: int) -> Iterator[dict[str, Any]]:
    secrets = (marker for marker in region.markers if marker.kind == "secret_passage")
    for number, secret in enumerate(secrets, 1):
        (x, y, z), (dx, dz) = secret.position, secret.facing
        x, z = x + dx, z + dz
        lo, hi = Box.spanning((x - dz, y, z - dx), (x + dz, y + headroom - 1, z + dx))
        unlocked = {"needs": "", "count": 1, "consumes": False}
        yield {"id": f"secret_{number}", "lo": list(lo), "hi": list(hi), **unlocked}


def _veins(region: Region, start: Cell) -> Iterator[dict[str, Any]]:
    """Each place outside the vault where one stands beside gold, with the gold around it."""
    walk, numbers = Walk(region, start), itertools.count(1)
    gold = [(x, y, z) for x, y, z in cells_of(region, lambda each: each.drops == "gold").tolist()]
    left = set(gold)
    sideways, upward = range(-_VEIN_REACH, _VEIN_REACH + 1), range(_VEIN_REACH + 1)
    for x, y, z in gold:
        beside = ((x + dx, y - up, z + dz) for up in (0, 1) for dx, dz in FACINGS)
        if (x, y, z) in left and (stand := next(filter(walk.reaches, beside), None)):
            steps = itertools.product(sideways, upward, sideways)
            ore = left & {(stand[0] + dx, stand[1] + dy, stand[2] + dz) for dx, dy, dz in steps}
            left -= ore
            gives = {"item": "gold", "count": len(ore), "source": "vein"}
            yield {"id": f"pickup_{next(numbers)}", "position": list(stand), **gives}
