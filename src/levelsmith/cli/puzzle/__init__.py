"""The `levelsmith puzzle` commands."""

import enum
import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from levelsmith.cli.common import (
    EXIT_FAILED,
    ClusterOption,
    JsonOption,
    SeedOption,
    WorkersOption,
    chosen_seed,
    chosen_workers,
    note,
)
from levelsmith.core.progress import stage
from levelsmith.export import check_ahead, choose_outputs, save_all

if TYPE_CHECKING:
    from levelsmith.puzzle import Stream

app = typer.Typer(no_args_is_help=True, help="Block puzzles: make, convert and check them.")


class MoveRule(enum.StrEnum):
    SLIDE = "slide"
    ROTATE = "rotate"
    FLIP = "flip"


class Band(enum.StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


MovesOption = Annotated[
    MoveRule,
    typer.Option(
        case_sensitive=False, help="What a player may do with a piece; flip includes rotate."
    ),
]
FileArgument = Annotated[
    str, typer.Argument(help="A pack, the Unity game's GameData.txt, or a level code.")
]
OutputsOption = Annotated[
    list[Path],
    typer.Option(
        "--output",
        "-o",
        help="A file to write: .json, .jsonl, .codes, .txt (Unity), .png, .svg, .pdf, "
        ".zip (a game). Repeatable.",
    ),
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        help="The first output's format, whatever its name: "
        "json, jsonl, code, unity, png, svg, pdf, book, game."
    ),
]
GameOption = Annotated[
    Path | None,
    typer.Option(help="For a .zip: a TOML file with the game's title, icon, colours and words."),
]
BookOption = Annotated[
    Path | None, typer.Option(help="For a .pdf: a TOML file that makes it a book.")
]


@app.command()
def generate(
    output: OutputsOption,
    blocks: Annotated[
        int | None, typer.Option(help="Pieces in each level. With --pieces, all by default.")
    ] = None,
    pieces: Annotated[
        str | None,
        typer.Option(help="A fixed set: pentominoes, tetrominoes, or a text file of shapes."),
    ] = None,
    grid: Annotated[
        int | None, typer.Option(help="Cells along each side of a square board, 2 to 256.")
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(help="In place of --grid: a size such as 5x8, a text picture or an image."),
    ] = None,
    triangles: Annotated[
        bool, typer.Option("--triangles", help="Cut some cells between two pieces.")
    ] = False,
    seed: SeedOption = None,
    count: Annotated[int, typer.Option(help="Levels to make, no two with the same pieces.")] = 1,
    cuts: Annotated[
        int | None,
        typer.Option(
            help="Exactly this many cut cells. By default, up to one cell in nine, "
            "or as few as --unique needs."
        ),
    ] = None,
    moves: Annotated[
        MoveRule | None,
        typer.Option(
            case_sensitive=False,
            help="What a player may do with a piece; flip includes rotate. "
            "By default slide, or with --pieces flip.",
        ),
    ] = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Exactly one solution, proved. Best with --triangles.")
    ] = False,
    difficulty: Annotated[
        Band | None,
        typer.Option(
            case_sensitive=False, help="The band of each level's grade. Implies --unique."
        ),
    ] = None,
    balanced: Annotated[
        bool, typer.Option("--balanced", help="Pieces near one size. Implies --unique.")
    ] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    format: FormatOption = None,
    game: GameOption = None,
    book: BookOption = None,
) -> None:
    """Make a pack of levels from a seed."""
    outputs = choose_outputs("puzzles", output, format)
    from levelsmith import puzzle

    board = board and _shown_if_image(board)
    seed = chosen_seed(seed)
    with stage("Levels", count) as advance:
        levels = puzzle.generate_stream(
            grid,
            blocks,
            triangles,
            count=count,
            seed=seed,
            cuts=cuts,
            board=board,
            pieces=pieces,
            moves=moves.value if moves else None,
            unique=unique,
            difficulty=difficulty.value if difficulty else None,
            balanced=balanced,
            workers=chosen_workers(workers, cluster),
            on_progress=advance,
        )
        check_ahead(count, [puzzle.Level.bare(levels.settings)], outputs, game=game, book=book)
        is_dear_to_repeat = (levels.settings.steered or bool(pieces)) and len(outputs) > 1
        save_all(
            _Remembered(levels) if is_dear_to_repeat else levels, outputs, game=game, book=book
        )
    _report_written(count, output)


