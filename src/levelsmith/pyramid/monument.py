"""The pyramid as a detail generator: it records the recipe once a part, and paints any box."""

import threading
import weakref
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from levelsmith.core.caching import cached_method
from levelsmith.core.collector import collector_paused
from levelsmith.core.errors import InputError
from levelsmith.core.seeds import Seed, seed_text
from levelsmith.pyramid.confines import check_confines, confines_of
from levelsmith.pyramid.features.rooms import furnished_rooms
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.materials import ITEMS, MATERIALS
from levelsmith.pyramid.phases import PHASES, Feature
from levelsmith.pyramid.plugins import Plugin, load_kit
from levelsmith.pyramid.recipe import RECIPE
from levelsmith.pyramid.seals import GEMS
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import CHUNK, Box, Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.materials import Item, Palette
from levelsmith.voxel.painting.anchors import ANCHOR_REACH
from levelsmith.voxel.painting.drawing import EVERY_LAYER, Drawing, Recording, paint
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.promises import Gate, Pickup
from levelsmith.voxel.terrain.ground import Terrain
from levelsmith.voxel.world import DetailGenerator
from levelsmith.voxel.world.canvas import Canvas

# A floor's features may reach this far under its slab, and up through the floor above.
_REACH_UNDER_SLAB = 4
# The caches hold the recordings of about this many grid cells.
_CELLS_KEPT = 200_000
_LEAST_KEPT = 4

# A feature that is switched on, after the number of its layer of paint.
_Layer = tuple[int, Feature]


class _PlacesAndPromises(NamedTuple):
    """What a recording says of the level, apart from its voxels."""

    places: Sequence[Marker]
    promises: Sequence[Gate | Pickup]


