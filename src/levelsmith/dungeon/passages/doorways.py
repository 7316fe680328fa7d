"""Doorways, their frames, and the gates and secret panels that fill them."""

from collections.abc import Mapping

from levelsmith.dungeon import layers
from levelsmith.dungeon.flows.definition import Link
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
    framed: list[Doorway] = []
    for link, (first, last) in zip(flow.links, parts.doorways, strict=True):
        framed += [] if link.secret else [first]
        framed += [] if last.cell == first.cell else [last]
    frame: Shape = [
        (Box((-2, 0, 0), (3, _HEIGHT + 1, 1)), theme.roles.door),
        (Box((-1, -1, 0), (2, 0, 1)), theme.roles.trim),
        (Box((-1, 0, 0), (2, _HEIGHT, 1)), CARVE),
    ]
    painter.begin(layers.DOORWAYS, "doorways")
    paint_across(painter, framed, frame)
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


def _secret_panel(doorway: Doorway, panel: Prop, painter: Painter) -> None:
    opening = Box.doorway(doorway.cell, doorway.turn, 0, _HEIGHT)
    painter.gate(opening, CARVE)
    painter.props(panel, opening.cells(), doorway.turn)


def _lock(link: Link, doorway: Doorway, style: GateStyle, theme: Theme, painter: Painter) -> None:
    middle = stepped(doorway.cell, doorway.turn, -1) if link.secret else doorway.cell
    opening = Box.doorway(middle, doorway.turn, 1, _HEIGHT)
    # Behind a secret it stands in the corridor, which would leave a gap over it.
    painter.box(opening.layer(opening.hi[1]), theme.roles.door)
    painter.gate(opening, None, link.needs, link.count, link.consumes)
    gate = theme.gate(item_color(painter.palette, link.needs), style)
    painter.prop(gate, stepped(middle, doorway.turn + 1, -1), doorway.turn)
