"""Thousands of dungeons built, proved, and their links read back from the voxels. Run `make sweep`.

`python -m tests.dungeon.sweep 500 100` builds only so many drawn and typed flows, in each built-in
theme. `python -m tests.dungeon.sweep 500 100 mine` builds them in one theme.
"""

import functools
import itertools
import sys

from levelsmith.core.jobs import available_workers, run_jobs
from levelsmith.themes import built_in_themes
from tests.dungeon.cases import build_drawn, build_typed

DRAWN, TYPED = 10_000, 2_000


def problem_of(build, theme, seed):
    try:
        build(seed, theme)
    except Exception as error:
        return f"{build.__name__}({seed}, {theme!r}): {type(error).__name__}: {str(error)[:400]}"


def main(drawn=DRAWN, typed=TYPED, *themes):
    failed, themes = 0, themes or built_in_themes()
    builds = (build_drawn, drawn), (build_typed, typed)
    for theme, (build, count) in itertools.product(themes, builds):
        job = functools.partial(problem_of, build, theme)
        problems = run_jobs(job, range(count), available_workers())
        for problem in filter(None, problems):
            failed += 1
            print(problem, flush=True)
    print(f"{(drawn + typed) * len(themes) - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
