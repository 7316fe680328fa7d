"""Each end of each setting, for the quick tests and the long sweep alike."""

import math

from levelsmith import pyramid
from levelsmith.core.settings import limits
from levelsmith.core.settings.files import with_overrides


def pitch(layers):
    per_chunk = 16 // layers
    return [f"floors.per_chunk_min={min(per_chunk, 2)}", f"floors.per_chunk_max={per_chunk}"]


# Where one setting's end needs another to make room, or to stay within what `check` takes.
_SPECIAL = {
    "shape.height": [
        ["shape.height=64"],
        ["shape.height=1024", "shape.half_width=64"],
        ["shape.height=80", *pitch(16)],
    ],
    "shape.above_ground": [["shape.above_ground=20"], ["shape.above_ground=96"]],
    "shape.center": [
        ["shape.center=[1000000000, -1000000000]"],
        ["shape.center=[-1000000000, 1000000000]"],
    ],
    "floors.per_chunk_min": [["floors.per_chunk_min=4", "floors.per_chunk_max=8"]],
    "floors.per_chunk_max": [pitch(16), pitch(8), pitch(4)],
    "seals.count": [
        ["seals.count=7"],
        ["seals.count=12", *pitch(4)],
        ["seals.count=2", *pitch(16)],
    ],
    "torches.spacing_min": [
        ["torches.spacing_min=2"],
        ["torches.spacing_min=64", "torches.spacing_max=64"],
    ],
    "torches.spacing_max": [
        ["torches.spacing_min=2", "torches.spacing_max=2"],
        ["torches.spacing_max=64"],
    ],
    "terrain.bottom": [["terrain.bottom=-1000000"], ["terrain.bottom=-88"]],
}
_TOGETHER = [
    ["shape.height=64", "floors.complexity=0", "floors.room_density=1"],
    ["shape.height=64", "floors.complexity=1", "floors.room_density=1", *pitch(4)],
    ["shape.height=80", "floors.complexity=0", "shape.above_ground=32", *pitch(16)],
    ["shape.above_ground=20", "floors.complexity=0", "floors.room_density=1", *pitch(4)],
    ["shape.above_ground=20", "terrain.dune_height=48", "floors.complexity=1", *pitch(16)],
    ["shape.half_width=64", "shape.above_ground=96", "exterior.ruin=1"],
    ["floors.complexity=1", "floors.room_density=1", "decor.density=1", *pitch(4)],
]
LARGEST = ["shape.height=404"]


def extremes():
    cases = list(_TOGETHER)
    for name, field in pyramid.Settings.fields():
        if name in _SPECIAL:
            cases += _SPECIAL[name]
        elif field.annotation is bool:
            cases.append([f"{name}=false"])
        elif limits(field) and not name.startswith("materials."):
            cases += [[f"{name}={end}"] for end in limits(field)]
    return cases


def settings_of(overrides):
    return with_overrides({}, overrides)


TERRAINS = {
    "flat": lambda x, z: 0,
    "rising east": lambda x, z: x,
    "rising south": lambda x, z: z // 2,
    "falling south": lambda x, z: -z // 2,
    "falling south as fast as a stair": lambda x, z: -z,
    "cliffs rising south": lambda x, z: 2 * z,
    "dune at the face": lambda x, z: max(0, 25 - max(abs(x), abs(z - 45)) // 2),
    "hollow at the face": lambda x, z: min(0, max(abs(x), abs(z - 50)) - 30),
    "pillar at a corner": lambda x, z: 150 if (x, z) == (128, 128) else 0,
    "hills": lambda x, z: 14 * math.sin(x / 19) + 11 * math.cos(z / 13),
}
