"""A picture of a proof: what was reached, where one is stuck, and where each failure lies."""

from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.building import building_of
from levelsmith.export.voxels.sheet.cards import Grid, card_of, page_of
from levelsmith.export.voxels.sheet.ground import rooms_among
from levelsmith.export.voxels.sheet.head import counted
from levelsmith.export.voxels.sheet.interior.atlas import Atlas
from levelsmith.export.voxels.sheet.interior.charts import Chart, window_around
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import plan_of
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.lettering import PAPER, letter
from levelsmith.export.voxels.sheet.maps import Map, Window
from levelsmith.export.voxels.sheet.proof import footing as footings
from levelsmith.export.voxels.sheet.proof.failures import (
    Entry,
    by_cause,
    draw_failures,
    gates_named_in,
    list_of,
)
from levelsmith.export.voxels.sheet.proof.rulers import draw_rulers
from levelsmith.export.voxels.sheet.quests import cells_on, draw_quest, middle_of, stretches_on
from levelsmith.export.voxels.sheet.stack import MOST_MAPS, Stack, evenly, listed_storeys
from levelsmith.export.voxels.sheet.symbols import STROKE, Symbol
from levelsmith.quest import Quest, Step, Survey, Verdict, route
from levelsmith.quest.builds import is_build
from levelsmith.quest.routes import walk_of
from levelsmith.voxel.box import Cell
from levelsmith.voxel.storeys import Storey

MOST_ENTRIES = 24
# The walks of the first few plays are drawn, side by side.
WALK_COLORS = ("#ffffff", "#ffd23f", "#38b6ff")

_WALK_WIDTH = 3
_LEAST_WIDTH = 1120
_TITLE_HEIGHT = 56


class _Walk(NamedTuple):
    label: str
    color: str
    cells: Sequence[Cell]


def write(survey: Survey, verdict: Verdict, file: BinaryIO, title: str | None = None) -> None:
    """Draw the verdict on a survey as a `.png`. One with no failure shows a way to win."""
    entries, walks = _entries_and_walks(survey, verdict)
    maps = _maps(survey, entries, walks)
    parts = [_title(title or _outcome(verdict), maps.width), maps]
    if entries:
        left_out = len(verdict.failures) - sum(len(entry.failures) for entry in entries)
        parts.insert(1, list_of(entries, left_out, maps.width))
    page_of(parts).save(file, "PNG", compress_level=4)


def _entries_and_walks(survey: Survey, verdict: Verdict) -> tuple[list[Entry], list[_Walk]]:
    if verdict.ok:
        has_goal = len(way := route(survey)) > 1
        return [], [_Walk("A way to win", WALK_COLORS[0], way)] if has_goal else []
    entries = []
    walks: dict[tuple[Step, ...], _Walk] = {}
    for number, failures in enumerate(by_cause(verdict.failures)[:MOST_ENTRIES], 1):
        play = failures[0].play
        if play and play not in walks and len(walks) < len(WALK_COLORS):
            color = WALK_COLORS[len(walks)]
            walks[play] = _Walk(f"The play of failure {number}", color, walk_of(survey, play))
        entries.append(Entry(number, failures, walks[play].color if play in walks else None))
    return entries, list(walks.values())


def _maps(survey: Survey, entries: Sequence[Entry], walks: Sequence[_Walk]) -> Image.Image:
    region, quest, legend = survey.region, survey.quest, Legend()
    listed = listed_storeys(region)
    building = building_of(region, listed, quest.start)
    footing = footings.footing_of(survey, building)
    if listed and building is None and rooms_among(survey.places):
        return _charts(Interior(region, quest, listed, survey.moves), footing, entries, walks)
    stack = Stack.around(listed or footings.height_bands(region, footing), building)
    failing, parts = _failing_cells(stack, entries), footings.by_storey(footing, stack)
    grounds, windows = {}, {}
    for storey, failed in failing.items():
        grounds[storey] = footings.ground_of(region, parts[storey], legend)
        shown = grounds[storey].shown
        if building is not None and storey == stack.open_storey:
            shown = building.section(building.ground + 1)
        windows[storey] = Window.around(region.box, shown, cells_on(storey, stack, quest) + failed)
    grid = Grid.fitting(list(windows.values()), _LEAST_WIDTH, least_columns=1)
    places, cards = stack.markers_by_storey(survey.places), []
    for storey, ground in grounds.items():
        drawn = Map(region.box, ground, windows[storey], grid.map_size, legend)
        drawn.draw_room_names(places[storey])
        if is_build(region):
            draw_rulers(drawn, region.box)
        _draw_walks(drawn, storey, stack, walks)
        draw_quest(drawn, storey, stack, quest, region.palette)
        _point_out(drawn, storey, stack, quest, entries, failing[storey])
        remark = f"y = {storey.slab}" if listed else ""
        cards.append(card_of(drawn.image, drawn.scale, storey.title, remark))
    return grid.laid_out(cards, legend)


