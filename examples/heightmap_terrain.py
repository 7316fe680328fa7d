"""Sinks the pyramid into a valley that an image describes, and proves that it can be played.

    python examples/heightmap_terrain.py

The command line does the same with `--set terrain.heightmap=valley.png`.
"""

from PIL import Image, ImageDraw, ImageFilter

import levelsmith
from levelsmith import pyramid

# Any greyscale image will do. This one is a plateau with a dry river bed across it.
image = Image.new("L", (400, 400), 170)
draw = ImageDraw.Draw(image)
draw.line([(0, 300), (140, 250), (240, 290), (400, 220)], fill=20, width=60, joint="curve")
draw.ellipse((60, 60, 150, 140), fill=255)
image.filter(ImageFilter.GaussianBlur(14)).save("valley.png")

world = pyramid.create_world(7, {"terrain": {"heightmap": "valley.png", "heightmap_height": 32}})
levelsmith.save(world, "valley-tomb.png")
print("playable" if pyramid.check(world) else "not playable")
