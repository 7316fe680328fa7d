"""The proof beside the slow search, on thousands of random levels. Run `make sweep`."""

import collections

from levelsmith.core.jobs import available_workers, run_jobs
from tests.quest.random_levels import compared

LEVELS = 5000

if __name__ == "__main__":
    outcomes = collections.Counter(run_jobs(compared, range(LEVELS), available_workers()))
    print(f"The two agree on {LEVELS} levels: {dict(outcomes)}")
