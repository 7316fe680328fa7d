"""Where plugins may draw. What they drew elsewhere would be missing from the level's files."""

from collections.abc import Iterator, Mapping

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.painting.drawing import Recording
from levelsmith.voxel.painting.operations import CHANGE, PASTE, SHAPE
from levelsmith.voxel.painting.strokes import LAYER, NUMBER, X0, X1, Table
from levelsmith.voxel.world import MARGIN


def confines_of(site: Site) -> Box:
    """All that a whole tomb's region holds."""
    return site.bounds.grown(MARGIN, MARGIN, MARGIN)


def check_confines(
    site: Site, recording: Recording, palette: Palette, names: Mapping[int, str]
) -> None:
    """Refuse what lies beyond the confines. `names` has the features to check, by layer."""
    confines = confines_of(site)
    for layer, verb, box in _strays(site, recording, palette):
        if layer in names:
            raise InputError(
                f"the feature {names[layer]} {verb} from {box.lo} to {box.hi}, out in the desert; "
                f"it must keep from {confines.lo} to {confines.hi}, which is `site.bounds` and "
                f"{MARGIN} cells around"
            )


def _strays(site: Site, recording: Recording, palette: Palette) -> Iterator[tuple[int, str, Box]]:
    """The layer and the box of each stroke, prop and mark that would show beyond the confines."""
    confines = confines_of(site)
    ground = [palette.value(material.name) for material in site.terrain.materials]
    for box, layer, number in _reaching_out(recording.strokes, confines):
        # A box may be larger than it needs to be, as long as it changes nothing out there.
        change = recording.changes[recording.operations[number, CHANGE]]
        fills_air = change[0] != 0 or recording.operations[number, SHAPE] == PASTE
        if fills_air or ((change[ground] != ground).any() and _cuts_ground(site, box)):
            yield layer, "paints", box
    for box, layer, _ in _reaching_out(recording.anchors, confines):
        yield layer, "puts a prop", box
    for layer, marker in recording.markers:
        if not confines.holds(marker.position):
            yield layer, "marks a place", Box.spanning(marker.position, marker.position)


def _reaching_out(strokes: Table, confines: Box) -> Iterator[tuple[Box, int, int]]:
    lo, hi = strokes[:, X0:X1], strokes[:, X1:LAYER]
    reaches_out = ((lo < confines.lo) | (hi > confines.hi)).any(axis=1) & np.all(lo < hi, axis=1)
    for row in strokes[reaches_out].tolist():
        yield Box(tuple(row[X0:X1]), tuple(row[X1:LAYER])), row[LAYER], row[NUMBER]


def _cuts_ground(site: Site, box: Box) -> bool:
    """Whether a box could meet ground beyond the confines. A shaft up to the sky does not."""
    confines = confines_of(site)
    top = confines.hi[1]
    only_rises = confines.contains(box.layers(min(box.lo[1], top - 1), top))
    return not only_rises or int(site.terrain.heights(box).max()) >= top
