"""A small plan of one floor, drawn from its layout alone. North is up."""

import itertools

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.ground import room_label, room_tint
from levelsmith.export.voxels.sheet.maps import Key
from levelsmith.export.voxels.sheet.symbols import SYMBOLS, stamp
from levelsmith.pyramid import Floor, Site
from levelsmith.pyramid.features.galleries import DOOR_HALF
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.plan import CORRIDOR_HALF, ROOM_HALF
from levelsmith.pyramid.plan.switchback import crypt_stair, descent

ROUTE = "#ffffff"

_WALL, _PASSAGE, _ROUTE_EDGE = "#352c2e", "#85755f", "#1b1420"
_RIM = ROOM_HALF + 2
_SAMPLES = 3
_ROUTE_WIDTH = 3
_SYMBOL_PIXELS = (6, 12)
_LINK_HALVES = {maze.OPEN: CORRIDOR_HALF, maze.DOOR: DOOR_HALF}


def floor_plan(
    site: Site, index: int, route: NDArray[np.int64], side: int, key: Key
) -> Image.Image:
    """Draw a floor and its part of `Route.corners`, and add what it shows to `key`."""
    floor, pitch = site.floor(index), site.plan.cell_pitch
    reach = floor.radius * pitch + _RIM
    scale = side / (2 * reach + 1)
    fine = _ground(floor, reach, key).resize((side * _SAMPLES,) * 2, Image.Resampling.NEAREST)
    for on_floor, stretch in itertools.groupby(route.tolist(), key=lambda corner: corner[0]):
        if on_floor == index:
            # Through the middles of the cells, which reads better than along the walls.
            middles = ((round(x / pitch) * pitch, round(z / pitch) * pitch) for _, x, z in stretch)
            points = (np.array([*dict.fromkeys(middles)]) + reach + 0.5) * scale * _SAMPLES
            _draw_stretch(ImageDraw.Draw(fine), points)
    plan = fine.reduce(_SAMPLES)
    pixels = int(np.clip(pitch * scale * 0.8, *_SYMBOL_PIXELS))
    for kind, column, row in _marks(site, floor):
        x, y = ((cell * pitch + reach + 0.5) * scale for cell in (column, row))
        stamp(plan, SYMBOLS[kind], x, y, pixels)
        key.symbols.add(SYMBOLS[kind])
    return plan


def _draw_stretch(draw: ImageDraw.ImageDraw, points: NDArray[np.float64]) -> None:
    """A line with a dark edge, from a dot where the walker arrives."""
    for color, width in ((_ROUTE_EDGE, _ROUTE_WIDTH + 2), (ROUTE, _ROUTE_WIDTH)):
        draw.line(points.ravel().tolist(), color, width * _SAMPLES, "curve")
        draw.circle(points[0].tolist(), (width / 2 + 2) * _SAMPLES, color)


def _ground(floor: Floor, reach: int, key: Key) -> Image.Image:
    """One pixel a voxel."""
    image = Image.new("RGB", (2 * reach + 1,) * 2, _WALL)
    draw, pitch = ImageDraw.Draw(image), floor.plan.cell_pitch

    def fill(west: int, north: int, east: int, south: int, half: int, color: str) -> None:
        lo, hi = reach - half, reach + half
        box = (west * pitch + lo, north * pitch + lo, east * pitch + hi, south * pitch + hi)
        draw.rectangle(box, color)

    for column, row in _cells(floor, floor.cells <= maze.RUBBLE):
        fill(column, row, column, row, CORRIDOR_HALF, _PASSAGE)
    for links, (dx, dz) in zip(floor.links, ((1, 0), (0, 1)), strict=True):
        for kind, half in _LINK_HALVES.items():
            for column, row in _cells(floor, links == kind):
                fill(column, row, column + dx, row + dz, half, _PASSAGE)
    for room in floor.rooms:
        key.tints[room_label(room.kind.name)] = room_tint(room.kind.name)
        fill(*room.rect, ROOM_HALF, room_tint(room.kind.name))
    return image


def _marks(site: Site, floor: Floor) -> list[tuple[str, float, float]]:
    """The kind, column and row of each symbol, the most telling last."""
    marks: list[tuple[str, float, float]] = []
    if site.settings.floors.secret_passages:
        for links, (dx, dz) in zip(floor.links, ((0.5, 0), (0, 0.5)), strict=True):
            panels = _cells(floor, links == maze.SECRET)
            marks += [("secret_passage", column + dx, row + dz) for column, row in panels]
    marks += [("pit", column, row) for column, row in _cells(floor, floor.cells == maze.PIT)]
    marks += [("stair", *stair.foot) for stair in floor.stairs]
    if floor.index == len(site.plan.floors) - 1:
        way_in = descent(site.plan)
        marks.append(("stair", 2 * way_in.landings[-1][0], way_in.row))
    if floor.index:
        return marks + [("stair_down", *stair.head) for stair in site.floor(floor.index - 1).stairs]
    way_out = crypt_stair(site.plan)
    return [*marks, ("stair_down", 2 * way_out.landings[0][0], way_out.row)]


def _cells(floor: Floor, chosen: NDArray[np.bool_]) -> list[list[int]]:
    """The column and row of each chosen cell."""
    return list((np.argwhere(chosen)[:, ::-1] - floor.radius).tolist())
