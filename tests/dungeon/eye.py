"""A theme from a player's eye: `python -m tests.dungeon.eye THEME OUT.png [VIEW ...]`.

A view is a kind of room, a creature, `boss`, `corridor`, `stairs`, `gate`, `way_in` or `well`.
Without any, all are drawn.
`--seed` starts the search for them elsewhere, and `--width` is that of one picture.
"""

import argparse
import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from levelsmith import dungeon
from levelsmith.export.eye import render
from levelsmith.export.eye.renderer import EYE_HEIGHT
from levelsmith.themes import load_theme
from levelsmith.voxel.box import FACINGS, stepped

SEEDS_SEARCHED = 60


def eye_in(cell):
    return np.add(cell, (0.5, EYE_HEIGHT, 0.5))


def along(turn, rise=0.0):
    return FACINGS[turn % 4][0], rise, FACINGS[turn % 4][1]


def views_in(world, is_choosy):
    """Each view's name, with an eye and a direction."""
    plan = world.plan
    for room in plan.rooms:
        (x0, _, z0), (x1, _, z1) = room.space
        middle = np.array([(x0 + x1) / 2, room.y + EYE_HEIGHT + 0.2, (z0 + z1) / 2])
        for doorway in room.doorways:
            eye = eye_in(stepped(*doorway, 1))
            # From a doorway in a corner, pillars hide the room.
            if is_choosy <= (abs(np.dot(middle - eye, along(doorway.turn + 1))) < 2.5):
                yield room.design.kind.name, eye, middle - eye
    tiles = plan.passages.corridors
    for first, second, third in zip(tiles, tiles[1:], tiles[2:], strict=False):
        if [stepped(first.middle, first.onward, n) for n in (4, 8)] == [second[0], third[0]]:
            yield "corridor", eye_in(stepped(first.middle, first.onward, -1)), along(first.onward)
    for foot, turn in plan.passages.flights:
        if foot in {arch.cell for arch in plan.passages.arches}:
            yield "stairs", eye_in(stepped(foot, turn, -3)), along(turn, 0.2)
    for link, (doorway, _) in zip(world.flow.links, plan.passages.doorways, strict=True):
        if link.needs and not link.secret:
            yield "gate", eye_in(stepped(*doorway, 2)), along(doorway.turn + 2)
    guests = [
        (each.creature, each.position) for each in world.planned_markers if each.kind == "spawn"
    ]
    guests += [("boss", each.position) for each in world.quest.pickups if each.source == "boss"]
    for name, cell in guests:
        for room in plan.rooms:
            if (
                room.space.holds(cell)
                and room.space.grown(-1, 0, -2).holds(stepped(cell, 0, 2))
                and cell[1] == room.y
            ):
                yield name, eye_in(stepped(cell, 0, 2)) + np.array([0.7, 0, 0.4]), (-0.3, -0.15, -1)
    for place in world.places:
        if place.kind == "way_in":
            _, height, _ = world.theme.building.box.hi
            back = max(5, min(height * 0.6, 14))
            eye = eye_in(place.position) + np.array([-back * 0.6, 0.6, back])
            yield "way_in", eye, (back * 0.6, height / 3.5, -back - 9)
            x, _, z = plan.layout.well.box.lo
            yield "well", eye_in((x + 1, 1, z + 7)), (0, -0.5, -1)


def sheet(theme, names, seed=0, width=480):
    loaded, size = load_theme(theme), (width, width * 5 // 8)
    names = names or [
        *loaded.kinds,
        "corridor",
        "stairs",
        "gate",
        "way_in",
        "well",
        *loaded.bestiary["species"],
        "boss",
    ]
    pictures = {}
    for each in range(seed, seed + SEEDS_SEARCHED):
        settings = {"rooms": 40}
        world = dungeon.create_world(each, settings, theme=loaded)
        region = functools.cache(lambda world=world: world.region(*world.bounds.grown(24, 4, 24)))
        for name, eye, direction in views_in(world, is_choosy=each < seed + SEEDS_SEARCHED // 2):
            if name in names and name not in pictures:
                pictures[name] = render(
                    region(), eye, direction, size, samples=1 + (len(names) < 7)
                )
        if len(pictures) == len(set(names)):
            break
    across = min(len(names), max(1920 // width, 1))
    page = Image.new("RGB", (size[0] * across, size[1] * -(-len(names) // across)), "#17171c")
    for index, name in enumerate(names):
        left, top = index % across * size[0], index // across * size[1]
        if name in pictures:
            page.paste(pictures[name], (left, top))
        label = name if name in pictures else f"{name}: in none of {SEEDS_SEARCHED} dungeons"
        ImageDraw.Draw(page).text(
            (left + 8, top + 6), label, "white", ImageFont.load_default(16), stroke_width=2,
            stroke_fill="black",
        )  # fmt: skip
    return page


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theme")
    parser.add_argument("out")
    parser.add_argument("views", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--width", type=int, default=480)
    asked = parser.parse_args()
    sheet(asked.theme, asked.views, asked.seed, asked.width).save(asked.out, quality=85)
