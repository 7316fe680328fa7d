"""The sheet of an interior: cutaways, maps and the flow."""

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
from levelsmith.export.voxels.sheet.interior.plans import plan_of
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.stack import MOST_MAPS, evenly

_LEAST_WIDTH = 2400


def sheet_of(level: Interior) -> Page:
    plans = [plan_of(level, storey) for storey in evenly(level.stack.storeys[::-1], MOST_MAPS)]
    window, legend = window_around(level, plans), Legend()
    atlas = Atlas.fitting(window, len(plans), _LEAST_WIDTH)
    cards, unnamed = [], 0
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
    flow = flows.flow_in(level.region.about)
    if flow and len(flow["rooms"]) > flows.MOST_ROOMS:
        notes.append(f"The flow is left out, as it has over {flows.MOST_ROOMS} rooms.")
        flow = None
    width = atlas.grid.width
    parts = [head_of(level, plans, width), atlas.grid.laid_out(cards, legend, notes)]
    cards.clear()
    return Page([*parts, flows.flow_card(flow, width)] if flow else parts)
