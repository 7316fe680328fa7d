"""A map as Tiled's JSON holds it: a group of layers for each plane, and one tileset."""

import base64
import itertools
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from levelsmith.export.voxels.script import script_of
from levelsmith.export.voxels.tiled.columns import columns_of
from levelsmith.export.voxels.tiled.crossings import Numbers
from levelsmith.export.voxels.tiled.masonry import Masonry
from levelsmith.export.voxels.tiled.planes import flattened
from levelsmith.export.voxels.tiled.shapes import TILE, properties
from levelsmith.export.voxels.tiled.sprites import Sprites
from levelsmith.export.voxels.tiled.things import Things
from levelsmith.export.voxels.tiled.tileset import Tileset
from levelsmith.export.voxels.tiled.ways import edges_of, links_of
from levelsmith.quest import Survey
from levelsmith.voxel.region import Region

_BACKGROUND = "#14111b"
# Most tiles of a plane are empty. Higher levels take three times as long over those.
_PACKING = 3
_SHOWN = {"x": 0, "y": 0, "opacity": 1, "visible": True}

Layer = dict[str, Any]


class TiledMap(NamedTuple):
    document: dict[str, Any]
    png: bytes


def map_of(region: Region, survey: Survey | None, image: str) -> TiledMap:
    """`image` is the name under which the tileset's picture will lie beside the map."""
    script = script_of(region)
    # The survey's voxels are those that were proved, with their terrain.
    groups = _Groups(survey or Survey(region))
    layers = [groups.group(number) for number in range(len(groups.flat.planes))]
    every_layer = [each for group in layers for each in (group, *group["layers"])]
    objects = [each for layer in every_layer for each in layer.get("objects", ())]
    for numbered in (every_layer, objects):
        for each, number in zip(numbered, itertools.count(1)):
            each["id"] = number
    _, depth, width = region.box.shape
    x, _, z = region.origin
    made_by = {key: str(region.about[key]) for key in ("seed",) if key in region.about}
    document = {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": width,
        "height": depth,
        "tilewidth": TILE,
        "tileheight": TILE,
        "backgroundcolor": _BACKGROUND,
        "nextlayerid": len(every_layer) + 1,
        "nextobjectid": len(objects) + 1,
        "properties": properties(title=script.name, origin_x=x, origin_z=z, **made_by),
        "tilesets": [groups.tileset.as_json(image)],
        # Tiled lists the last layer first, which is then the top of the level.
        "layers": layers[::-1],
    }
    return TiledMap(document, groups.tileset.png())


class _Groups:
    def __init__(self, survey: Survey) -> None:
        self._region, self.flat, self.tileset = survey.region, flattened(survey), Tileset()
        self._masonry = Masonry(self._region.palette, self.tileset)
        self._sprites = Sprites(self.tileset)
        self._things = Things(script_of(self._region), self.flat, self._sprites)

    def group(self, number: int) -> Layer:
        """The groups lie on top of one another, so only that of the start is shown at first."""
        plane = self.flat.planes[number]
        return {
            "type": "group",
            "name": plane.name,
            **_SHOWN,
            "visible": bool(number == self.flat.plane_of_cell[0]),
            "properties": properties(title=plane.title, floor=plane.floor),
            "layers": list(self._layers(number)),
        }

    def _layers(self, number: int) -> Iterator[Layer]:
        flat, things, masonry = self.flat, self._things, self._masonry
        plane = flat.planes[number]
        columns = columns_of(self._region, plane)
        gate_tiles, secrets = np.zeros_like(plane.heights), np.zeros_like(columns.is_wall)
        for gate, footprint in things.gates[number]:
            secrets[footprint] = gate.is_secret
            gate_tiles[footprint] = 0 if gate.is_secret else masonry.bars(gate.color)
        secrets &= columns.is_floor
        # A secret looks like the wall that it is in, and that wall is drawn as if it were whole.
        walled = columns.with_walls(secrets)
        gate_tiles = np.where(columns.is_floor, gate_tiles, 0) + masonry.walls(walled, secrets)
        gates = gate_tiles > 0
        standing = [*things.props(columns, columns.is_floor & ~gates), *things.torches(columns)]

        yield _tiles("ground", masonry.ground(columns))
        yield _tiles("shadows", masonry.shadows(walled))
        yield _tiles("walls", masonry.walls(walled, columns.is_wall))
        yield _tiles("gates", gate_tiles)
        yield _tiles("props", self._sprites.layer(standing, gates.shape))
        yield _tiles("collision", np.where(plane.is_open, 0, self.tileset.blocked), visible=False)
        yield _objects("edges", edges_of(flat, number), visible=False)
        yield _objects("rooms", things.rooms[number], visible=False)
        yield _objects("lights", things.lights(columns), visible=False)
        yield _objects("spawns", things.spawns[number], visible=False)
        yield _objects("links", links_of(flat, number), color="#3cc8ff")
        yield _objects("quest", things.quest[number], color="#ffd45e")


def _tiles(name: str, gids: Numbers, visible: bool = True) -> Layer:
    data = base64.b64encode(zlib.compress(gids.astype("<u4", order="C").data, _PACKING)).decode()
    height, width = gids.shape
    packing = {"encoding": "base64", "compression": "zlib", "data": data}
    size = {"width": width, "height": height}
    return {"type": "tilelayer", "name": name, **_SHOWN, "visible": visible, **size, **packing}


def _objects(name: str, objects: Iterable[Layer], **changes: Any) -> Layer:
    listed = {"draworder": "topdown", "objects": list(objects)}
    return {"type": "objectgroup", "name": name, **_SHOWN, **changes, **listed}
