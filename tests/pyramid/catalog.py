"""The catalog: what some seeds, toggles, plugins and exports give, as digests that can be compared.

`python -m tests.pyramid.catalog` prints it. A line that starts with `voxels` must never change
for a released seed. The others may, with an entry in the changelog.
"""

import collections
import gzip
import hashlib
import io
import json
import struct
import tempfile
import zipfile
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

import levelsmith
from levelsmith import pyramid
from levelsmith.voxel import Material, replace
from tests.pyramid.extremes import pitch, settings_of

SEEDS = [
    (7, []),
    (0, []),
    ("scarab", []),
    (9007199254740993, ["shape.height=64"]),
    (1, ["shape.height=96", "floors.complexity=1", *pitch(4)]),
    (2, ["shape.center=[-17, 16777217]", *pitch(16)]),
    (3, ["shape.half_width=64", "gold.door_price=50", "gold.richness=1", "decor.density=1"]),
]
# A small tomb that has every kind of room.
SMALL = ["shape.height=88", "shape.above_ground=36", "floors.room_density=1"]
LIBRARY_ROOM = Path(__file__).parents[2] / "examples/library_room.py"
JADE = Material("jade", "#3fa57a")


@pyramid.feature("mass")
def jade_flecks(site, painter):
    painter.box(site.plan.body, replace("casing", JADE, chance=0.1))


@pyramid.floor_feature("dressing")
def jade_tiles(floor, painter):
    x, y, z = floor.middle(painter.key("column", floor.index) % 3, 0)
    painter.box(((x, y - 1, z), (x + 2, y, z + 2)), replace("paving", JADE))


PLUGINS = {"a room": [LIBRARY_ROOM], "features and a material": [jade_flecks, jade_tiles, JADE]}


def hashed(*parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def voxel_digest(region):
    """Every voxel and microvoxel, and what each voxel value stands for."""
    models, cells, model, turn = region.microvoxels
    arrays = [region.voxels, np.array(region.origin), cells, model, turn]
    arrays += [each.cells for each in models]
    words = [[each.name for each in region.palette.materials], [each.colors for each in models]]
    return hashed(*(each.tobytes() for each in arrays), json.dumps(words).encode())


def marker_digest(region):
    return hashed(json.dumps([each.as_json() for each in region.markers]).encode())


def digest(region):
    return f"{voxel_digest(region)} {marker_digest(region)}"


def _members(data, leaving):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        contents = [archive.read(name) for name in archive.namelist() if name != leaving]
    return b"".join(gzip.decompress(each) if each[:2] == b"\x1f\x8b" else each for each in contents)


def _meshes(data):
    """The numbers of a .glb, without its pictures, which depend on the build of zlib."""
    [length] = struct.unpack_from("<I", data, 12)
    document, buffer = json.loads(data[20 : 20 + length]), data[28 + length :]
    pictures = {image["bufferView"] for image in document["images"]}
    views = [view for n, view in enumerate(document["bufferViews"]) if n not in pictures]
    spans = [(view.get("byteOffset", 0), view["byteLength"]) for view in views]
    names = json.dumps([node["name"] for node in document["nodes"]]).encode()
    return names + b"".join(buffer[start : start + size] for start, size in spans)


def _nodes(data):
    _, _, _, height, _ = struct.unpack_from(">4s4H", data)
    at = 14 + height
    for _ in range(struct.unpack_from(">H", data, at - 2)[0]):
        at += 2 + struct.unpack_from(">H", data, at)[0]
    return data[:at] + zlib.decompressobj().decompress(data[at:])


# What each export holds, without its compression and its account of what made it.
CONTENTS = {
    "npz": lambda data: _members(data, leaving="meta.npy"),
    "voxpack": lambda data: _members(data, leaving="manifest.json"),
    "glb": _meshes,
    "schem": lambda data: gzip.decompress(data).partition(b"PaletteMax")[2],
    "mts": _nodes,
    "vox": lambda data: data[20 : data.rindex(b"LVSM")],
    # Its lettering depends on the build of FreeType.
    "png": lambda data: repr(Image.open(io.BytesIO(data)).size).encode(),
}


def _entry(title, world):
    tomb = world.whole()
    return ["", title, f"  voxels {voxel_digest(tomb)}", f"  markers {marker_digest(tomb)}"]


def _seed_lines(seed, overrides):
    world = pyramid.create_world(seed, settings_of(overrides))
    counts = collections.Counter(m.data.get("room_kind", m.kind) for m in world.whole().markers)
    return [
        *_entry(" ".join([f"seed {seed}", *overrides]), world),
        f"  ground at {world.plan.ground_y}, floors at {list(world.plan.floors)}",
        *(f"  {count:5} {kind}" for kind, count in sorted(counts.items())),
    ]


def _export_lines(world):
    with tempfile.TemporaryDirectory() as folder:
        for ending, content in CONTENTS.items():
            path = Path(folder, f"tomb.{ending}")
            levelsmith.save(world, path)
            yield f"  .{ending} {hashed(content(path.read_bytes()))}"


def catalog():
    lines = [f"generator version {pyramid.GENERATOR_VERSION}"]
    for seed, overrides in SEEDS:
        lines += _seed_lines(seed, overrides)
    small = pyramid.create_world(4, settings_of(SMALL))
    lines += [*_seed_lines(4, SMALL), *_export_lines(small)]
    for name, field in pyramid.Settings.fields():
        if field.annotation is bool:
            world = pyramid.create_world(4, settings_of([*SMALL, f"{name}=false"]))
            lines += _entry(f"the same with {name}=false", world)
    for name, plugins in PLUGINS.items():
        world = pyramid.create_world(4, settings_of(SMALL), plugins=plugins)
        lines += _entry(f"the same with a plugin of {name}", world)
    # The desert's dressing keeps clear of a tomb, so no whole tomb shows any.
    desert = small.region((200, -8, 200), (712, 40, 712))
    return "\n".join([*lines, "", "its desert", f"  voxels {voxel_digest(desert)}"]) + "\n"


if __name__ == "__main__":
    print(catalog(), end="")
