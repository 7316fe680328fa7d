"""Writes sample files, and says what they hold. Release 0.1.0 and today's code both run this, so it
uses only what that release documented.

    samples.py write FOLDER FIRST_SEED COUNT
    samples.py read FOLDER
"""

import hashlib
import json
import random
import subprocess
import sys
from pathlib import Path

import levelsmith
from levelsmith import puzzle, pyramid, voxel

PUZZLE_ENDINGS = (".json", ".jsonl", ".codes", ".txt")
SHARES = [
    "exterior.ruin",
    "floors.complexity",
    "floors.room_density",
    "gold.richness",
    "torches.density",
    "decor.density",
    "spawner.density",
    "desert.density",
]
SWITCHES = ["river.enabled", "floors.secret_passages", "fluids.lava", "decor.statues"]
BOARDS = [{"grid": 5}, {"grid": 6}, {"board": "4x7"}, {"board": ".####./######/##..##/######"}]


def tomb_settings(draw):
    return [
        f"shape.height={draw.choice([80, 88, 100, 128, 144])}",
        f"shape.center=[{draw.randint(-999, 999)}, {draw.randint(-999, 999)}]",
        f"floors.per_chunk_max={draw.choice([1, 2, 4])}",
        f"gold.door_price={draw.randint(1, 50)}",
        f"terrain.dune_height={draw.randint(0, 30)}",
        *(f"{name}={draw.random():.2f}" for name in draw.sample(SHARES, 4)),
        *(f"{name}=false" for name in SWITCHES if draw.random() < 0.2),
    ]


def puzzle_options(draw):
    """A difficulty gives the released levels only where the pieces slide."""
    moves = draw.choice(["slide", "rotate", "flip"])
    return {
        "plain": {"moves": moves, "triangles": draw.random() < 0.5},
        "unique": {"moves": moves, "triangles": True, "unique": True},
        "balanced": {"moves": moves, "triangles": True, "balanced": True},
        "medium": {"triangles": True, "difficulty": "medium"},
    }


def write(folder, first_seed, count):
    for seed in range(int(first_seed), int(first_seed) + int(count)):
        draw = random.Random(seed)
        settings = pyramid.load_settings(None, tomb_settings(draw))
        world = pyramid.create_world(seed if seed % 2 else f"word {seed}", settings)
        for ending in (".npz", ".voxpack"):
            levelsmith.save(world.whole(), folder / f"tomb-{seed}{ending}")
        for kind, options in puzzle_options(draw).items():
            size = draw.choice(BOARDS) | {"blocks": draw.randint(6, 8)}
            levels = puzzle.generate_many(**size, **options, seed=seed, count=10)
            for ending in (".json", ".jsonl", ".codes"):
                levelsmith.save(levels, folder / f"{kind}-{seed}{ending}")
    square = puzzle.generate_many(grid=6, blocks=8, triangles=True, seed=first_seed, count=10)
    levelsmith.save(square, folder / "unity.txt")
    levelsmith.save(puzzle.campaign(20, seed=first_seed, moves="rotate"), folder / "campaign.json")
    overrides = [word for each in tomb_settings(draw) for word in ("--set", each)]
    command = [sys.executable, "-m", "levelsmith", "pyramid", "settings", *overrides]
    (folder / "settings.toml").write_bytes(subprocess.check_output(command))


def digest(*arrays):
    return hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()


def tomb_in(region):
    models, *placements = region.microvoxels
    return {
        "origin": region.origin,
        "voxels": [region.voxels.shape, digest(region.voxels)],
        "materials": [(each.name, each.color) for each in region.palette.materials],
        "props": digest(*placements, *(model.cells for model in models)),
        "colors": [model.colors for model in models],
        "markers": [marker.as_json() for marker in region.markers],
    }


def levels_in(levels):
    return {
        "boards": [(each.width, each.height, each.blocked, each.moves) for each in levels],
        "pieces": [[(piece.color, piece.cells) for piece in each.pieces] for each in levels],
        "claims": [(each.unique, each.difficulty) for each in levels],
        "seeds": [each.origin and (each.origin.seed, each.origin.candidate) for each in levels],
        "grades": [each.grade for each in levels],
        "problems": [puzzle.check(each).problems for each in levels],
    }


def read(folder):
    held = {}
    for path in sorted(folder.iterdir()):
        if path.suffix in PUZZLE_ENDINGS:
            held[path.name] = levels_in(puzzle.load(path))
        elif path.suffix == ".npz":
            held[path.name] = tomb_in(voxel.load(path))
        elif path.suffix == ".toml":
            held[path.name] = tomb_in(pyramid.create_world(7, pyramid.load_settings(path)).whole())
    print(json.dumps(held))


if __name__ == "__main__":
    action, folder, *arguments = sys.argv[1:]
    {"write": write, "read": read}[action](Path(folder), *arguments)
