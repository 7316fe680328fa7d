"""Mistakes that show only once a prop or a gate is sculpted, and sculpting that would never end."""

import graphlib
import math
from collections.abc import Iterable, Iterator, Mapping

from levelsmith.core.errors import InputError
from levelsmith.themes.definition import Definition
from levelsmith.themes.props.gates import GATE_SIZE, ITEM_COLORS
from levelsmith.themes.props.sculpting import Props
from levelsmith.themes.props.shapes import Box, Drawn, Lathe, Paste, Repeated, Shape, Tiers
from levelsmith.themes.props.tables import PartTable
from levelsmith.themes.tables import MistakeError
from levelsmith.voxel.box import Cell
from levelsmith.voxel.microvoxels import MICRO

_DEEPEST_PASTE = 16
# Work is counted in microvoxels. A stroke costs some however small it is, and a sculpture is kept.
_MOST_WORK, _WORK_OF_A_STROKE, _WORK_OF_KEEPING = 2**30, 2**11, 16


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    pastable = definition.parts | definition.props
    groups = dict.fromkeys(definition.parts, "parts") | dict.fromkeys(definition.props, "props")
    tables: dict[tuple[str, ...], PartTable] = {
        (groups[name], name): table for name, table in pastable.items()
    }
    tables |= {("gates", style): table for style, table in definition.gates.items()}
    tables |= {("creatures", name): table for name, table in definition.creatures.items()}
    tables["boss",] = definition.boss
    work = {where: _work_on(table, pastable) for where, table in tables.items()}
    way_in = definition.way_in
    work["way_in",] = _work_on_shapes(way_in.shapes, way_in.size, {})
    if sum(work.values()) > _MOST_WORK:
        cause = "the theme would take too long to sculpt, and these take longest; use fewer"
        yield MistakeError(cause, *max(work, key=work.__getitem__), "shapes")
        return
    depths: dict[str, int] = {}
    for name, cause in _bad_pastes(pastable, depths):
        yield MistakeError(cause, groups[name], name, "shapes")
    props = Props(definition.props, definition.parts, definition.colors)
    for where, table in tables.items():
        if where[0] != "parts" and all(pasted in depths for pasted in table.pasted):
            yield from _mistakes_of_sculpture(props, table, where)


def _bad_pastes(
    pastable: Mapping[str, PartTable], depths: dict[str, int]
) -> Iterator[tuple[str, str]]:
    """`depths` gets each name that can be sculpted, with how deep its pastes go."""
    order = graphlib.TopologicalSorter({name: table.pasted for name, table in pastable.items()})
    try:
        order.prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        yield cycle[0], f"it is pasted into itself: {' -> '.join(cycle)}"
    while order.is_active():
        for name in order.get_ready():
            order.done(name)
            if name in pastable and all(pasted in depths for pasted in pastable[name].pasted):
                depth = max((depths[pasted] + 1 for pasted in pastable[name].pasted), default=0)
                if depth > _DEEPEST_PASTE:
                    yield name, f"pastes may lie {_DEEPEST_PASTE} deep in each other"
                else:
                    depths[name] = depth


def _mistakes_of_sculpture(
    props: Props, table: PartTable, where: tuple[str, ...]
) -> Iterator[MistakeError]:
    group, name = where[0], where[-1]
    try:
        prop = props[name] if group == "props" else props.sculpt(table).prop(name)
    except InputError as error:
        yield MistakeError(str(error), *where, "shapes")
        return
    if group == "gates" and len(prop.pieces) < math.prod(GATE_SIZE):
        cause = "they must put something in each of the nine cells, or the gate has a hole"
        yield MistakeError(cause, group, name, "shapes")
    if group != "gates" and (table.shapes or table.stock) and not prop.pieces:
        yield MistakeError("they leave nothing within its size", *where, "shapes")
    if group != "gates" and any(color in ITEM_COLORS for color in prop.colors):
        yield MistakeError("only a gate has the colours of an item", *where)


def _work_on(table: PartTable, pastable: Mapping[str, PartTable]) -> int:
    grid = _grid_of(table)
    return _WORK_OF_KEEPING * math.prod(grid) + _work_on_shapes(table.shapes, grid, pastable)


def _work_on_shapes(shapes: Iterable[Shape], grid: Cell, pastable: Mapping[str, PartTable]) -> int:
    work = 0
    for shape in shapes:
        times = shape.times if isinstance(shape, Repeated) else 1
        work += times * (_WORK_OF_A_STROKE + _work_on_shape(shape, grid, pastable))
    return work


def _work_on_shape(shape: Shape, grid: Cell, pastable: Mapping[str, PartTable]) -> int:
    layer = grid[0] * grid[2] + _WORK_OF_A_STROKE
    match shape:
        case Box(box=(x0, y0, z0, x1, y1, z1)):
            return (x1 - x0) * (y1 - y0) * (z1 - z0)
        case Lathe():
            return len(shape.lathe) * layer
        case Tiers():
            return sum(height + 1 for _, height, _ in shape.tiers) * layer
        case Drawn():
            rows = shape.text.split()
            cells = len(rows) * max(map(len, rows), default=0) * shape.thickness
            return _WORK_OF_KEEPING * (cells + len(shape.text)) + len(rows) * _WORK_OF_A_STROKE
        case Paste() if shape.paste in pastable:
            return math.prod(_grid_of(pastable[shape.paste]))
    return math.prod(grid)


def _grid_of(table: PartTable) -> Cell:
    width, height, depth = table.size
    return width * MICRO, height * MICRO, depth * MICRO
