"""Thousands of dungeons built, proved, and their links read back from the voxels. Run `make sweep`.

`python -m tests.dungeon.sweep 500 100` builds only so many drawn and typed flows.
"""

import functools
import sys

from levelsmith.core.jobs import available_workers, run_jobs
from tests.dungeon.cases import build_drawn, build_typed

DRAWN, TYPED = 10_000, 2_000


def problem_of(build, seed):
    try:
        build(seed)
    except Exception as error:
        return f"{build.__name__}({seed}): {type(error).__name__}: {str(error)[:400]}"


def main(drawn=DRAWN, typed=TYPED):
    failed = 0
    for build, count in ((build_drawn, drawn), (build_typed, typed)):
        problems = run_jobs(functools.partial(problem_of, build), range(count), available_workers())
        for problem in filter(None, problems):
            failed += 1
            print(problem, flush=True)
    print(f"{drawn + typed - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
