"""Meshing a whole tomb, with corner occlusion, beside zmesh's marching cubes in C++.

Both go from voxels in memory to arrays of vertices, on one thread. zmesh gets the easier job: a
ready mask of what is filled, so no materials, no faces under water, no normals and no occlusion.
Its surface is bevelled and unmerged, so the two meshes differ.
"""

import functools

import numpy as np
import zmesh

from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import pyramid
from levelsmith.voxel import CHUNK, mesh
from levelsmith.voxel.mesh_region import mesh_blocks

_CASES = {
    "default tomb": {},
    "densest tomb": {"floors": {"per_chunk_max": 4, "complexity": 1, "room_density": 1}},
}


def ours(region):
    return [(mesh.corners(quads), mesh.shades(quads)) for _, quads in mesh_blocks(region)]


def theirs(filled):
    mesher = zmesh.Mesher((1, 1, 1))
    mesher.mesh(filled)
    return mesher.get(1, normals=False)


def run() -> list[Comparison]:
    rows = []
    for name, settings in _CASES.items():
        region = pyramid.create_world(seed=11, settings=settings).whole()
        opaque = region.palette.table(lambda each: each.kind in ("solid", "lava") and not each.host)
        filled = np.pad(opaque[region.voxels], 1)
        our_time = best_cpu_seconds(functools.partial(ours, region), 4)
        # zmesh takes either order of memory, and the faster one counts.
        their_time = min(
            best_cpu_seconds(functools.partial(theirs, each), 1) for each in (filled, filled.T) * 2
        )
        chunks, work = region.box.volume / CHUNK**3, f"Mesh the {name}, with occlusion"
        rows.append(
            Comparison(work, chunks / our_time, "zmesh", chunks / their_time, "chunks/s", 5)
        )
    return rows
