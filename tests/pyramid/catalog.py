"""The seed catalog. `python -m tests.pyramid.catalog` prints it, for a new generator version."""

import collections
import hashlib
import json

from levelsmith import pyramid
from tests.pyramid.extremes import pitch, settings_of

ENTRIES = [
    (7, []),
    (0, []),
    ("scarab", []),
    (9007199254740993, ["shape.height=64"]),
    (1, ["shape.height=96", "floors.complexity=1", *pitch(4)]),
    (2, ["shape.center=[-17, 16777217]", *pitch(16)]),
]


def digest(region):
    models, cells, model, turn = region.microvoxels
    parts = [region.voxels, cells, model, turn, *(each.cells for each in models)]
    words = [[each.as_json() for each in region.markers], [each.colors for each in models]]
    data = b"".join(part.tobytes() for part in parts) + json.dumps(words).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def catalog():
    lines = [f"generator version {pyramid.GENERATOR_VERSION}"]
    for seed, overrides in ENTRIES:
        world = pyramid.create_world(seed, settings_of(overrides))
        tomb = world.whole()
        counts = collections.Counter(m.data.get("room_kind", m.kind) for m in tomb.markers)
        lines += ["", " ".join([f"seed {seed}", *overrides])]
        lines.append(f"  ground at {world.plan.ground_y}, floors at {list(world.plan.floors)}")
        lines += [f"  {count:5} {kind}" for kind, count in sorted(counts.items())]
        lines.append(f"  digest {digest(tomb)}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(catalog(), end="")
