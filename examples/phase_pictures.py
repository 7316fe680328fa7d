"""Draws one cut through a small tomb after each phase, and the undercroft from above.

python examples/phase_pictures.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from levelsmith import pyramid
from levelsmith.export.isometric import Direction, render

PAPER, INK = "#1c1a25", "#f1e9d6"
WIDTH, HEIGHT = 520, 400

folder = Path(sys.argv[1])
world = pyramid.create_world(7, {"shape": {"height": 72}, "terrain": {"dune_height": 6}})
plan = world.plan

# Step the cut down from the portico in the south-west to the river in the north-east.
box = plan.box((-30, plan.base_y, -48), (46, plan.apex_y, 46))
z, x = np.ogrid[box.lo[2] : box.hi[2], box.lo[0] : box.hi[0]]
levels = [plan.chamber_y + 3, plan.floors[-1] + 3, plan.ground_y + 3]
ceiling = np.select([x > 12, z < -14, x > 2], [levels[0], levels[1], levels[2]], plan.apex_y + 1)

sheet = Image.new("RGB", (3 * WIDTH, 3 * HEIGHT), PAPER)
for number, phase in enumerate(pyramid.PHASES):
    left, top = number % 3 * WIDTH, number // 3 * HEIGHT
    region = world.region(*box, until=phase)
    view = render(region, (WIDTH - 20, HEIGHT - 20), eye=Direction(65, 35), ceiling=ceiling)
    sheet.paste(view, (left + (WIDTH - view.width) // 2, top + 10), view)
    label = f"{number + 1}. {phase}"
    ImageDraw.Draw(sheet).text((left + 12, top + 10), label, INK, ImageFont.load_default(24))
sheet.quantize(255).save(folder / "phases.png", optimize=True)

undercroft = world.region(*plan.box((-30, plan.base_y, -48), (54, plan.chamber_y + 8, 42)))
ceiling = np.full(undercroft.box.shape[1:], plan.chamber_y + 5)
view = render(undercroft, (1300, 900), eye=Direction(20, 45), ceiling=ceiling)
picture = Image.new("RGB", view.size, PAPER)
picture.paste(view, mask=view)
picture.save(folder / "undercroft.png", optimize=True)
