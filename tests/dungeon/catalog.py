"""The catalog: what some seeds give, in words and as digests.

`python -m tests.dungeon.catalog` prints it. Once a version is released, a change to any line
raises `GENERATOR_VERSION`.
"""

import json

from levelsmith import dungeon
from levelsmith.themes import built_in_themes
from tests.pyramid.catalog import digest, hashed

CASES = [
    (7, {}),
    ("lich", {"rooms": 40, "floors": 3, "locks": 4}),
    (9007199254740993, {"rooms": 90, "floors": 16, "locks": 20, "drops": 1}),
]


def catalog():
    lines = [f"generator {dungeon.GENERATOR_VERSION}"]
    for theme in built_in_themes():
        for seed, settings in CASES:
            world = dungeon.create_world(seed, settings, theme=theme)
            quest, shape = world.quest, "x".join(map(str, world.bounds.shape))
            lines.append(
                f"{theme} {seed}: {len(world.flow.links)} links, {len(quest.gates)} gates, "
                f"{len(quest.pickups)} pickups, {shape}, {digest(world.whole())} "
                f"{hashed(json.dumps(quest.as_json()).encode())}"
            )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(catalog(), end="")
