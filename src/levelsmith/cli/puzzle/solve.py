"""The `levelsmith puzzle solve` command."""

import itertools
import json
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from levelsmith.cli.common import EXIT_FAILED, JsonOption, note
from levelsmith.core.errors import InputError
from levelsmith.core.progress import stage
from levelsmith.export import Output, check_ahead, choose_outputs, save_all

if TYPE_CHECKING:
    from levelsmith.puzzle import Level

Report = dict[str, Any]

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
_MOST_LISTED = 100_000


def solve(
    file: Annotated[
        str, typer.Argument(help="A pack of ours or the Unity game's, or a level code.")
    ],
    count: Annotated[bool, typer.Option("--count", help="Count the solutions.")] = False,
    listed: Annotated[
        int, typer.Option("--list", metavar="N", help="Give up to this many solutions of each.")
    ] = 1,
    budget: Annotated[
        int | None,
        typer.Option(
            help="Placements to try in each level before answering unknown. [100 million]"
        ),
    ] = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", help="Write the solutions as a pack or a sheet. Repeatable."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Solve each level from its shapes alone. Exits with 1 if one has no solution, or no answer."""
    if not 1 <= listed <= _MOST_LISTED:
        raise InputError(f"--list is {listed}; it must be from 1 to {_MOST_LISTED:,}")
    if count and (outputs or listed > 1):
        raise InputError("--count gives numbers, not solutions; leave out --list and -o")
    chosen = choose_outputs("puzzles", outputs or [])
    from levelsmith import puzzle
    from levelsmith.puzzle.solver.answers import DEFAULT_BUDGET
    from levelsmith.puzzle.solver.search import checked_limit

    steps = checked_limit("--budget", DEFAULT_BUDGET if budget is None else budget)
    levels = puzzle.load_stream(file)
    to_save: list[Level] = []
    failed = False
    # Each level gives at least one solution. Any more from --list are counted as they are found.
    solutions_by_board = Counter(map(_board, levels) if chosen else ())
    _check_room(solutions_by_board, solutions_by_board, chosen)
    # The bar counts the steps of a single level, or the levels of a pack.
    is_one_level = len(levels) == 1
    label, total = ("Steps", steps) if is_one_level else ("Levels", len(levels))
    with stage(label, total) as advance:
        for number, level in enumerate(levels, 1):
            on_progress = advance if is_one_level else None
            found: list[Level] = []
            if count:
                report = _count(level, steps, on_progress)
            else:
                report, found = _solve(level, listed, steps, on_progress)
            failed |= report["status"] != "solved"
            if as_json:
                tilings = {} if count else {"tilings": [_as_json(each) for each in found]}
                print(json.dumps({"level": number, **report, **tilings}))
            else:
                print(f"Level {number}: {_in_words(report, len(found))}")
                if not chosen:
                    for solution in found:
                        print(f"\n{_picture(solution)}")
            if chosen and found:
                to_save += found
                solutions_by_board[_board(level)] += len(found) - 1
                _check_room(solutions_by_board, [_board(level)], chosen)
            advance(number)
    if failed:
        if chosen:
            note("Nothing was written, since not every level was solved.")
        raise typer.Exit(EXIT_FAILED)
    save_all(to_save, chosen)
    for output in outputs or ():
        note(f"Wrote {typer.format_filename(output)}")


def _board(level: "Level") -> "Level":
    """A level's board, as a level without pieces."""
    from levelsmith.puzzle import Level

    return Level(level.width, level.height, (), level.blocked, level.moves)


def _check_room(counts: Counter["Level"], boards: Iterable["Level"], outputs: list[Output]) -> None:
    """Refuse outputs that could not hold the solutions counted on any one of these boards."""
    for board in boards:
        check_ahead(counts[board], [board], outputs)


def _count(level: "Level", budget: int, on_progress: Callable[[int], None] | None) -> Report:
    from levelsmith import puzzle

    solutions, distinct, complete, _ = puzzle.count(level, budget=budget, on_progress=on_progress)
    if not complete:
        reason = f"the budget of {budget:,} steps ran out after {solutions:,} solutions"
        return {"status": "unknown", "solutions": None, "distinct": None, "reason": reason}
    report = {"status": "solved", "solutions": solutions, "distinct": distinct}
    if solutions:
        return report
    # A count gives no reason why there is no solution, but solving does.
    failure, _ = _solve(level, 1, budget, on_progress)
    return report | failure


def _solve(
    level: "Level", most: int, budget: int, on_progress: Callable[[int], None] | None
) -> tuple[Report, list["Level"]]:
    from levelsmith import puzzle

    answer = puzzle.solve(level, budget=budget, on_progress=on_progress)
    if answer.solution is None:
        return {"status": answer.status, "reason": answer.reason}, []
    if most == 1:
        return {"status": "solved"}, [answer.solution]
    found: list[Level] = []
    try:
        found += itertools.islice(
            puzzle.solutions(level, budget=budget, on_progress=on_progress), most
        )
    except puzzle.OutOfBudgetError:
        return {"status": "unknown", "reason": f"the budget of {budget:,} steps ran out"}, found
    return {"status": "solved"}, found


def _in_words(report: Report, listed: int) -> str:
    if report["status"] != "solved":
        outcome = "unknown" if report["status"] == "unknown" else "no solution"
        return f"{outcome}: {report['reason']}"
    if "solutions" not in report:
        return "solved" if listed == 1 else f"{listed:,} solutions"
    solutions = report["solutions"]
    return f"{solutions:,} solution{'s' * (solutions > 1)}, {report['distinct']:,} distinct"


def _as_json(level: "Level") -> Report:
    pieces = []
    for piece in level.pieces:
        marks = {"fixed": piece.fixed, "optional": piece.optional, "unused": piece.unused}
        cells = [cell._asdict() for cell in piece.cells]
        pieces.append({**{mark: True for mark in marks if marks[mark]}, "cells": cells})
    return {"pieces": pieces}


def _picture(level: "Level") -> str:
    """A solved level as text, with a letter or a number for each piece.

    A cut cell shows its north, east, south and west quarters in turn.
    """
    digits = len(str(len(level.pieces)))
    names = [f"{number:0{digits}}" for number in range(1, len(level.pieces) + 1)]
    if len(level.pieces) <= len(_LETTERS):
        names = list(_LETTERS)
    owners = {q: names[n] for n, piece in level.pieces_on_board().items() for q in piece.quarters()}
    cells = [
        [owners.get((x, y, side), ".") for side in range(4)]
        for y in range(level.height)
        for x in range(level.width)
    ]
    texts = [sides[0] if len(set(sides)) == 1 else "".join(sides) for sides in cells]
    width = max(map(len, texts))
    rows = (texts[start : start + level.width] for start in range(0, len(texts), level.width))
    lines = [" ".join(text.center(width) for text in row).rstrip() for row in rows]
    if unused := [names[n] for n, piece in enumerate(level.pieces) if piece.unused]:
        lines.append(f"unused: {', '.join(unused)}")
    return "\n".join(f"  {line}" for line in lines)
