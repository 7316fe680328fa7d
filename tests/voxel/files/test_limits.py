"""Damaged files, and small ones that ask for much, are refused quickly and in little memory."""

import json
import re
import struct
import subprocess
import sys
import zlib

import pytest
from nbtlib import Int, List, Short

from tests.voxel.files import writers as w
from tests.voxel.files.fuzzing import LONGEST_SECONDS, fuzz, samples

# A file may unpack to 256 MB before it is refused.
MEMORY_ALLOWED = 400 * 2**20
# It loads the sound files first, so that no kernel is compiled under the cap or the clock.
CAPPED_LOADER = """
import json, pathlib, resource, sys, time
from levelsmith import InputError, voxel
folder, answers = pathlib.Path(sys.argv[1]), {}
for path in folder.glob("sound/*"):
    voxel.load(path)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv[2]),) * 2)
for path in folder.glob("*.*"):
    began = time.process_time()
    try:
        message = repr(voxel.load(path).box)
    except (InputError, MemoryError) as error:
        message = str(error) if isinstance(error, InputError) else "out of memory"
    answers[path.name] = message, time.process_time() - began
print(json.dumps(answers))
"""
BLOCKS, DOT = w.lopsided(0), w.model((2, 2, 2), [(0, 0, 0, 1)])
MOST = 2**31 - 1


def zeros_after(head, megabytes, window):
    """A compressed stream that is quick to make, since one piece of it is repeated."""
    stream = zlib.compressobj(9, wbits=window)
    start = stream.compress(head) + stream.flush(zlib.Z_FULL_FLUSH)
    return start + megabytes * (stream.compress(bytes(2**20)) + stream.flush(zlib.Z_FULL_FLUSH))


def tag(kind, payload):
    """NBT whose root holds one tag."""
    return b"\x0a\0\0" + bytes([kind]) + b"\0\x01a" + payload


def list_of(kind, count, items=b""):
    return w.gzipped(tag(9, struct.pack(">bi", kind, count) + items + b"\0"))


def mts_of(*size):
    head = struct.pack(">4s4H", b"MTSM", 2, *size) + b"\0\x01\0\x03air"
    return head + zeros_after(b"", 2000, 15)


def resized(tags, **sides):
    return w.gzipped(w.nbt(tags | sides))


def schem_of(blocks):
    return w.gzipped(w.nbt(w.schem_tags(blocks)))


def litematic_at(*positions):
    return w.gzipped(w.nbt(w.litematic_tags(*(w.litematic_region(BLOCKS, p) for p in positions))))


def apart(shift):
    nodes = w.transform(0, 1), w.group(1, 2, 3), w.transform(2, 4), w.transform(3, 4, _t=shift)
    return w.vox(DOT, *nodes, w.shape(4, 0))


def doubling(levels, model=DOT):
    return w.vox(model, *(w.group(n, n + 1, n + 1) for n in range(levels)), w.shape(levels, 0))


HOSTILE = {
    "bomb.schem": ("unpacks to more", lambda: zeros_after(tag(7, w.ints(MOST)[::-1]), 4000, 31)),
    "bomb.mts": ("unpacks to more than the 8 nodes", lambda: mts_of(2, 2, 2)),
    "large_bomb.mts": ("unpacks to more", lambda: mts_of(400, 400, 400)),
    "larger.mts": ("unpack to more than the limit", lambda: mts_of(512, 512, 512)),
    "huge.mts": ("spans 65,535 x", lambda: mts_of(65535, 65535, 65535)),
    "huge.schem": ("spans 65,535 x", lambda: resized(w.schem_tags(BLOCKS), Width=Short(-1))),
    "hollow.schem": (
        "fewer than",
        lambda: resized(
            w.schem_tags(BLOCKS), **dict.fromkeys(["Width", "Height", "Length"], Short(512))
        ),
    ),
    "huge.nbt": ("spans", lambda: resized(w.structure_tags(BLOCKS), size=List[Int]([MOST] * 3))),
    "apart.litematic": ("spans", lambda: litematic_at((-MOST, 0, 0), (MOST, 0, 0))),
    "long_array.litematic": ("cut short", lambda: w.gzipped(tag(12, struct.pack(">i", MOST)))),
    "negative_array.schem": ("cut short", lambda: w.gzipped(tag(7, struct.pack(">i", -1) + b"\0"))),
    "long_list.nbt": ("cut short", lambda: list_of(10, MOST)),
    "list_of_nothing.nbt": ("type that does not exist", lambda: list_of(0, MOST)),
    "many_tags.nbt": ("2,000,000 tags", lambda: list_of(10, 10**7, bytes(10**7))),
    "deep_lists.nbt": ("nests deeper", lambda: w.gzipped(tag(9, b"\x09\0\0\0\x01" * 10**5))),
    "deep_compounds.nbt": ("nests deeper", lambda: w.gzipped(b"\x0a\0\0" * 10**5)),
    "many_blocks.schem": (
        "5,000 different blocks",
        lambda: schem_of(w.lopsided(0, 5000, (50, 10, 10))),
    ),
    "long_name.schem": ("longer than the limit", lambda: schem_of(BLOCKS + "a" * 60_000)),
    "cycle.vox": ("cycle", lambda: w.vox(DOT, w.transform(0, 1), w.group(1, 0))),
    "deep.vox": ("nests deeper", lambda: w.vox(*(w.transform(n, n + 1) for n in range(5000)))),
    "doubling.vox": ("unfolds into more", lambda: doubling(90)),
    "crowded.vox": (
        "places more than",
        lambda: doubling(14, w.model((2, 2, 2), [(0, 0, 0, 1)] * 10**4)),
    ),
    "apart.vox": ("spans 2,001 x 2,001 x 2,001", lambda: apart("2000 2000 2000")),
    "far_apart.vox": ("spans 10,000,000,000 x", lambda: apart("9999999999 0 0")),
    "long_model.vox": ("cut short", lambda: w.vox(DOT[:24], w.chunk(b"XYZI", w.ints(MOST)))),
    "wide_group.vox": ("claims", lambda: w.vox(DOT, w.chunk(b"nGRP", w.ints(0, 0, MOST)))),
    "many_chunks.vox": ("150,000 chunks", lambda: w.vox(DOT, w.chunk(b"NOTE", b"") * 10**6)),
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    (folder / "sound").mkdir()
    for name, (content, pack) in samples().items():
        (folder / "sound" / name).write_bytes(pack(content))
    for name, (_, make) in HOSTILE.items():
        (folder / name).write_bytes(make())
    command = [sys.executable, "-c", CAPPED_LOADER, folder, str(MEMORY_ALLOWED)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("name", HOSTILE)
def test_a_file_past_a_limit_is_refused_quickly_under_a_cap_on_memory(answers, name):
    message, seconds = answers[name]
    assert re.match(f"cannot load .*: .*{HOSTILE[name][0]}", message)
    assert seconds < LONGEST_SECONDS


@pytest.mark.parametrize("name", samples())
def test_a_damaged_file_loads_or_is_refused(tmp_path, name):
    assert 0 < fuzz(tmp_path, name, range(250)) < 250
