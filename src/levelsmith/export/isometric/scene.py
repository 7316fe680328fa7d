"""What a picture shows: a region's quads in batches, and the paint on each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelsmith.export.isometric.camera import Floats
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh import CLEAR, FACE, SHADES, VALUE, Quads, corners, look_of
from levelsmith.voxel.mesh_region import BLOCK, Instances, mesh_blocks, mesh_models, model_instances
from levelsmith.voxel.microvoxels import MICRO
from levelsmith.voxel.region import Region
from levelsmith.voxel.textures import SPAN, TEXELS, glows, opacity, texture

# A paint is a row of red, green, blue, opacity, glow, and whether it is terrain. The first rows
# are the materials, by voxel value, which take their colour from textures. Models' colours follow.
OPACITY, GLOW, TERRAIN = 3, 4, 5
# A surface is `paint << FACE_BITS | face`.
FACE_BITS = 3

_NO_QUADS = np.zeros((0, SHADES.stop), np.int16)


class Batch(NamedTuple):
    """Quads drawn at each of `places`, in voxels from the region's origin."""

    quads: Quads
    places: Floats
    unit: float = 1
    """The size of the quads' cells."""
    first_paint: int = 0
    """What to add to a quad's value to get its paint."""


class Meshes:
    """Batches in a few flat arrays. A copy is one batch at one of its places."""

    def __init__(self, batches: Sequence[Batch]) -> None:
        self._batches = batches
        quads = np.concatenate([_NO_QUADS, *(each.quads for each in batches)])
        self.corners = corners(quads)
        self.surfaces = quads[:, VALUE].astype(np.int32) << FACE_BITS | quads[:, FACE]
        self.places = np.concatenate([np.zeros((0, 3)), *(each.places for each in batches)])
        counts = np.array([len(each.places) for each in batches], np.int64)
        self._batch_of = np.arange(len(batches)).repeat(counts)
        self._starts = np.cumsum([0, *(len(each.quads) for each in batches)])
        paints = np.array([each.first_paint for each in batches], np.int64)
        self.copies = np.column_stack([self._starts[:-1], self._starts[1:], paints])[self._batch_of]
        """For each copy: its first quad, the end of its quads, and its first paint."""
        self.units = np.array([each.unit for each in batches], np.float64)[self._batch_of]

    def bounds_along(self, axes: Floats) -> tuple[Floats, Floats]:
        """How far each copy may reach along each axis: a block, or else the cell of a model."""
        sides, along = np.where(self.units == 1, BLOCK, 1)[:, None], self.places @ axes.T
        behind, ahead = axes.clip(max=0).sum(axis=1), axes.clip(min=0).sum(axis=1)
        return along + sides * behind, along + sides * ahead

    def extremes(self, axes: Floats) -> Floats:
        """A few points, among which are both ends of the meshes along each of these axes."""

        def outermost(points: Floats) -> Floats:
            along = axes @ points.T
            return points.take(np.concatenate([along.argmin(axis=1), along.argmax(axis=1)]), axis=0)

        def of_batches(is_chosen: NDArray[np.bool_]) -> list[Floats]:
            found = []
            for number in dict.fromkeys(self._batch_of[is_chosen].tolist()):
                _, places, unit, _ = self._batches[number]
                own = self.corners[self._starts[number] : self._starts[number + 1]]
                found.append(outermost(own.reshape(-1, 3).astype(float)) * unit + outermost(places))
            return found

        is_model = self.units != 1
        of_cubes = np.concatenate([np.zeros((0, 3)), *of_batches(~is_model)])
        if len(of_cubes):
            # Most models lie well within the cubes, along these axes and the world's own.
            every_axis = np.vstack([axes, np.eye(3)])
            (lo, hi), reached = self.bounds_along(every_axis), of_cubes @ every_axis.T
            is_model &= ((lo <= reached.min(axis=0)) | (hi >= reached.max(axis=0))).any(axis=1)
        return np.concatenate([of_cubes, *of_batches(is_model)])


class Scene:
    """A region, less what lies at or over `ceiling` (a world y for each column, as [z, x])."""

    def __init__(
        self, region: Region, ceiling: NDArray[np.int64], extras: Sequence[Instances] = ()
    ) -> None:
        self._materials = region.palette.materials
        solid: list[Batch] = []
        clear: list[Batch] = []
        is_clear = region.palette.table(look_of) == CLEAR
        self._is_shown = np.zeros(MOST_MATERIALS, bool)
        # The shading finds corners for itself, pixel by pixel.
        for origin, quads in mesh_blocks(region, ceiling, occlusion=False):
            place = np.subtract([origin], region.origin).astype(np.float64)
            self._is_shown[quads[:, VALUE]] = True
            are_clear = is_clear.take(quads[:, VALUE])
            for batches, chosen in ((solid, ~are_clear), (clear, are_clear)):
                batches += [Batch(quads.compress(chosen, axis=0), place)] if chosen.any() else []
        paints = [
            (*rgb(each.color), opacity(each), glows(each), "terrain" in each.tags)
            for each in self._materials
        ]
        paints += paints[:1] * (MOST_MATERIALS - len(paints))
        turned, placings = [], []
        for model, glowing, cells, turns in [*model_instances(region), *extras]:
            places = cells - region.origin
            kept = cells[:, 1] < ceiling[places[:, 2], places[:, 0]]
            places, turns = places[kept].astype(np.float64), turns[kept]
            for turn in sorted(set(turns.tolist())):
                turned.append((model, turn))
                # A model's values start at 1.
                placings.append((places[turns == turn], len(paints) - 1))
            if len(places):
                paints += [
                    (*rgb(color), 1, glow, False)
                    for color, glow in zip(model.colors, glowing, strict=True)
                ]
        for quads, (places, first_paint) in zip(mesh_models(turned), placings, strict=True):
            solid.append(Batch(quads, places, 1 / MICRO, first_paint))
        self.solid, self.clear = Meshes(solid), Meshes(clear)
        self.is_empty = not solid and not clear
        self.paints = np.array(paints, np.float64)

    def extremes(self, axes: Floats) -> Floats:
        """A few points of the scene, among which are both of its ends along each of these axes."""
        return np.concatenate([self.solid.extremes(axes), self.clear.extremes(axes)])

    def textures(self, scale: float) -> NDArray[np.uint8]:
        """The materials' textures, shrunk so that no detail is finer than a pixel at this scale."""
        texels = TEXELS
        while texels > max(scale / 2, 1):
            texels //= 2
        size = SPAN * texels, SPAN * texels
        shrunk = np.zeros((len(self._materials), *size, 3), np.uint8)
        for value in np.flatnonzero(self._is_shown).tolist():
            picture = Image.fromarray(texture(self._materials[value]))
            shrunk[value] = np.asarray(picture.resize(size, Image.Resampling.BOX))
        return shrunk

    def plain_colors(self) -> NDArray[np.uint8]:
        """In place of `textures`, only the colour of each material."""
        colors = [rgb(each.color) for each in self._materials]
        return np.tile(np.array(colors, np.uint8)[:, None, None], (1, SPAN, SPAN, 1))
