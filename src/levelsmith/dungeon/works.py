"""The dungeon as a detail generator: it records the recipe once, and then paints any box."""

from levelsmith.core.caching import cached_method
from levelsmith.core.errors import InputError
from levelsmith.dungeon import layers
from levelsmith.dungeon.passages import build_passages
from levelsmith.dungeon.plan import Plan
from levelsmith.dungeon.plugins import BuiltRoom, Kit, Site
from levelsmith.dungeon.rooms import build_rooms
from levelsmith.dungeon.settings import Settings
from levelsmith.dungeon.way_in import build_way_in
from levelsmith.themes import Theme
from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Item, Palette
from levelsmith.voxel.painting.anchors import ANCHOR_REACH
from levelsmith.voxel.painting.drawing import Drawing, Recording, paint
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.strokes import LAYER, X0, X1
from levelsmith.voxel.world import DetailGenerator
from levelsmith.voxel.world.canvas import Canvas

TORCH = Item("torch", "#ffb24a", light=13)
# One generator may serve several worlds, each of which has a palette of its own.
_PALETTES_KEPT = 2


class Works(DetailGenerator):
    reach = ANCHOR_REACH

    def __init__(self, plan: Plan, theme: Theme, settings: Settings, key: int, kit: Kit) -> None:
        self._plan, self._theme, self._settings, self._key = plan, theme, settings, key
        self._kit = kit
        self.materials = theme.materials_with(tuple(kit.materials))
        self.items = (TORCH, *kit.items)
        self.recording = cached_method(self._record, _PALETTES_KEPT)
        self._drawing = cached_method(self._draw, _PALETTES_KEPT)

    def touches(self, box: Box) -> bool:
        return box.meets(self._plan.bounds)

    def detail(self, canvas: Canvas) -> None:
        paint(canvas, [self._drawing(canvas.palette)])

    def _record(self, palette: Palette) -> Recording:
        plan, painter = self._plan, Painter(palette, self._key)
        if plan.layout.well:
            build_way_in(plan.layout.well, self._theme, painter)
        build_passages(plan, self._theme, self._settings, painter)
        unfinished = {kind.name for kind in self._kit.kinds}
        # Where a corridor runs along a room's wall, the room has the last word on its material.
        interiors = build_rooms(plan.rooms, self._theme, self._settings, painter, unfinished)
        if not self._kit.draws:
            return painter.finish()
        rooms = {interior.room.name: BuiltRoom(interior) for interior in interiors}
        self._kit.draw(Site(plan.flow, rooms, plan.bounds), painter)
        return _within(plan.bounds, painter.finish())

    def _draw(self, palette: Palette) -> Drawing:
        (_, bottom, _), (_, top, _) = self._plan.bounds
        return Drawing([self.recording(palette)], range(bottom, top))


def _within(bounds: Box, recording: Recording) -> Recording:
    """What a plugin painted outside the bounds would be in some chunks and not in others."""
    strokes = recording.strokes
    for row in strokes[strokes[:, LAYER] == layers.PLUGINS].tolist():
        box = Box(tuple(row[X0:X1]), tuple(row[X1:LAYER]))
        if box.volume and not bounds.contains(box):
            raise InputError(
                f"a plugin paints from {box.lo} to {box.hi}, which is not all within the "
                f"dungeon's bounds, from {bounds.lo} to {bounds.hi}"
            )
    return recording
