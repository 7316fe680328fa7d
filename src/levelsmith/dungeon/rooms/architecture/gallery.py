"""The gallery: a deck on posts over the bays, with stairs or a ladder that lead up to it."""

import numpy as np

from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.architecture.outlines import Mask, grown
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, FLOOR, LADDER, PILLAR, STAIR, TRIM

# The deck lies just over the frames of the doorways.
_DECK = 4


def build_gallery(plan: Plan) -> None:
    """It faces the head of the room, and in a wide room it runs along both sides as well."""
    form, outline, y = plan.form, plan.outline, plan.y
    is_hall = form.shape == "rectangle" and plan.least_side >= 11
    deck, access = _with_stairs(plan) if is_hall else _with_ladder(plan)
    deck &= plan.parts[y + _DECK] == AIR
    edge = deck & grown(outline.is_open & ~deck & (plan.parts[y + _DECK + 1] == AIR))
    plan.parts[y + _DECK][deck] = FLOOR
    plan.parts[y + _DECK][edge] = TRIM
    posts = deck & outline.x_lines & outline.z_lines & (outline.inset >= 2)
    plan.fill(posts, y, y + (form.height if is_hall and form.width >= 17 else _DECK), PILLAR)
    plan.parts[y][posts] = TRIM
    plan.landings = grown(deck) & ~deck | grown(access)


def _with_stairs(plan: Plan) -> tuple[Mask, Mask]:
    form, outline, y = plan.form, plan.outline, plan.y
    front = form.depth - 1 - TILE
    deck = np.zeros_like(outline.is_open)
    deck[front:] = True
    flights = [TILE]
    if form.width >= 17:
        deck[:, : TILE + 1] = deck[:, -TILE - 1 :] = True
        flights = [TILE + 1, form.width - TILE - 2]
    stairs = np.zeros_like(deck)
    for x in flights:
        stairs[front - _DECK : front, x] = True
        for step in range(_DECK):
            plan.parts[y + step, front - _DECK + step : front, x] = STAIR
    plan.gallery = flights[0], y + _DECK + 1, front
    return deck, stairs


def _with_ladder(plan: Plan) -> tuple[Mask, Mask]:
    form, outline, y = plan.form, plan.outline, plan.y
    x, middle = form.width // 2 // TILE * TILE, form.depth // 2
    first_wall = middle + int(outline.is_open[middle:, x].argmin())
    front = max(first_wall - TILE, middle + 1)
    deck = outline.is_open & (outline.z >= front - middle)
    if form.shape == "round" and plan.least_side >= 15:
        deck |= outline.is_open & (outline.inset <= 2)
        deck[middle:front, x] = False
    ladder = np.zeros_like(deck)
    ladder[front - 1, x] = True
    plan.parts[y : y + _DECK, front, x] = PILLAR
    plan.parts[y : y + _DECK + 1, front - 1, x] = LADDER
    plan.gallery = x, y + _DECK + 1, front
    return deck, ladder
