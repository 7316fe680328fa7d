"""Levels made batch by batch as they are read, for packs too large to hold."""

import contextlib
import functools
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.jobs import Workers, available_workers, run_jobs
from levelsmith.puzzle.generation.shortage import MOST_WORK, Shortage
from levelsmith.puzzle.generation.signatures import Sieve
from levelsmith.puzzle.generation.steering import check_steerable, make_candidates
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.moves import ways
from levelsmith.puzzle.pack import Pack, batch_size
from levelsmith.puzzle.sets.packs import set_levels
from levelsmith.puzzle.sets.tilings import problem_of
from levelsmith.puzzle.settings import Settings

MOST_LEVELS = 10_000_000
MOST_CELLS = 2**30

# A stream gives up after this many failed candidates in a row. On a large board each costs more, so
# it gives up after this many cells instead.
_MOST_PATIENCE = 5_000
_CELLS_OF_PATIENCE = 2**22
# Steered candidates take thousands of times as long. Settings that give no level at all are refused
# after a short run, and those that have given one get several times as many tries.
_STEERED_FIRST_PATIENCE_RANGE = (8, 256)
_STEERED_WORK_OF_FIRST_PATIENCE = 2**15
_STEERED_PATIENCE_FACTOR = 8
# For fewer cells than this, starting workers takes longer than the work.
_CELLS_WORTH_SHARING = 2**19
_STEERED_CELLS_WORTH_SHARING = 2**15
_PIECES_OF_A_USUAL_LEVEL, _SPARE_CANDIDATES = 5, 4
# A long stream takes larger tasks, since handing one out costs as much as a small level.
_STEERED_CELLS_PER_TASK = (2**7, 2**10)
_STEERED_TASKS = 128


def _patience(settings: Settings) -> tuple[int, int]:
    """How many candidates in a row may fail before the first level, and how many after it."""
    if not settings.steered:
        patience = min(_MOST_PATIENCE, _CELLS_OF_PATIENCE // settings.area)
        return patience, patience
    fewest, most = _STEERED_FIRST_PATIENCE_RANGE
    work = settings.area * settings.blocks * (1 if settings.moves == "slide" else 2)
    first_patience = min(most, max(fewest, _STEERED_WORK_OF_FIRST_PATIENCE // work))
    return first_patience, first_patience * _STEERED_PATIENCE_FACTOR


def workers_for(asked: Workers | None, cells: int, steered: bool) -> Workers:
    """The workers asked for. By default, every core if so many cells are worth sharing out."""
    if asked is not None:
        return asked
    worth_sharing = _STEERED_CELLS_WORTH_SHARING if steered else _CELLS_WORTH_SHARING
    return available_workers() if cells > worth_sharing else 1


def check_count(count: int, settings: Settings, most_cells: int, advice: str = "") -> None:
    """Refuse a count that is not a whole number, or whose levels have over `most_cells` in all."""
    most = min(MOST_LEVELS, most_cells // settings.extent)
    if isinstance(count, bool) or not hasattr(count, "__index__") or not 1 <= count <= most:
        raise InputError(
            f"count is {quoted(count)}; on {settings.silhouette.name} "
            f"it must be a whole number from 1 to {most:,}{advice}"
        )


@dataclass(frozen=True)
class Stream:
    """The first `count` candidates whose pieces are new. Each pass over it makes them again.

    `on_progress` is called with the number of levels that a pass has given so far.
    """

    seed: str
    settings: Settings
    count: int
    workers: Workers | None = 1
    on_progress: Callable[[int], None] | None = None

    def __post_init__(self) -> None:
        check_count(self.count, self.settings, MOST_CELLS)
        if self.settings.pieces:
            problem_of(self.settings)
        elif self.settings.steered:
            check_steerable(self.settings)

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Level]:
        if not self.settings.pieces:
            for batch in self.batches():
                yield from batch
            return
        levels = set_levels(self.seed, self.settings, int(self.count), self.chosen_workers)
        for found, level in enumerate(levels, 1):
            yield level
            if self.on_progress:
                self.on_progress(found)

    @property
    def chosen_workers(self) -> Workers:
        """`workers`, or what suits the size of the stream if that is None."""
        settings = self.settings
        cells = self.count * settings.area
        if settings.steered:
            # Even one level may take several candidates, and many pieces make each of them dear.
            crowding = settings.blocks**2 * len(ways(settings.moves)) // _PIECES_OF_A_USUAL_LEVEL**2
            cells = (self.count + _SPARE_CANDIDATES) * settings.area * max(1, crowding)
        return workers_for(self.workers, cells, settings.steered or bool(settings.pieces))

    def batches(self) -> Generator[Pack, None, None]:
        """The levels, in packs of some thousands of cells. Raises if too few levels exist."""
        settings = self.settings
        if settings.pieces:
            raise InputError("levels of a set do not come in batches; iterate over the stream")
        first_patience, patience = _patience(settings)
        sieve, shortage = Sieve(int(self.count), first_patience, patience), Shortage(settings)
        work = functools.partial(
            make_candidates, self.seed, settings, most_work=MOST_WORK, is_watched=True
        )
        # Steering is mostly Python and needs processes. The kernel alone releases the GIL.
        results = run_jobs(work, self._tasks(), self.chosen_workers, threads=not settings.steered)
        with contextlib.closing(results):
            for made in results:
                if made.work > MOST_WORK and (sieve.found or made.signatures.any()):
                    # The limit may refuse a request, but it must never change which levels come.
                    numbers = range(made.first, made.first + len(made.signatures))
                    made = make_candidates(self.seed, settings, numbers)
                new = sieve.admit(made.signatures)
                if len(new):
                    grades = tuple(made.grades[index] for index in new) if made.grades else ()
                    yield Pack(self.seed, settings, made.first + new, made.parts[new], grades)
                if self.on_progress:
                    self.on_progress(sieve.found)
                if sieve.found == self.count:
                    return
                shortage.watch(made)
                if sieve.gave_up:
                    failures = patience if sieve.found else first_patience
                    raise InputError(shortage.explain(sieve.found, self.count, failures))
                if not sieve.found:
                    shortage.watch_failed(made)
                    if refusal := shortage.hopelessness():
                        raise InputError(refusal)

    def _tasks(self) -> Iterator[range]:
        """The candidate numbers of each task, without end.

        They first cover just enough candidates if none fails. Beyond those, the tasks grow.
        """
        largest, spare = batch_size(self.settings), 16
        if self.settings.steered:
            fewest, most = (cells // self.settings.area for cells in _STEERED_CELLS_PER_TASK)
            largest, spare = max(1, fewest, min(most, int(self.count) // _STEERED_TASKS)), 1
        first = 0
        while True:
            missing = int(self.count) - first
            size = min(largest, missing if missing > 0 else spare - missing)
            yield range(first, first + size)
            first += size
