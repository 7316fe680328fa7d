"""Doorways, their frames, and the gates and secret panels that fill them."""

from collections.abc import Mapping

from levelsmith.dungeon import layers
from levelsmith.dungeon.flows.definition import Link
from levelsmith.dungeon.layout.tiles import HEADROOM
from levelsmith.dungeon.passages.network import cells_and_turns, left_of
from levelsmith.dungeon.passages.stamping import Shape, paint_across
from levelsmith.dungeon.plan import Plan
from levelsmith.dungeon.rooms.room import Doorway
from levelsmith.quest.looks import item_color
from levelsmith.themes import Theme
from levelsmith.themes.props.gates import GateStyle
from levelsmith.voxel.box import Box, stepped
from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE
from levelsmith.voxel.promises import Source

_HEIGHT = 3
_STYLES: Mapping[Source, GateStyle] = {"lever": "lever", "boss": "boss", "puzzle": "puzzle"}


def doorways(plan: Plan, theme: Theme, painter: Painter) -> None:
    """A link's gates stand at its first room, so that a drop lies behind them."""
    flow, parts = plan.flow, plan.passages
    empty = [plan.layout.well.doorway] if plan.layout.well else []
    gated: list[Doorway] = []
    for link, (first, last) in zip(flow.links, parts.doorways, strict=True):
        if not link.secret:
            (gated if link.needs else empty).append(first)
        empty += [] if last.cell == first.cell else [last]
    painter.begin(layers.DOORWAYS, "doorways")
    cells, turns = cells_and_turns(empty + gated)
    paint_across(painter, cells, turns, _frame(theme))
    if prop := theme.definition.doorways.prop:
        cells, turns = cells[: len(empty)], turns[: len(empty)]
        painter.props(theme.props[prop], left_of(cells, turns), turns)
    sources = {holding.item: holding.source for room in flow.rooms for holding in room.holds}
    for link, (first, _) in zip(flow.links, parts.doorways, strict=True):
        if link.secret:
            wall = plan.rooms[flow.numbers[link.from_]].design.kind.roles.wall
            _secret_panel(first, theme.secret_in(wall), painter)
        if link.needs:
            style = _STYLES.get(
                sources.get(link.needs, "chest"), "small_key" if link.consumes else "key"
            )
            _lock(link, first, style, theme, painter)


def _frame(theme: Theme) -> Shape:
    table, door = theme.definition.doorways, theme.roles.door
    frame = Box((-2, 0, 0), (3, _HEIGHT + 1, 1))
    opening, keystone = frame.grown(-1, 0, 0), frame.grown(-2, 0, 0).layer(_HEIGHT)
    shape = [
        (frame, table.posts or door),
        (frame.layer(_HEIGHT), table.lintel or door),
        (keystone, table.keystone or table.lintel or door),
        (opening.layer(-1), table.sill or theme.roles.trim),
    ]
    return [*shape, (opening.layers(0, _HEIGHT), CARVE)]


def _secret_panel(doorway: Doorway, panel: Prop, painter: Painter) -> None:
    opening = Box.doorway(doorway.cell, doorway.turn, 0, _HEIGHT)
    painter.gate(opening, CARVE)
    painter.props(panel, opening.cells(), doorway.turn)


def _lock(link: Link, doorway: Doorway, style: GateStyle, theme: Theme, painter: Painter) -> None:
    middle = stepped(doorway.cell, doorway.turn, -1) if link.secret else doorway.cell
    opening = Box.doorway(middle, doorway.turn, 1, _HEIGHT)
    if link.secret:
        # It stands in the corridor, which would leave a gap over it.
        painter.box(opening.layers(opening.hi[1], middle[1] + HEADROOM), theme.roles.door)
    painter.gate(opening, None, link.needs, link.count, link.consumes)
    gate = theme.gate(item_color(painter.palette, link.needs), style)
    painter.prop(gate, stepped(middle, doorway.turn + 1, -1), doorway.turn)
