"""The curve of a plan: each chapter opens with its lessons, and then rises, with breathers."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.campaigns.lessons import lessons, rules_of_level, rules_of_recipe
from levelsmith.puzzle.campaigns.plans import Chapter, Plan
from levelsmith.puzzle.campaigns.reach import highest_score, lowest_score
from levelsmith.puzzle.campaigns.stretches import LONGEST_STRETCH, Stretch
from levelsmith.puzzle.generation.islands import island_trouble
from levelsmith.puzzle.level import Level, Rule

# A chapter's range may go this far past the scores that are within its reach.
_SLACK = 0.5
# High scores scatter more, and their candidates cost more, so they may lie further from the curve.
_TOLERANCE_PER_POINT = 0.06


def planned_stretches(plan: Plan, kept: Sequence[Level]) -> Iterator[Stretch]:
    """The stretches of the levels that each chapter lacks among the kept ones."""
    held = Counter(level.chapter for level in kept)
    known: set[Rule] = {rule for level in kept for rule in rules_of_level(level)}
    for chapter in plan.chapters:
        missing = chapter.count - held[chapter.name]
        if missing <= 0:
            continue
        _check_reach(chapter)
        needed = {rule for _, recipe in chapter.boards for rule in rules_of_recipe(recipe)}
        opening = list(lessons(chapter.name, needed, known)) if plan.lessons else []
        # However short a chapter is, it has a level of its own.
        del opening[missing - 1 :]
        known |= needed
        yield from opening
        aims = _curve(plan, chapter, chapter.count - len(opening))
        yield from _runs(chapter, aims, skipped=held[chapter.name])


def _curve(plan: Plan, chapter: Chapter, count: int) -> list[float]:
    """Scores at even steps through a chapter's range. The last level is never a breather."""
    lowest, highest = chapter.scores
    aims = np.linspace(lowest, highest, 2 * count + 1)[1::2]
    if every := plan.breather_every:
        aims[every - 1 : -1 : every] -= plan.breather_drop
    return [max(lowest, aim) for aim in aims.tolist()]


def _runs(chapter: Chapter, aims: list[float], skipped: int) -> Iterator[Stretch]:
    """An equal run of the aims for each board in turn."""
    lowest, highest = chapter.scores
    places = range(skipped, len(aims))
    for turn, run in itertools.groupby(places, lambda at: at * len(chapter.boards) // len(aims)):
        name, recipe = chapter.boards[turn]
        run_aims = [aims[place] for place in run]
        for start in range(0, len(run_aims), LONGEST_STRETCH):
            yield Stretch(
                recipe,
                tuple(run_aims[start : start + LONGEST_STRETCH]),
                lowest,
                highest,
                f"level for chapter {quoted(chapter.name)} on board {quoted(name)}",
                "lower its count, or give it more boards, or wider ranges of pieces and scores",
                tolerance=_TOLERANCE_PER_POINT * max(1, *run_aims),
                chapter=chapter.name,
            )


def _check_reach(chapter: Chapter) -> None:
    """Refuse scores that the first board cannot start from, or that the last cannot end at."""
    lowest, highest = chapter.scores
    (first_name, first), (last_name, last) = chapter.boards[0], chapter.boards[-1]
    start = lowest_score(first, min(lowest + _SLACK, highest))
    end = None if start is None else highest_score(last, max(highest - _SLACK, lowest))
    subject = f"chapter {quoted(chapter.name)}"
    if start is None or end is None:
        name, recipe = chapter.boards[0 if start is None else -1]
        trouble = island_trouble(Silhouette.of(recipe.board), recipe.moves)
        cause = "; try triangles, other numbers of pieces or another board"
        raise InputError(
            f"{subject}: board {quoted(name)} gives too few levels with one solution"
            + (f", since {trouble}" if trouble else cause)
        )
    if start > min(lowest + _SLACK, highest):
        advice = f"allow fewer pieces, or start on another board than {quoted(first_name)}"
    elif end < max(highest - _SLACK, lowest):
        advice = f"allow more pieces, or end on another board than {quoted(last_name)}"
    else:
        return
    least, most = lowest_score(first) or start, highest_score(last) or end
    reached = f"[{math.floor(least * 10) / 10:g}, {math.ceil(most * 10) / 10:g}]"
    raise InputError(
        f"{subject}: scores is [{lowest:g}, {highest:g}], but its boards and pieces reach "
        f"{reached}; keep within that, or {advice}"
    )
