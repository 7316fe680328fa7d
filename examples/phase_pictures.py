"""Draws one cut through a small tomb after six of its phases, and the undercroft from above.

python examples/phase_pictures.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from contact_sheet import save_sheet

from levelsmith import pyramid
from levelsmith.export.isometric import Direction, render

PAPER = "#1c1a25"

folder = Path(sys.argv[1])
world = pyramid.create_world(7, {"shape": {"height": 72}, "terrain": {"dune_height": 6}})
plan = world.plan

# Terraces step down from the portico in the south-west to the undercroft in the north-east.
box = plan.box((-26, plan.base_y, -48), (46, plan.apex_y, 44))
z, x = np.ogrid[box.lo[2] : box.hi[2], box.lo[0] : box.hi[0]]
terraces = [plan.chamber_y + 3, plan.floors[0] + 3, plan.floors[-1] + 3, plan.ground_y + 3]
ceiling = np.select([(x > 22) | (z < -20), z < -6, (x > 12) | (z < 4), z < 14], terraces, box.hi[1])

pictures = {}
for phase in ("mass", "interior", "river", "entrance", "fluids", "dressing"):
    region = world.region(*box, until=phase)
    view = render(
        region, (620, 480), eye=Direction(125, 38), sun=Direction(100, 60), ceiling=ceiling
    )
    pictures[f"until {phase}"] = view
save_sheet(pictures, 3, PAPER, str(folder / "phases.png"))

undercroft = world.region(*plan.box((-30, plan.base_y, -48), (54, plan.chamber_y + 8, 42)))
ceiling = np.full(undercroft.box.shape[1:], plan.chamber_y + 5)
view = render(undercroft, (1300, 900), eye=Direction(20, 45), ceiling=ceiling)
save_sheet({"the undercroft": view}, 1, PAPER, str(folder / "undercroft.png"))