@app.command()
def campaign(
    output: OutputsOption,
    count: Annotated[
        int | None,
        typer.Option(
            help="Levels in all, up to 10,000. By default, the whole plan or 100 new ones."
        ),
    ] = None,
    plan: Annotated[
        str | None,
        typer.Option(help="A TOML file of chapters, or standard, which `puzzle plan` prints."),
    ] = None,
    extend: Annotated[
        str | None, typer.Option(help="A pack whose levels come first, each in its place.")
    ] = None,
    seed: SeedOption = None,
    moves: Annotated[
        MoveRule | None,
        typer.Option(
            case_sensitive=False, help="What a player may do with a piece. By default, slide."
        ),
    ] = None,
    largest_grid: Annotated[
        int | None,
        typer.Option(help="The side of the largest board, 5 to 10. By default, 6."),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(help="One board for all levels: a size, a text picture or an image."),
    ] = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    format: FormatOption = None,
    game: GameOption = None,
    book: BookOption = None,
) -> None:
    """Make levels of rising difficulty, each with exactly one solution."""
    outputs = choose_outputs("puzzles", output, format)
    from levelsmith.puzzle.campaigns.making import Outline

    board = board and _shown_if_image(board)
    outline = Outline.of(count, plan, extend, moves.value if moves else None, largest_grid, board)
    check_ahead(outline.count, outline.boards(), outputs, game=game, book=book)
    seed = chosen_seed(seed)
    with stage("Levels", outline.count) as advance:
        levels = outline.make(seed, chosen_workers(workers, cluster), advance)
        save_all(levels, outputs, game=game, book=book)
    _report_written(outline.count, output)


@app.command()
def plan() -> None:
    """Print the standard plan of a campaign, to edit and give to campaign --plan."""
    from levelsmith import puzzle

    print(puzzle.standard_plan_text(), end="")


@app.command()
def convert(
    file: FileArgument,
    output: OutputsOption,
    format: FormatOption = None,
    game: GameOption = None,
    book: BookOption = None,
) -> None:
    """Write a pack in other formats, or draw it."""
    outputs = choose_outputs("puzzles", output, format)
    from levelsmith import puzzle

    levels = puzzle.load_stream(file)
    save_all(levels, outputs, game=game, book=book)
    _report_written(len(levels), output)


@app.command()
def game_file() -> None:
    """Print a file for --game to edit: a game's title, icon, colours and every string."""
    from levelsmith.studio.puzzles.skin import default_file

    # A TOML file is UTF-8, whatever the terminal's encoding.
    typer.echo(default_file().encode(), nl=False)


@app.command()
def book_file() -> None:
    """Print a book's whole TOML file, to edit and give to --book."""
    from levelsmith.core.settings.files import commented_toml
    from levelsmith.export.puzzles.book.design import Design

    print(commented_toml(Design()), end="")


@app.command()
def code(file: FileArgument) -> None:
    """Print each level's code, which any command takes in place of a file."""
    from levelsmith import puzzle

    for level in puzzle.load_stream(file):
        print(puzzle.to_code(level))


@app.command()
def check(
    file: FileArgument,
    budget: Annotated[
        int | None,
        typer.Option(
            help="Placements to try for each claim before failing it as unknown. [100 million]"
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check that pieces are whole, the cover exact, and any stored seed, uniqueness, grade true."""
    from levelsmith import puzzle

    levels = puzzle.load_stream(file)
    passed = 0
    with stage("Checking", len(levels)) as advance:
        for number, level in enumerate(levels, 1):
            verdict = puzzle.check(level) if budget is None else puzzle.check(level, budget)
            passed += verdict.ok
            if as_json:
                print(json.dumps({"level": number, "ok": verdict.ok, **verdict._asdict()}))
            else:
                for remark in verdict.problems + verdict.notes:
                    print(f"Level {number}: {remark}")
            advance(number)
    if not as_json:
        print(f"{passed:,} of {_levels(len(levels))} passed")
    if passed < len(levels):
        raise typer.Exit(EXIT_FAILED)


class _Remembered:
    """Levels that are made once, when first read, however many outputs read them."""

    def __init__(self, levels: "Stream") -> None:
        self._count = len(levels)
        [self._start] = itertools.tee(levels, 1)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        return itertools.tee(self._start, 2)[1]


def _shown_if_image(board: str) -> str:
    """A board to generate on. An image is read here, and the user is shown what it gave."""
    from levelsmith.puzzle.boards.reading import names_image, picture_of, read_board

    if not names_image(board):
        return board
    width, height, blocked = read_board(board)
    picture = picture_of(width, height, blocked)
    note(f"Board read from {board}, {width}x{height}:\n{picture}")
    return picture.replace("\n", "/")


def _levels(count: int) -> str:
    return f"{count:,} level{'s' * (count != 1)}"


def _report_written(count: int, paths: list[Path]) -> None:
    for path in paths:
        typer.echo(f"Wrote {_levels(count)} to {typer.format_filename(path)}")
