"""Ways on a map: dashes around what runs over or under, signs for shafts, and a tag at each end."""

import math

import numpy as np
from PIL import ImageDraw

from levelsmith.export.voxels.sheet.interior.inking import LEAST_SCALE_FOR_DETAIL
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import Plan, meets_floor
from levelsmith.export.voxels.sheet.interior.space import Space
from levelsmith.export.voxels.sheet.interior.ways import End, Way
from levelsmith.export.voxels.sheet.lettering import letter, width_of
from levelsmith.export.voxels.sheet.maps import Map, Point
from levelsmith.export.voxels.sheet.symbols import DROP, LADDER, WAY_END, WAY_INK
from levelsmith.voxel.box import FACINGS

_SHAFT_SIGNS = {"ladder": LADDER, "drop": DROP}
_DIM_STEP = "#8d929b"
_TEXT_SIZES, _SIZE_IN_CELLS = (11, 19), 1.3
# A tag lies within so many of its own heights of its end. Each of them costs this much.
_REACH, _PULL = 6, 0.16
# On a smaller map, a tag with words would cover a whole room.
_LEAST_SCALE_FOR_WORDS = 8


def draw_course(drawn: Map, plan: Plan, way: Way, floor: int) -> None:
    """All of a way but the flights that belong to the plan, which is that of `floor`."""
    draw, scale = ImageDraw.Draw(drawn.image), drawn.scale
    own = [flight for flight in way.flights if meets_floor(flight, way, floor)]
    solid = {(x, z) for flight in own for x, _, z in flight.tolist()}
    columns = dict.fromkeys((x, z) for x, _, z in way.cells.tolist())

    def edge(x: int, z: int, dx: int, dz: int, length: float) -> list[Point]:
        px, py = drawn.point((x + dx / 2, 0, z + dz / 2))
        half = length * scale / 2
        return [(px - dz * half, py - dx * half), (px + dz * half, py + dx * half)]

    if scale >= LEAST_SCALE_FOR_DETAIL:
        for flight in way.flights:
            heights = {(x, z): y for x, y, z in flight.tolist() if (x, z) not in solid}
            for (x, z), y in heights.items():
                for dx, dz in ((1, 0), (0, 1)):
                    if heights.get((x + dx, z + dz), y) != y:
                        draw.line(edge(x, z, dx, dz, 1), _DIM_STEP)
    for x, z in (column for column in columns if column not in solid):
        for dx, dz in FACINGS:
            if (x + dx, z + dz) not in columns:
                draw.line(edge(x, z, dx, dz, 0.5), WAY_INK, 1 + int(scale // 9))
    for shaft in way.shafts:
        drawn.stamp(_SHAFT_SIGNS[shaft.kind], shaft.cells.mean(axis=0).tolist())


def draw_tags(drawn: Map, space: Space, level: Interior, way: Way, floor: int) -> None:
    """The way's letter at each of its ends on this floor, and if that fits, where it leads."""
    size = round(float(np.clip(_SIZE_IN_CELLS * drawn.scale, *_TEXT_SIZES)))
    ends = [end for end in way.ends if end.floor == floor]
    is_detailed = drawn.scale >= LEAST_SCALE_FOR_DETAIL
    if way.leads_outdoors and is_detailed:
        for end in ends:
            _draw_tag(drawn, space, "way in", size, drawn.point(end.middle))
    # On a small map, dashes alone join two ends that lie on the same floor.
    if len(way.ends) < 2 or (ends == way.ends and not is_detailed):
        return
    for end in ends:
        words = _whither(level, way, end) if drawn.scale >= _LEAST_SCALE_FOR_WORDS else ""
        for text in dict.fromkeys([f"{way.letter}: {words}" if words else way.letter, way.letter]):
            if _draw_tag(drawn, space, text, size, drawn.point(end.middle)):
                drawn.legend.add(WAY_END)
                break


def _whither(level: Interior, way: Way, end: End) -> str:
    others = [each for each in way.ends if each is not end]
    other = next((each for each in others if each.floor != end.floor), others[0])
    if other.floor == end.floor:
        return (
            ""
            if end.is_way_in == other.is_way_in
            else f"one way {'in' if end.is_way_in else 'out'}"
        )
    title = level.stack.storeys[other.floor].title.lower()
    if not end.is_way_in:
        return f"from {title}"
    if not other.is_way_in:
        return f"one way to {title}"
    return f"{'up' if other.floor > end.floor else 'down'} to {title}"


def _draw_tag(drawn: Map, space: Space, text: str, size: int, target: Point) -> bool:
    height = size * 1.4
    width = max(width_of(text, size) + 0.8 * size, height)
    (x, y), reach = target, _REACH * height
    area = x - reach - width / 2, y - reach, x + reach + width / 2, y + reach
    found = space.best_place((width + 4, height + 4), area, target, _PULL / height)
    if found is None:
        return False
    (x, y), draw = found[1], ImageDraw.Draw(drawn.image)
    space.take((x, y), (width, height))
    straight = (width - height) / 2
    root = min(max(target[0], x - straight), x + straight), y
    if math.dist(root, target) > height / 2:
        draw.line([root, target], WAY_INK, 1 + size // 14)
        draw.circle(target, size / 5, WAY_INK)
    corners = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    draw.rounded_rectangle(corners, int(height / 2), WAY_INK)
    letter(draw, (x, y), text, size, "#ffffff", room=width, anchor="mm")
    return True
