"""The bot plays 50 short tombs, 50 with seals, and 50 dungeons. Run by `make sweep`.

`python -m tests.game.sweep seals` plays only the tombs with seals.
"""

import functools
import sys

from levelsmith import dungeon
from levelsmith.core.jobs import available_workers, run_jobs
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.game.bot import Bot
from levelsmith.game.kit import Goal
from tests.game.test_bot import MOST_TICKS, played

SEEDS = range(50)
TOMBS = {"plain": SHORT_TOMB, "seals": SHORT_TOMB | {"seals.count": 2}}


def wins(kind, seed):
    if kind == "dungeons":
        game = Game(dungeon.create_world(seed, {"floors": 3, "drops": 1}), KIT)
        Bot(game).play(MOST_TICKS)
        return game.component(Goal).won
    return played(seed, TOMBS[kind])[0].component(Goal).won


def main(kinds):
    lost = []
    for kind in kinds:
        outcomes = run_jobs(functools.partial(wins, kind), SEEDS, available_workers())
        lost += [(kind, seed) for seed, won in zip(SEEDS, outcomes, strict=True) if not won]
    for kind, seed in lost:
        print(f"seed {seed} ({kind}) was not won")
    print(f"{len(kinds) * len(SEEDS) - len(lost)} passed, {len(lost)} failed")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main(sys.argv[1:] or [*TOMBS, "dungeons"])
