"""The sheet of an interior: cutaways, maps and the flow."""

import operator
from collections.abc import Sequence
from functools import partial

from PIL import Image

from levelsmith.core.threads import side_by_side
from levelsmith.export.voxels.sheet.cards import Page
from levelsmith.export.voxels.sheet.head import counted
from levelsmith.export.voxels.sheet.interior import flow as flows
from levelsmith.export.voxels.sheet.interior.atlas import Atlas
from levelsmith.export.voxels.sheet.interior.charts import (
    LEAST_SCALE_FOR_TAGS,
    Chart,
    window_around,
)
from levelsmith.export.voxels.sheet.interior.head import head_of
from levelsmith.export.voxels.sheet.interior.inking import LEAST_SCALE_FOR_DETAIL
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import Plan, plan_of
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.maps import Window
from levelsmith.export.voxels.sheet.stack import MOST_MAPS, evenly

_LEAST_WIDTH = 2400


def sheet_of(level: Interior) -> Page:
    plans = [plan_of(level, storey) for storey in evenly(level.stack.storeys[::-1], MOST_MAPS)]
    window, flow = window_around(level, plans), flows.flow_in(level.region.about)
    atlas = Atlas.fitting(window, len(plans), _LEAST_WIDTH)
    has_long_flow = bool(flow and len(flow["rooms"]) > flows.MOST_ROOMS)
    parts = [
        partial(head_of, level, plans, atlas.grid.width),
        partial(_maps, level, plans, window, atlas, has_long_flow),
    ]
    if flow and not has_long_flow:
        parts.append(partial(flows.flow_card, flow, atlas.grid.width))
    return Page(side_by_side(operator.call, parts))


def _maps(
    level: Interior, plans: Sequence[Plan], window: Window, atlas: Atlas, has_long_flow: bool
) -> Image.Image:
    cards, unnamed, legend = [], 0, Legend()
    for plan in plans:
        chart = Chart(level, plan, window, atlas.scale, legend)
        chart.draw_signs()
        unnamed += chart.write_words()
        cards.append(atlas.card_of(chart, plan.storey))
    notes = []
    if atlas.scale < LEAST_SCALE_FOR_DETAIL:
        notes.append("Names, furniture, loot and creatures are left out: they would be too small.")
    elif unnamed:
        notes.append(f"Left out for lack of space: {counted(unnamed, 'name')}.")
    if atlas.scale < LEAST_SCALE_FOR_TAGS:
        notes.append("So are the letters that match the ends of stairs.")
    if has_long_flow:
        notes.append(f"The flow is left out, as it has over {flows.MOST_ROOMS} rooms.")
    return atlas.grid.laid_out(cards, legend, notes)
