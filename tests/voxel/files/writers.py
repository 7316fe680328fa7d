"""Plain writers of each format, made from its specification. They share no code with Levelsmith.

A build is given as an array of block names, indexed [y, z, x] in Minecraft's axes.
"""

import gzip
import io
import itertools
import struct
import zlib

import numpy as np
from nbtlib import ByteArray, Compound, Int, IntArray, List, LongArray, Short, String

CHEST = {"id": String("minecraft:chest"), "Lock": String("sesame"), "Count": Short(3)}
_EMPTY_LISTS = ("Entities", "PendingBlockTicks", "PendingFluidTicks")


def lopsided(seed, kinds=6, shape=(4, 5, 7)):
    """Random blocks, which no turn or mirror maps onto themselves."""
    names = ["minecraft:air", "minecraft:ladder[facing=east,waterlogged=false]"]
    names += [f"test:block_{number}" for number in range(kinds - len(names))]
    numbers = np.random.default_rng(seed).permutation(np.prod(shape)) % kinds
    return np.array(names, object)[numbers.reshape(shape)]


def nbt(tags, name=""):
    file = io.BytesIO()
    file.write(b"\x0a" + struct.pack(">H", len(name)) + name.encode())
    Compound(tags).write(file)
    return file.getvalue()


def gzipped(content):
    return gzip.compress(content, 1, mtime=0)


def _numbered(blocks):
    names = list(dict.fromkeys(blocks.flat))
    numbers = {name: number for number, name in enumerate(names)}
    return names, [numbers[name] for name in blocks.flat]


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _entry(state):
    name, _, properties = state.rstrip("]").partition("[")
    pairs = [pair.split("=") for pair in reversed(properties.split(",")) if pair]
    extra = {"Properties": Compound({key: String(value) for key, value in pairs})} if pairs else {}
    return Compound({"Name": String(name), **extra})


def _xyz(cell):
    return Compound(dict(zip("xyz", map(Int, cell), strict=True)))


def schem_tags(blocks, version=2, chest=None, spacing=1):
    """The palette's numbers are `spacing` apart."""
    names, numbers = _numbered(blocks)
    sides = dict(zip(("Height", "Length", "Width"), map(Short, blocks.shape), strict=True))
    head = {"Version": Int(version), "DataVersion": Int(3465), **sides}
    palette = Compound({name: Int(n * spacing) for n, name in reversed([*enumerate(names)])})
    data = ByteArray(np.frombuffer(b"".join(_varint(n * spacing) for n in numbers), np.int8))
    own = {key: value for key, value in CHEST.items() if key != "id"}
    own = {"Data": Compound(own)} if version == 3 else own
    chests = [Compound({"Id": CHEST["id"], "Pos": IntArray(chest), **own})] if chest else []
    if version == 3:
        inner = {"Palette": palette, "Data": data, "BlockEntities": List[Compound](chests)}
        return {"Schematic": Compound({**head, "Blocks": Compound(inner)})}
    listed = "TileEntities" if version == 1 else "BlockEntities"
    return {**head, "Palette": palette, "BlockData": data, listed: List[Compound](chests)}


def litematic_region(blocks, position=(0, 0, 0), signs=(1, 1, 1), chest=None):
    names, numbers = _numbered(blocks)
    bits = max(2, (len(names) - 1).bit_length())
    low_first = "".join(format(number, f"0{bits}b")[::-1] for number in numbers)
    longs = [int(low_first[at : at + 64][::-1], 2) for at in range(0, len(low_first), 64)]
    height, depth, width = blocks.shape
    return Compound(
        {
            "Position": _xyz(position),
            "Size": _xyz(np.multiply((width, height, depth), signs).tolist()),
            "BlockStatePalette": List[Compound](map(_entry, names)),
            "BlockStates": LongArray(np.array(longs, np.uint64).view(np.int64)),
            **{name: List[Compound]() for name in _EMPTY_LISTS},
            "TileEntities": List[Compound]([Compound({**CHEST, **_xyz(chest)})] if chest else []),
        }
    )


def litematic_tags(*regions):
    named = Compound({f"part {number}": region for number, region in enumerate(regions)})
    return {"Version": Int(6), "MinecraftDataVersion": Int(3465), "Regions": named}


def structure_tags(blocks, chest=None, unlisted=()):
    names, numbers = _numbered(blocks)
    height, depth, width = blocks.shape
    listed = []
    for (y, z, x), number in zip(np.ndindex(blocks.shape), numbers, strict=True):
        entity = {"nbt": Compound(CHEST)} if (x, y, z) == chest else {}
        if (x, y, z) not in unlisted:
            listed.append(Compound({"pos": List[Int]([x, y, z]), "state": Int(number), **entity}))
    return {
        "DataVersion": Int(3465),
        "size": List[Int]([width, height, depth]),
        "palette": List[Compound](map(_entry, names)),
        "blocks": List[Compound](listed),
    }


def mts(blocks, version=4, param1=None, param2=None):
    """`param1` and `param2` are indexed as `blocks` is. Luanti's z runs north."""
    height, depth, width = blocks.shape
    names = list(dict.fromkeys(blocks.flat))
    order = itertools.product(reversed(range(depth)), range(height), range(width))
    cells = [(y, z, x) for z, y, x in order]
    always = {1: 0, 2: 255, 3: 255}.get(version, 127)
    nodes = b"".join(struct.pack(">H", names.index(blocks[cell])) for cell in cells)
    nodes += bytes(always if param1 is None else int(param1[cell]) for cell in cells)
    nodes += bytes(0 if param2 is None else int(param2[cell]) for cell in cells)
    head = struct.pack(">4s4H", b"MTSM", version, width, height, depth)
    head += bytes([always] * height) if version >= 3 else b""
    head += struct.pack(">H", len(names))
    head += b"".join(struct.pack(">H", len(name)) + name.encode() for name in names)
    return head + zlib.compress(nodes)


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def chunk(name, content):
    return name + ints(len(content), 0) + content


def properties(**pairs):
    texts = [str(text).encode() for pair in pairs.items() for text in pair]
    return ints(len(pairs)) + b"".join(ints(len(text)) + text for text in texts)


def vox(*chunks, version=150):
    content = b"".join(chunks)
    return b"VOX " + ints(version) + b"MAIN" + ints(0, len(content)) + content


def model(size, voxels):
    """Each voxel is (x, y, z, colour), with z up."""
    content = ints(len(voxels)) + np.array(voxels, np.uint8).tobytes()
    return chunk(b"SIZE", ints(*size)) + chunk(b"XYZI", content)


def transform(node, child, hidden=False, **frame):
    own = properties(_hidden=1) if hidden else properties()
    return chunk(b"nTRN", ints(node) + own + ints(child, -1, 0, 1) + properties(**frame))


def group(node, *children):
    return chunk(b"nGRP", ints(node) + properties() + ints(len(children), *children))


def shape(node, number):
    return chunk(b"nSHP", ints(node) + properties() + ints(1, number) + properties())
