"""The props of a floor: those of its corridors and of its rooms, in one pass."""

import numpy as np

from levelsmith.pyramid.features.dressing.corridors import corridor_spots
from levelsmith.pyramid.features.dressing.looks import look_of
from levelsmith.pyramid.features.dressing.rooms import FURNISHERS, room_spots
from levelsmith.pyramid.features.dressing.spots import furnish, moved
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.voxel.painting.painter import Painter


@floor_feature("dressing", when=lambda settings: settings.decor.enabled)
def floor_props(floor: Floor, painter: Painter) -> None:
    tables = [corridor_spots(floor, painter.key("wall"))]
    for room in floor.rooms:
        if room.kind.name in FURNISHERS:
            height, size, _ = room.box.shape
            spots = room_spots(room.kind.name, size, height, floor.plan.cell_pitch)
            tables.append(moved(spots, room.box.lo))
    spots = np.concatenate(tables)
    draws = floor.draws(painter.key("spot"), spots)
    furnish(painter, floor.settings.decor, look_of(floor), spots, draws)
