"""One flow in each built-in theme: its way in, its floor with the roof off, and two of its rooms.

python examples/four_themes.py themes.jpg
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from levelsmith import dungeon, quest
from levelsmith.export.eye import render
from levelsmith.export.voxels.sheet.interior.cutaway import cutaway
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import plan_of
from levelsmith.themes import built_in_themes
from levelsmith.voxel import stepped

FLOW, SEED = Path(__file__).with_name("three_keys.toml"), 7
WIDTH, HEIGHT = SIZE = 480, 320
EYES = (0.5, 1.7, 0.5)


def from_outside(world, region):
    door = next(place.position for place in world.places if place.kind == "way_in")
    height = world.theme.building.box.hi[1]
    back = np.clip(height * 0.8, 7, 15)
    eye = np.add(door, EYES) + np.array([-0.6 * back, 1, back])
    return render(region, eye, (0.6 * back, height / 4, -back - 8), SIZE, samples=2)


def from_above(world, region):
    level = Interior(region, world.quest, world.storeys, quest.Survey(region).moves)
    plan = plan_of(level, world.storeys[0])
    return cutaway(level, plan, plan.is_open, SIZE)


def from_a_doorway(world, region, name):
    room = next(room for room in world.plan.rooms if room.name == name)
    (x0, _, z0), (x1, _, z1) = room.space
    eye = np.add(stepped(*room.doorways[0], 1), EYES)
    middle = np.array([(x0 + x1) / 2, room.y + 2, (z0 + z1) / 2])
    return render(region, eye, middle - eye, SIZE, samples=2)


themes = built_in_themes()
page = Image.new("RGB", (WIDTH * len(themes), HEIGHT * 4), "#1b1a24")
for column, theme in enumerate(themes):
    world = dungeon.create_world(SEED, {"floors": 1}, flow=FLOW, theme=theme)
    region = world.region(*world.bounds.grown(24, 4, 24))
    pictures = [from_outside(world, region), from_above(world, region)]
    pictures += [from_a_doorway(world, region, name) for name in ("nave", "lair")]
    for row, picture in enumerate(picture.convert("RGBA") for picture in pictures):
        left = column * WIDTH + (WIDTH - picture.width) // 2
        page.paste(picture, (left, row * HEIGHT + (HEIGHT - picture.height) // 2), picture)
    font = ImageFont.load_default(26)
    ImageDraw.Draw(page).text(
        (column * WIDTH + 12, 8), theme, "white", font, stroke_width=2, stroke_fill="black"
    )
page.save(sys.argv[1], quality=86)
