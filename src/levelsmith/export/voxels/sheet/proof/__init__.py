"""A picture of a proof: what was reached, where one is stuck, and where each failure lies."""

from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.building import building_of
from levelsmith.export.voxels.sheet.cards import Grid, card_of, page_of
from levelsmith.export.voxels.sheet.head import counted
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
from levelsmith.export.voxels.sheet.quests import cells_on, draw_quest, middle_of, stretches_on
from levelsmith.export.voxels.sheet.stack import MOST_MAPS, Stack, evenly, listed_storeys
from levelsmith.export.voxels.sheet.symbols import STROKE, Symbol
from levelsmith.quest import Step, Survey, Verdict, route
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


def write(survey: Survey, verdict: Verdict, file: BinaryIO) -> None:
    """Draw the verdict on a survey as a `.png`. One with no failure shows a way to win."""
    entries, walks = _entries_and_walks(survey, verdict)
    maps = _maps(survey, entries, walks)
    parts = [_title(verdict, maps.width), maps]
    if entries:
        left_out = len(verdict.failures) - sum(len(entry.failures) for entry in entries)
        parts.insert(1, list_of(entries, left_out, maps.width))
    page_of(parts).save(file, "PNG", compress_level=4)


def _entries_and_walks(survey: Survey, verdict: Verdict) -> tuple[list[Entry], list[_Walk]]:
    if verdict.ok:
        return [], [_Walk("A way to win", WALK_COLORS[0], route(survey))]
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
    stack = Stack.around(listed or footings.height_bands(region, footing), building)
    failing: dict[Storey, list[Cell]] = {storey: [] for storey in stack.storeys}
    for failure in (failure for entry in entries for failure in entry.failures):
        failing[stack.storey_of(failure.cell)].append(failure.cell)
    spread = evenly(stack.storeys, MOST_MAPS)
    grounds, windows = {}, {}
    for storey, part in reversed(footings.by_storey(footing, stack).items()):
        if storey not in spread and not failing[storey]:
            continue
        grounds[storey] = footings.ground_of(region, part, legend)
        shown = grounds[storey].shown
        if building is not None and storey == stack.open_storey:
            shown = building.section(building.ground + 1)
        cells = cells_on(storey, stack, quest) + failing[storey]
        windows[storey] = Window.around(region.box, shown, cells)
    grid = Grid.fitting(list(windows.values()), _LEAST_WIDTH, least_columns=1)
    named_gates = gates_named_in(entries, quest)
    places, cards = stack.markers_by_storey(survey.places), []
    for storey, ground in grounds.items():
        drawn = Map(region.box, ground, windows[storey], grid.map_size, legend)
        drawn.draw_room_names(places[storey])
        _draw_walks(drawn, storey, stack, walks)
        draw_quest(drawn, storey, stack, quest, region.palette)
        for gate in stack.those_on(storey, named_gates, lambda gate: gate.lo):
            drawn.draw_tag(gate.id, middle_of(gate))
        draw_failures(drawn, entries, set(failing[storey]), cells_on(storey, stack, quest))
        cards.append(card_of(drawn, storey.title, f"y = {storey.slab}" if listed else ""))
    return grid.laid_out(cards, legend)


def _draw_walks(drawn: Map, storey: Storey, stack: Stack, walks: Sequence[_Walk]) -> None:
    for number, walk in enumerate(walks):
        if stretches := stretches_on(storey, stack, walk.cells):
            shift = (number - (len(walks) - 1) / 2) * (_WALK_WIDTH + 1)
            drawn.draw_lines(stretches, walk.color, _WALK_WIDTH, shift)
            drawn.legend.add(Symbol(walk.label, STROKE, walk.color, rim=None))


def _title(verdict: Verdict, width: int) -> Image.Image:
    subject = f"Seed {verdict.seed}" if verdict.seed else "The level"
    outcome = f"has {counted(len(verdict.failures), 'failure')}"
    text = f"{subject} {'is playable and sound' if verdict.ok else outcome}"
    title = Image.new("RGB", (width, _TITLE_HEIGHT), PAPER)
    letter(ImageDraw.Draw(title), (0, 22), text, 42, room=width, smallest=16)
    return title
