"""The flow that a level was built from, as the last card of its sheet."""

from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageOps

from levelsmith.export.flows.png import image_of
from levelsmith.export.voxels.sheet.lettering import PAPER

MOST_ROOMS, TALLEST_FLOW = 150, 3000


def flow_in(about: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """`about` is free for anyone's use, so its key `flow` may mean something else."""
    flow = about.get("flow")
    is_one = isinstance(flow, Mapping) and {"start", "goal", "rooms", "links"} <= flow.keys()
    return flow if is_one else None


def flow_card(flow: Mapping[str, Any], width: int) -> Image.Image:
    picture = image_of(flow, width)
    if picture.height > TALLEST_FLOW:
        picture = ImageOps.contain(picture, (width, TALLEST_FLOW))
    card = Image.new("RGB", (width, picture.height), PAPER)
    card.paste(picture, ((width - picture.width) // 2, 0))
    return card
