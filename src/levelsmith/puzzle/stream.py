"""Levels made batch by batch as they are read, for packs too large to hold."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.jobs import available_workers, run_jobs
from levelsmith.puzzle.candidates import make_candidates
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack, batch_size
from levelsmith.puzzle.settings import Settings
from levelsmith.puzzle.signatures import Sieve

MOST_LEVELS = 10_000_000
MOST_CELLS = 2**30

# The run of repeats that ends a search. It is shorter on a large grid, where each costs more.
_LONGEST_RUN = 5_000
_CELLS_PER_RUN = 2**22
# Below this, starting other processes takes longer than the work.
_CELLS_WORTH_SHARING = 2**27


def check_count(count: int, settings: Settings, most_cells: int, advice: str = "") -> None:
    """Refuse a count that is no whole number, or whose levels pass a limit of cells in all."""
    most = min(MOST_LEVELS, most_cells // settings.area)
    if isinstance(count, bool) or not hasattr(count, "__index__") or not 1 <= count <= most:
        raise InputError(
            f"count is {quoted(count)}; on a {settings.grid}x{settings.grid} grid "
            f"it must be a whole number from 1 to {most:,}{advice}"
        )


@dataclass(frozen=True)
class Stream:
    """The first `count` candidates whose pieces are new. Each pass over it makes them again.

    `on_progress` hears how many levels a pass has given so far.
    """

    seed: str
    settings: Settings
    count: int
    workers: int | None = 1
    on_progress: Callable[[int], None] | None = None

    def __post_init__(self) -> None:
        check_count(self.count, self.settings, MOST_CELLS)

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Level]:
        for batch in self.batches():
            yield from batch

    def batches(self) -> Iterator[Pack]:
        """The levels, in packs of some thousands of cells. Raises if too few levels exist."""
        patience = min(_LONGEST_RUN, _CELLS_PER_RUN // self.settings.area)
        sieve = Sieve(int(self.count), patience)
        most_cuts = 0
        work = functools.partial(make_candidates, self.seed, self.settings)
        with contextlib.closing(run_jobs(work, self._tasks(), self._worker_count())) as results:
            for made in results:
                new = sieve.admit(made.signatures)
                if len(new):
                    yield Pack(self.seed, self.settings, made.first + new, made.parts[new])
                if self.on_progress:
                    self.on_progress(sieve.found)
                if sieve.found == self.count:
                    return
                most_cuts = max(most_cuts, int(made.cuts.max()))
                if sieve.gave_up:
                    raise InputError(self._shortage(sieve.found, patience, most_cuts))

    def _worker_count(self) -> int:
        if self.workers is not None:
            return self.workers
        return available_workers() if self.count * self.settings.area > _CELLS_WORTH_SHARING else 1

    def _tasks(self) -> Iterator[range]:
        """Enough candidates if none repeats, and then ever more at a time."""
        largest = batch_size(self.settings)
        first = 0
        while True:
            missing = int(self.count) - first
            size = min(largest, missing if missing > 0 else 16 - missing)
            yield range(first, first + size)
            first += size

    def _shortage(self, found: int, patience: int, most_cuts: int) -> str:
        settings = self.settings
        summary = (
            f"found only {found:,} of the {self.count:,} levels asked for on a "
            f"{settings.grid}x{settings.grid} grid with {settings.blocks} blocks"
        )
        if not found:
            return (
                f"{summary}: none of {patience:,} candidates had room for {settings.cuts} cuts; "
                f"the most was {most_cuts}, so ask for fewer"
            )
        cause = "repeated earlier pieces"
        remedy = "a larger grid" if settings.triangles else "a larger grid or triangles"
        if settings.cuts:
            cause += f" or had no room for {settings.cuts} cuts"
            remedy += " or another number of cuts"
        return (
            f"{summary}: the next {patience:,} candidates all {cause}; "
            f"ask for fewer levels, or try {remedy}"
        )
