"""The bot plays 50 short tombs to the vault. Run by `make sweep`."""

import sys

from levelsmith.core.jobs import available_workers, run_jobs
from levelsmith.game.kit import Goal
from tests.game.test_bot import played

SEEDS = range(50)


def wins(seed):
    return played(seed)[0].component(Goal).won


def main():
    lost = [
        seed
        for seed, won in zip(SEEDS, run_jobs(wins, SEEDS, available_workers()), strict=True)
        if not won
    ]
    print(*(f"seed {seed} was not won\n" for seed in lost), sep="", end="")
    print(f"{len(SEEDS) - len(lost)} passed, {len(lost)} failed")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
