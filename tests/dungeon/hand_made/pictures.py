"""Draws the manual's picture of hand-made rooms: `python -m tests.dungeon.hand_made.pictures`."""

from pathlib import Path

import numpy as np
from PIL import Image

from levelsmith import dungeon
from levelsmith.export.eye import render
from levelsmith.voxel import stepped
from tests.dungeon.eye import along, eye_in

ROOT = Path(__file__).parents[3]
WIDTH, HEIGHT = 560, 380


def views(world, region):
    rooms = {room.design.kind.name: room for room in reversed(world.plan.rooms)}
    for room in (rooms["hermitage"], rooms["scriptorium"]):
        [box] = [each.box for each in region.memories if room.space.contains(each.box)]
        middle, (cell, turn) = np.add(box.lo, box.hi) / 2, room.doorways[0]
        middle[1] = room.y + 1.7
        if room.design.plot.lanes:
            yield eye_in(stepped(cell, turn, -1)), along(turn)
            yield middle - 2.4 * np.array(along(turn)), along(turn, -0.05)
        else:
            eye = eye_in(stepped(cell, turn, 2))
            yield eye, middle - eye + (0, 1, 0)


if __name__ == "__main__":
    world = dungeon.create_world(1, {"rooms": 20}, theme=ROOT / "examples/themes/hermitage")
    region, sheet = world.whole(), Image.new("RGB", (3 * WIDTH, HEIGHT))
    for number, view in enumerate(views(world, region)):
        sheet.paste(render(region, *view, (WIDTH, HEIGHT), samples=2), (number * WIDTH, 0))
    sheet.save(ROOT / "docs/images/hand-made.jpg", quality=82, optimize=True)
