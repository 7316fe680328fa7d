"""A whole tomb as meshes, in thin boxes, so that a viewer can draw only what lies near a cut."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel import mesh
from levelsmith.voxel.box import Box
from levelsmith.voxel.light import Light, light_of
from levelsmith.voxel.mesh_region import Instances, mesh_box, model_instances
from levelsmith.voxel.mesh_shades import FULL_SKY
from levelsmith.voxel.mesh_wire import packed_mesh
from levelsmith.voxel.region import Region

_STEPS = (96, 8, 96)
_TOP = 2
# The deepest occlusion, and sky just too dim for sun: the galleries stand out from cut stone.
_LID_SHADE = 3 | 51 << 2


def scene_messages(region: Region) -> Iterator[bytes]:
    """Each box twice: what the sky reaches or the region's sides show, and the rest."""
    light = light_of(region)
    placed = _instances_by_box(region, light)
    known: set[str] = set()
    for index, box in _boxes(region.box):
        quads = mesh_box(region, box, light)
        quads[_on_sides(quads, box, region.box), mesh.SHADES] = FULL_SKY
        under_sky = mesh.shades(quads).sky.any(axis=1)
        for outside in (True, False):
            chosen, instances = quads[under_sky == outside], placed[*index, outside]
            if len(chosen) or instances:
                notes = {"outside": outside}
                yield packed_mesh(region.palette, box, chosen, instances, light, known, notes)


def section_messages(layer: Region) -> Iterator[bytes]:
    for _, box in _boxes(layer.box):
        quads = mesh_box(layer, box, occlusion=False)
        quads[:, mesh.SHADES] = _LID_SHADE
        yield packed_mesh(layer.palette, box, quads[quads[:, mesh.FACE] == _TOP])


def _grid_origin(whole: Box) -> NDArray[np.int64]:
    """Layers keep to the world's grid, as floors do."""
    x, y, z = whole.lo
    return np.array([x, y - y % _STEPS[1], z])


def _boxes(whole: Box) -> Iterator[tuple[tuple[int, ...], Box]]:
    origin = _grid_origin(whole)
    for index in itertools.product(*map(range, -((origin - whole.hi) // _STEPS))):
        lo = origin + np.multiply(index, _STEPS)
        yield index, Box(tuple(lo.tolist()), tuple((lo + _STEPS).tolist())).overlap(whole)


def _on_sides(quads: mesh.Quads, box: Box, whole: Box) -> NDArray[np.bool_]:
    fronts = quads[:, mesh.CELL] + mesh.NORMALS[quads[:, mesh.FACE]] + np.array(box.lo)
    return np.asarray(((fronts < whole.lo) | (fronts >= whole.hi)).any(axis=1))


def _instances_by_box(region: Region, light: Light) -> dict[tuple[int, ...], list[Instances]]:
    """By the index of a box, followed by whether the sky reaches them."""
    placed = defaultdict(list)
    origin = _grid_origin(region.box)
    for each in model_instances(region):
        x, y, z = (each.cells - region.origin).T
        keys = np.column_stack([(each.cells - origin) // _STEPS, light.sky[y, z, x] > 0])
        rows = defaultdict(list)
        for row, key in enumerate(map(tuple, keys.tolist())):
            rows[key].append(row)
        for key, chosen in rows.items():
            placed[key].append(each._replace(cells=each.cells[chosen], turns=each.turns[chosen]))
    return placed
