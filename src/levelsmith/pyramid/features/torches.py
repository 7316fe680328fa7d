"""Wall torches, at a jittered stride along each straight run of wall."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, mix
from levelsmith.pyramid import switchback
from levelsmith.pyramid.features.descent import LANDING
from levelsmith.pyramid.features.entrance import hall_box, plaza_box
from levelsmith.pyramid.features.stairs import STAIR_HALF
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.settings import Settings, Torches
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import FACINGS, Box
from levelsmith.voxel.painter import Painter

Numbers = NDArray[np.int64]

# Over a walker's head, wherever the ceiling allows.
_HEIGHT = 2
_FACINGS = np.array(FACINGS)


def _is_lit(settings: Settings) -> bool:
    return settings.torches.enabled


def _strides(settings: Torches, keys: Numbers, lengths: Numbers) -> tuple[Numbers, ...]:
    """For runs of these lengths: each torch's run, how far along it hangs, and a draw for it."""
    jitter = round((settings.spacing_max - settings.spacing_min) * (1 - settings.density))
    most = int(lengths.max(initial=0)) // settings.spacing_min + 1
    draws = mix(keys[:, None], np.arange(most))
    strides = settings.spacing_min + below(draws, jitter + 1)
    # The first is half a stride in, so that a short run has one too.
    strides[:, 0] = np.minimum(strides[:, 0], lengths) // 2
    offsets = strides.cumsum(axis=1)
    hung = offsets < lengths[:, None]
    return np.nonzero(hung)[0], offsets[hung], draws[hung]


@floor_feature("lights", when=_is_lit)
def corridor_torches(floor: Floor, painter: Painter) -> None:
    """Each hangs on either side of its run, or on the side that has a wall there."""
    step, side = floor.plan.cell_pitch, 2 * floor.radius + 1
    corner = np.array(floor.middle(-floor.radius, -floor.radius))
    corner[1] += min(_HEIGHT, floor.headroom - 1)
    east, south = floor.links
    # The southward pass is the eastward one with rows and columns swapped.
    for southward, (along, across) in enumerate(((east, south), (south.T, east.T))):
        edges = np.diff(along == maze.OPEN, axis=1, prepend=False)
        rows, ends = (each.reshape(-1, 2) for each in np.nonzero(edges))
        rows, first, count = rows[:, 0], ends[:, 0], ends[:, 1] - ends[:, 0]
        keys = mix(painter.key("run", floor.index, southward), rows * side + first)
        run, offset, draw = _strides(
            floor.settings.torches, keys, count * step + 2 * CORRIDOR_HALF + 1
        )
        row = rows[run]
        column, into_cell = np.divmod(first[run] * step + offset, step)
        far = draw & 1
        # A secret passage counts as an opening even where it is not drawn.
        is_open = (across != maze.WALL) & (across != maze.INSIDE)
        in_cell = into_cell <= 2 * CORRIDOR_HALF
        far ^= in_cell & is_open[row - 1 + far, column]
        cells = np.tile(corner, (len(run), 1))
        cells[:, 2 * southward] += column * step + into_cell - CORRIDOR_HALF
        cells[:, 2 - 2 * southward] += row * step + (2 * far - 1) * CORRIDOR_HALF
        painter.hang("torch", cells, 2 * far + southward)


def _line_walls(painter: Painter, settings: Torches, boxes: list[Box], key: int) -> None:
    """Hang torches around the inside of each box. Those at a doorway find no wall, and drop."""
    lo, hi = np.array(boxes, np.int64).reshape(-1, 2, 3).transpose(1, 0, 2)
    starts = np.tile(lo, (4, 1, 1))
    starts[..., 1] += np.minimum(hi[:, 1] - lo[:, 1] - 1, _HEIGHT)
    starts[2, :, 2], starts[3, :, 0] = hi[:, 2] - 1, hi[:, 0] - 1
    lengths = np.tile((hi - lo)[:, ::2].T, (2, 1)).ravel()
    wall, offset, _ = _strides(settings, mix(key, np.arange(len(lengths))), lengths)
    turns = wall // max(len(boxes), 1)
    cells = starts.reshape(-1, 3)[wall]
    cells[:, ::2] += np.abs(_FACINGS[turns, ::-1]) * offset[:, None]
    painter.hang("torch", cells, turns)


@floor_feature("lights", when=_is_lit)
def room_torches(floor: Floor, painter: Painter) -> None:
    boxes = [room.box for room in floor.rooms]
    _line_walls(painter, floor.settings.torches, boxes, painter.key("walls", floor.index))


@floor_feature("lights", when=_is_lit)
def stair_torches(floor: Floor, painter: Painter) -> None:
    """One halfway up each stair."""
    for stair in floor.stairs:
        (x0, y, z0), (x1, _, z1) = floor.middle(*stair.foot), floor.middle(*stair.head)
        turn = stair.turn + 1
        dx, dz = FACINGS[turn % 4]
        x, z = (x0 + x1) // 2 - dx * STAIR_HALF, (z0 + z1) // 2 - dz * STAIR_HALF
        painter.hang("torch", (x, y + floor.plan.pitch // 2 + 1, z), turn)


@feature("lights", when=_is_lit)
def landmark_torches(site: Site, painter: Painter) -> None:
    plan = site.plan
    boxes = [hall_box(plan), plaza_box(plan), plan.burial_chamber]
    _line_walls(painter, site.settings.torches, boxes, painter.key("walls"))
    for stair in (switchback.descent(plan), switchback.crypt_stair(plan)):
        for side, y in stair.landings:
            x, z = side * (LANDING + STAIR_HALF), stair.row * plan.cell_pitch + 2
            painter.hang("torch", plan.at(x, y + 1 + _HEIGHT, z), FACINGS.index((-side, 0)))
