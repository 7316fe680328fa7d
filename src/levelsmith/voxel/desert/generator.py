"""The desert's scenery as a detail generator: it records a tile once, and paints any box."""

from collections.abc import Iterator, Mapping
from typing import Any

from levelsmith.core.caching import cached_method
from levelsmith.core.randomness import decision_key, seed_key
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.voxel.box import Box
from levelsmith.voxel.desert.materials import MATERIALS
from levelsmith.voxel.desert.patch import DEEPEST, TALLEST, Patch
from levelsmith.voxel.desert.settings import DesertSettings
from levelsmith.voxel.desert.tiles import TILE, Claim, claims
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.painting.drawing import Drawing, paint
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.terrain.ground import Terrain
from levelsmith.voxel.world import DetailGenerator
from levelsmith.voxel.world.canvas import Canvas

# Bare ground around `keep_clear`, in cells.
CLEARANCE = 16

_PLANS_KEPT, _DRAWINGS_KEPT = 256, 24


class Desert(DetailGenerator):
    """Dresses the terrain, which must be the world's, except over and under `keep_clear`."""

    materials = MATERIALS

    def __init__(
        self,
        seed: Seed,
        terrain: Terrain,
        settings: DesertSettings | Mapping[str, Any] | None = None,
        keep_clear: Box | None = None,
    ) -> None:
        self.settings = DesertSettings.parse(settings)
        self._terrain = terrain
        self._key = decision_key(seed_key(seed_text(seed)), "desert")
        self._clear = keep_clear and keep_clear.grown(CLEARANCE, 0, CLEARANCE).layers(0, 1)
        self._plan = cached_method(self._plan_tile, _PLANS_KEPT)
        self._drawing = cached_method(self._draw_tile, _DRAWINGS_KEPT)

    def touches(self, box: Box) -> bool:
        if not self.settings.enabled:
            return False
        if self._clear:
            (x0, _, z0), (x1, _, z1) = box
            (west, _, north), (east, _, south) = self._clear
            if west <= x0 and x1 <= east and north <= z0 and z1 <= south:
                return False
        return any(self._tiles_with_scenery(box))

    def detail(self, canvas: Canvas) -> None:
        for tile in self._tiles_with_scenery(canvas.box):
            paint(canvas, [self._drawing(canvas.palette, *tile)])

    def _tiles_with_scenery(self, box: Box) -> Iterator[tuple[int, int]]:
        """The tiles that have a patch in the box."""
        (x0, _, z0), (x1, _, z1) = box
        for z in range(z0 - z0 % TILE, z1, TILE):
            for x in range(x0 - x0 % TILE, x1, TILE):
                for claim in self._plan(x, z):
                    if claim.box.meets(box):
                        yield x, z
                        break

    def _plan_tile(self, x: int, z: int) -> tuple[Claim, ...]:
        """The claims that may be drawn, each with all the layers that it could change."""
        planned = []
        for scenery, box, key in claims(self._key, self.settings.density, x, z):
            in_the_way = self._clear and self._clear.meets(box)
            if in_the_way or not getattr(self.settings, scenery.setting):
                continue
            ground = self._terrain.heights(box)
            bottom, top = int(ground.min()) - DEEPEST, int(ground.max()) + TALLEST
            if self._terrain.bottom is None or self._terrain.bottom <= bottom:
                planned.append(Claim(scenery, box.layers(bottom, top + 1), key))
        return tuple(planned)

    def _draw_tile(self, palette: Palette, x: int, z: int) -> Drawing:
        painter = Painter(palette, self._key)
        painter.begin(0, "desert")
        planned = self._plan(x, z)
        for scenery, box, key in planned:
            patch = Patch(box, key, self._terrain, painter)
            if patch.walkable:
                scenery.draw(patch)
        bottom = min(claim.box.lo[1] for claim in planned)
        top = max(claim.box.hi[1] for claim in planned)
        return Drawing([painter.finish()], range(bottom, top))