class Monument(DetailGenerator):
    """The buried pyramid. It fits any world that has the same terrain."""

    reach = ANCHOR_REACH
    phases = PHASES

    def __init__(
        self, seed: Seed, settings: Settings, terrain: Terrain, plugins: Iterable[Plugin] = ()
    ) -> None:
        self.kit = load_kit(plugins)
        self.site = Site(seed_text(seed), settings, terrain, self.kit.room_kinds)
        self.plan = self.site.plan
        gems = GEMS[: self.plan.seals]
        self.materials = (*MATERIALS, *self.kit.materials, *(gem.stone for gem in gems))
        keys = [Item(gem.key, getattr(settings.materials, gem.stone.name).color) for gem in gems]
        self.items = (*ITEMS, *self.kit.items, *keys)
        self._notes: dict[int | None, _PlacesAndPromises] = {}
        """For each floor that has been recorded, and for the site. They outlast the recordings."""
        self._features = sorted(self.kit.features, key=lambda feature: PHASES.index(feature.phase))
        self._layers = [
            (layer, feature)
            for layer, feature in enumerate(self._features)
            if feature.when is None or feature.when(settings)
        ]
        self._plugins_by_layer = self._layers_of_plugins()
        self.extent: Box = self.site.bounds
        if self._plugins_by_layer:
            # A carve's lining and a prop's support lie beside it.
            self.extent = confines_of(self.site).grown(*ANCHOR_REACH)
        cells = (2 * self.plan.grid_radius(self.plan.floors[0]) + 1) ** 2
        floors_kept = max(_CELLS_KEPT // cells, _LEAST_KEPT)
        slabs_kept = max(floors_kept * self.plan.pitch // CHUNK, _LEAST_KEPT)
        self._site_recording = cached_method(self._record_site, _LEAST_KEPT)
        self._floors_kept: LRUCache[tuple[Palette, int], Recording] = LRUCache(floors_kept)
        self._lock = threading.Lock()
        self._keeps_every_floor = len(self.plan.floors) <= floors_kept
        self._drawing = cached_method(self._draw, slabs_kept)
        # A world's blocks keep their drawings alive after the cache has dropped them. Those are
        # used again, since a fresh copy for each block would pile up without bound.
        self._drawings_alive: weakref.WeakValueDictionary[tuple[Palette, range], Drawing] = (
            weakref.WeakValueDictionary()
        )

    def _layers_of_plugins(self) -> dict[int, str]:
        """The name of each feature through which a plugin draws."""
        added = self.kit.features[len(RECIPE) :]
        if any(kind.furnish for kind in self.kit.room_kinds):
            added += (furnished_rooms,)
        return {layer: feature.name for layer, feature in self._layers if feature in added}

    def check_plugins(self, palette: Palette) -> None:
        """Report a plugin that draws out in the desert, though no box there calls for its paint."""
        if any(self._features[layer].on_site for layer in self._plugins_by_layer):
            self._site_recording(palette)

    def touches(self, box: Box) -> bool:
        if not box.meets(self.extent):
            return False
        if self._plugins_by_layer:
            return True
        # High up, most of the bounds are empty corners. The box's lowest layer is the widest.
        lowest = max(box.lo[1], self.plan.foundation_y - 1)
        half = self.plan.half_at(lowest + 1) + 2
        x, z = self.plan.center
        (x0, _, z0), (x1, _, z1) = box
        in_body = x0 <= x + half and x - half < x1 and z0 <= z + half and z - half < z1
        return in_body or any(box.meets(works) for works in self.site.outside_works)

    def detail(self, canvas: Canvas) -> None:
        lo, hi = canvas.box
        bottom, top = max(lo[1], self.extent.lo[1]), min(hi[1], self.extent.hi[1])
        slabs = [range(y, y + CHUNK) for y in range(bottom - bottom % CHUNK, top, CHUNK)]
        # A canvas as high as the monument needs every slab, and one drawing of all costs less.
        if self._keeps_every_floor and top - bottom >= self.site.bounds.shape[0]:
            slabs = [range(slabs[0].start, slabs[-1].stop)]
        drawings = [self._drawing(canvas.palette, heights) for heights in slabs]
        paint(canvas, drawings, self._last_layer(canvas.until))

    def places(self, palette: Palette) -> list[Marker]:
        """Every marked place, from the top down. No voxel is painted."""
        markers = [marker for notes in self._all_notes(palette) for marker in notes.places]
        return sorted(markers, key=lambda marker: -marker.position[1])

    def landmark(self, palette: Palette, kind: str) -> Cell:
        """Where a place of the monument as a whole lies, such as its entrance."""
        places = self._notes_of(palette, None).places
        return next(marker.position for marker in places if marker.kind == kind)

    def promises(self, palette: Palette) -> list[Gate | Pickup]:
        """Every gate and pickup: those of the whole monument, then each floor's from the top."""
        return [promise for notes in self._all_notes(palette) for promise in notes.promises]

    def _all_notes(self, palette: Palette) -> list[_PlacesAndPromises]:
        floors = reversed(range(len(self.plan.floors)))
        return [self._notes_of(palette, part) for part in (None, *floors)]

    def _notes_of(self, palette: Palette, floor: int | None) -> _PlacesAndPromises:
        if floor not in self._notes:
            if floor is None:
                self._site_recording(palette)
            else:
                self._floor_recordings(palette, [floor])
        return self._notes[floor]

    def _last_layer(self, until: str | None) -> int:
        if until not in PHASES:
            return EVERY_LAYER
        drawn = PHASES[: PHASES.index(until) + 1]
        return sum(feature.phase in drawn for feature in self._features) - 1

    def _floor_reach(self, index: int) -> range:
        y = self.plan.floors[index]
        return range(y - _REACH_UNDER_SLAB, y + 2 * self.plan.pitch)

    def _draw(self, palette: Palette, heights: range) -> Drawing:
        if alive := self._drawings_alive.get((palette, heights)):
            return alive
        # A gate just outside the heights still decides whether a prop within them may rest on it.
        bottom, top = heights.start - ANCHOR_REACH[1], heights.stop + ANCHOR_REACH[1]
        reaches = map(self._floor_reach, range(len(self.plan.floors)))
        floors = [n for n, reach in enumerate(reaches) if reach.start < top and bottom < reach.stop]
        with collector_paused():
            recordings = [self._site_recording(palette), *self._floor_recordings(palette, floors)]
            drawing = Drawing(recordings, heights)
        return self._drawings_alive.setdefault((palette, heights), drawing)

    def _record_site(self, palette: Palette) -> Recording:
        features = [(layer, each) for layer, each in self._layers if each.on_site]
        (recording,) = self._record(palette, features, [self.site])
        self._check(palette, recording, None)
        self._note(None, recording)
        return recording

    def _floor_recordings(self, palette: Palette, indices: Sequence[int]) -> list[Recording]:
        """Those that are not kept already are recorded together."""
        with self._lock:
            kept = {n: each for n in indices if (each := self._floors_kept.get((palette, n)))}
        if missing := [index for index in indices if index not in kept]:
            features = [(layer, each) for layer, each in self._layers if each.on_floors]
            recordings = self._record(palette, features, [*map(self.site.floor, missing)])
            for index, recording in zip(missing, recordings, strict=True):
                self._check(palette, recording, index)
                self._note(index, recording)
                with self._lock:
                    kept[index] = self._floors_kept[palette, index] = recording
        return [kept[index] for index in indices]

    def _record(
        self, palette: Palette, features: Sequence[_Layer], parts: Sequence[Site | Floor]
    ) -> list[Recording]:
        """Draw features for some floors, or for the monument as a whole.

        Each feature goes through all the parts in turn, while the processor still has its code.
        """
        painters = [Painter(palette, self.site.key) for _ in parts]
        for layer, feature in features:
            name = feature.name
            for part, painter in zip(parts, painters, strict=True):
                painter.begin(layer, name)
                feature.draw(part, painter)
        return [painter.finish() for painter in painters]

    def _note(self, floor: int | None, recording: Recording) -> None:
        places = [marker for _, marker in recording.markers]
        self._notes[floor] = _PlacesAndPromises(places, recording.promises)

    def _check(self, palette: Palette, recording: Recording, floor: int | None) -> None:
        """Refuse what a plugin drew where it would be lost."""
        if self._plugins_by_layer:
            if floor is not None:
                self._check_reach(recording, floor)
            check_confines(self.site, recording, palette, self._plugins_by_layer)

    def _check_reach(self, recording: Recording, floor: int) -> None:
        reach, drawn = self._floor_reach(floor), recording.heights
        if drawn.start < reach.start or drawn.stop > reach.stop:
            raise InputError(
                f"a feature of floor {floor} draws from y={drawn.start} to {drawn.stop - 1}; "
                f"it must keep from {reach.start} to {reach.stop - 1}"
            )
