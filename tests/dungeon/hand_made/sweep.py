"""Dungeons with hand-made rooms, proved and read back from their voxels. Run `make sweep`.

First come the tests' own builds, and then every file of the folder that `tests/builds.py` names.
`python -m tests.dungeon.hand_made.sweep 20` builds only so many dungeons of each sort.
"""

import collections
import dataclasses
import functools
import random
import shutil
import sys
import tempfile
from pathlib import Path

from levelsmith import InputError, dungeon
from levelsmith.core.jobs import available_workers, run_jobs
from tests import builds
from tests.dungeon.links_in_voxels import assert_built_as_drawn
from tests.dungeon.random_flows import random_flow
from tests.themes.hand_made.made_builds import theme_of_all, theme_with

SEEDS = 200
# This model is larger than a room may be.
_KEYS = {"axes.vox": "scale = 8"}


def drawn_world(theme, seed):
    settings = {"rooms": 8 + seed % 17, "floors": 1 + seed % 3, "locks": seed % 3}
    return dungeon.create_world(seed, settings, theme=theme)


def typed_world(theme, seed):
    """A tangled flow that names a hand-made kind for many rooms, whatever their links."""
    flow, draw = dungeon.create_world(seed, flow=random_flow(seed)).flow, random.Random(seed)
    kinds = [name for name, kind in theme.kinds.items() if kind.file]
    rooms = tuple(
        dataclasses.replace(room, kind=draw.choice(kinds)) if draw.random() < 0.3 else room
        for room in flow.rooms
    )
    return dungeon.create_world(seed, flow=dataclasses.replace(flow, rooms=rooms), theme=theme)


def outcome_of(make, theme, seed):
    """The files that a dungeon uses, or what is wrong with it."""
    try:
        world = make(theme, seed)
        assert_built_as_drawn(world)
    except Exception as error:
        return f"{make.__name__}({seed}): {type(error).__name__}: {str(error)[:400]}"
    return [room.design.plot.build.name for room in world.plan.rooms if room.design.plot]


def theme_of_real_builds(folder):
    """Every build that can be a room. The others are printed with the reason."""
    text = ""
    for number, row in enumerate(builds.index()):
        name = Path(shutil.copy(builds.BUILDS / row["file"], folder)).name
        kind = f'[kinds.build_{number}]\nfile = "{name}"\nweight = 2\n{_KEYS.get(name, "")}\n'
        try:
            theme_with(folder, kind)
            text += kind
        except InputError as error:
            print("refused:", str(error).partition(".file: ")[2])
    return theme_with(folder, text)


def failures_with(theme, seeds):
    failed, uses = 0, collections.Counter()
    for make, count in ((drawn_world, seeds), (typed_world, seeds // 4)):
        job = functools.partial(outcome_of, make, theme)
        for outcome in run_jobs(job, range(count), available_workers()):
            if isinstance(outcome, str):
                failed += 1
                print(outcome, flush=True)
            else:
                uses.update(outcome)
    print(f"{seeds + seeds // 4 - failed} passed, {failed} failed; rooms: {dict(uses)}", flush=True)
    return failed


def main(seeds=SEEDS):
    with tempfile.TemporaryDirectory() as folder:
        failed = failures_with(theme_of_all(Path(folder)), seeds)
        if builds.BUILDS.is_dir():
            failed += failures_with(theme_of_real_builds(Path(folder)), seeds)
        else:
            print("skipped other people's builds; set LEVELSMITH_BUILDS to their folder")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
