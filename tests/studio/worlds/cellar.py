"""The smallest of generators: three rooms in a row, with two locked doors and their keys."""

import contextlib
from pathlib import Path

from pydantic import Field

from levelsmith.core.settings import SettingsModel
from levelsmith.core.settings.files import with_overrides
from levelsmith.quest import Gate, LevelWorld, Pickup, Quest, Survey, check
from levelsmith.quest.generators import Generator
from levelsmith.studio.app import create_app
from levelsmith.studio.worlds.host import Host
from levelsmith.studio.worlds.mounting import mount
from levelsmith.voxel import Box, Material
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.terrain.ground import HeightFunction
from levelsmith.voxel.world import DetailGenerator
from tests.serving import serving

BOUNDS = Box((0, -8, 0), (23, -2, 9))
ROOMS = [Box((1, -7, 1), (7, -4, 8)), Box((9, -7, 1), (15, -4, 8)), Box((17, -7, 1), (22, -4, 8))]
PASSAGES = [Box((7, -7, 4), (9, -5, 5)), Box((15, -7, 4), (17, -5, 5))]
GATES = (
    Gate(id="red_door", lo=(7, -7, 4), hi=(8, -5, 5), needs="red_key"),
    Gate(id="blue_door", lo=(15, -7, 4), hi=(16, -5, 5), needs="blue_key"),
)
PLACES = [
    Marker("room", (room.lo[0] + 2, -7, 4), {"floor": 0, "lo": room.lo, "hi": room.hi})
    for room in ROOMS
]


class Settings(SettingsModel):
    blue_key_room: int = Field(1, ge=0, le=2, description="In the last, it is behind its door.")
    notes: Path | None = Field(None, description="A file.")


class Digger(DetailGenerator):
    materials = (Material("brick", "#96604a", "bricks"),)

    def touches(self, box):
        return box.meets(BOUNDS)

    def detail(self, canvas):
        brick = canvas.palette.materials.index(self.materials[0])
        fills = [(BOUNDS, brick), *((box, 0) for box in ROOMS + PASSAGES)]
        for box, value in [*fills, *((gate.box, brick) for gate in GATES)]:
            canvas.voxels[box.slices(canvas.box.lo)] = value
        canvas.marker_sources.append(lambda box: [at for at in PLACES if box.holds(at.position)])


class Cellar(LevelWorld):
    def __init__(self, seed, settings, plugins=()):
        storey = {"name": "cellar", "title": "Cellar", "floor": 0, "slab": -8, "bottom": -8}
        about = {"seed": seed, "storeys": [storey]}
        super().__init__(HeightFunction(lambda x, z: 0), [Digger()], bounds=BOUNDS, about=about)
        self.settings = settings

    def _list_places(self):
        return PLACES

    def _make_quest(self):
        blue_x = ROOMS[self.settings.blue_key_room].lo[0] + 3
        keys = (
            Pickup(position=(2, -7, 2), item="red_key", source="pedestal"),
            Pickup(position=(blue_x, -7, 6), item="blue_key"),
        )
        return Quest(PLACES[0].position, PLACES[-1].position, GATES, keys)


def prove(level):
    return check(level.region if isinstance(level, Survey) else level.whole())


GENERATOR = Generator(
    name="cellar",
    noun="cellar",
    version=3,
    settings_model=lambda plugins: Settings,
    load_settings=lambda path, overrides, plugins: Settings.parse(with_overrides({}, overrides)),
    create_world=Cellar,
    check=prove,
    has_made=lambda region: False,
    measures=lambda plugins: {},
)


@contextlib.contextmanager
def studio_with_cellars():
    app = create_app()
    mount(app, Host(GENERATOR))
    with serving(app) as address:
        yield address