def _charts(
    level: Interior, footing: footings.Footing, entries: Sequence[Entry], walks: Sequence[_Walk]
) -> Image.Image:
    """The maps of an interior's sheet, with what the proof found washed over their floors."""
    region, stack, legend = level.region, level.stack, Legend()
    failing, parts = _failing_cells(stack, entries), footings.by_storey(footing, stack)
    plans = [plan_of(level, storey) for storey in failing]
    window = window_around(level, plans, [cell for cells in failing.values() for cell in cells])
    atlas, cards = Atlas.fitting(window, len(plans), _LEAST_WIDTH), []
    for plan in plans:
        storey = plan.storey
        wash = footings.wash_of(region, parts[storey], plan, legend)
        chart = Chart(level, plan, window, atlas.scale, legend, wash)
        _draw_walks(chart, storey, stack, walks)
        for walk in walks:
            chart.spare(stack.those_on(storey, walk.cells, lambda cell: cell))
        chart.draw_signs(minor=False)
        _point_out(chart, storey, stack, level.quest, entries, failing[storey])
        chart.write_words()
        cards.append(atlas.card_of(chart, storey))
    return atlas.grid.laid_out(cards, legend)


def _failing_cells(stack: Stack, entries: Sequence[Entry]) -> dict[Storey, list[Cell]]:
    """For each storey that gets a map, from the top down. One with a failure always does."""
    failing: dict[Storey, list[Cell]] = {storey: [] for storey in reversed(stack.storeys)}
    for failure in (failure for entry in entries for failure in entry.failures):
        failing[stack.storey_of(failure.cell)].append(failure.cell)
    spread = evenly(stack.storeys, MOST_MAPS)
    return {storey: cells for storey, cells in failing.items() if cells or storey in spread}


def _point_out(
    drawn: Map,
    storey: Storey,
    stack: Stack,
    quest: Quest,
    entries: Sequence[Entry],
    failing: Sequence[Cell],
) -> None:
    for gate in stack.those_on(storey, gates_named_in(entries, quest), lambda gate: gate.lo):
        drawn.draw_tag(gate.id, middle_of(gate))
    draw_failures(drawn, entries, set(failing), cells_on(storey, stack, quest))


def _draw_walks(drawn: Map, storey: Storey, stack: Stack, walks: Sequence[_Walk]) -> None:
    for number, walk in enumerate(walks):
        if stretches := stretches_on(storey, stack, walk.cells):
            shift = (number - (len(walks) - 1) / 2) * (_WALK_WIDTH + 1)
            drawn.draw_lines(stretches, walk.color, _WALK_WIDTH, shift)
            drawn.legend.add(Symbol(walk.label, STROKE, walk.color, rim=None))


def _outcome(verdict: Verdict) -> str:
    subject = f"Seed {verdict.seed}" if verdict.seed else "The level"
    outcome = f"has {counted(len(verdict.failures), 'failure')}"
    return f"{subject} {'is playable and sound' if verdict.ok else outcome}"


def _title(text: str, width: int) -> Image.Image:
    title = Image.new("RGB", (width, _TITLE_HEIGHT), PAPER)
    letter(ImageDraw.Draw(title), (0, 22), text, 42, room=width, smallest=16)
    return title
