"""`levelsmith check` and `levelsmith convert`: the commands that take a level or a build."""

import contextlib
import dataclasses
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from levelsmith.cli.common import EXIT_FAILED, JsonOption, note, report_written, uncollected
from levelsmith.cli.worlds import LISTINGS
from levelsmith.cli.worlds.options import (
    BakedLightOption,
    BlockMapOption,
    DesertOption,
    FormatOption,
    OutputsOption,
    ScaleOption,
    SpacingOption,
    TerrainOption,
    TexturesOption,
    UnprovedOption,
)
from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import check_writable, safe_write, user_path
from levelsmith.core.level_json import MARK_LENGTH, is_level_json
from levelsmith.core.progress import stage
from levelsmith.export import FORMATS, choose_outputs, save_voxels

if TYPE_CHECKING:
    from levelsmith.quest import Quest, Survey, Verdict
    from levelsmith.quest.builds import Ground, Report
    from levelsmith.voxel import Cell, Region

# Messages and files write a cell between brackets, and users copy it from there.
_NUMBER = r"([-+]?[0-9]{1,10})"
_CELL = re.compile(r"[(\[]?\s*" + r"(?:\s*,\s*|\s+)".join([_NUMBER] * 3) + r"\s*[)\]]?")

LevelArgument = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        help="A saved level (.npz), or a build (.schem, .litematic, .nbt, .mts or .vox).",
    ),
]


@uncollected()
def check(
    file: LevelArgument,
    start: Annotated[
        str | None, typer.Option(metavar="X,Y,Z", help="The cell in which the player starts.")
    ] = None,
    goal: Annotated[str | None, typer.Option(metavar="X,Y,Z", help="The cell to reach.")] = None,
    quest_file: Annotated[
        Path | None,
        typer.Option("--quest", metavar="FILE", help="A TOML or JSON quest to prove instead."),
    ] = None,
    height: Annotated[
        int | None, typer.Option(metavar="N", help="How many cells tall the player is.")
    ] = None,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="The highest ledge that the player steps onto.")
    ] = None,
    fall: Annotated[
        int | None, typer.Option(metavar="N", help="The longest fall that the player takes.")
    ] = None,
    ground: Annotated[
        str | None,
        typer.Option(
            metavar="Y|none",
            help="The height at which one stands round a build. By default, its lowest way in.",
        ),
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help='How much to search before answering "unknown".'),
    ] = None,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE.png", help="Draw what was reached, and each failure."
        ),
    ] = None,
) -> None:
    """Prove that a saved level can be played, or find where one gets stuck in a build.

    Exits with 1 if it fails, or if the answer is unknown.
    """
    _refuse_puzzles(file, "check")
    typed_ends = {"start": start, "goal": goal}
    ends = {name: _cell(name, text) for name, text in typed_ends.items() if text is not None}
    typed_body = {"height": height, "step": step, "fall": fall}
    body = {name: cells for name, cells in typed_body.items() if cells is not None}
    if output is not None:
        if output.suffix.lower() != ".png":
            raise InputError(f"the map is a .png, so it cannot be named {output}")
        check_writable(output)
    from levelsmith.quest import Survey
    from levelsmith.quest.builds import is_build
    from levelsmith.quest.proof import BUDGET
    from levelsmith.voxel import load

    region = load(file)
    budget = budget or BUDGET
    answer: Report | Verdict
    if is_build(region):
        answer = _report_on_build(region, quest_file, ends, body, _ground(ground), budget)
        survey, verdict, title = answer.survey, answer.verdict, answer.headline
    else:
        if ground is not None:
            raise InputError(f"--ground is for builds, and {file} is a level with its own")
        quest = _overridden(_given_quest(file, region, quest_file, ends), ends, body)
        with stage("Proving the level"):
            survey, title = Survey(region, quest, budget), None
        answer = verdict = _verdict(survey)
    typer.echo(json.dumps(answer.as_json()) if as_json else str(answer))
    if any(failure.rule == "unknown" for failure in verdict.failures):
        note(f"The budget was {budget:,}. A larger --budget may settle it.")
    if output is not None:
        from levelsmith.export.voxels.sheet import proof

        with safe_write(output) as picture, stage(f"Drawing {output.name}"):
            proof.write(survey, verdict, picture, title)
        note(f"Wrote {typer.format_filename(output)}")
    if not verdict.ok:
        raise typer.Exit(EXIT_FAILED)


@uncollected()
def convert(
    file: LevelArgument,
    outputs: OutputsOption,
    format: FormatOption = None,
    terrain: TerrainOption = None,
    desert: DesertOption = None,
    scale: ScaleOption = 1,
    textures: TexturesOption = None,
    baked_light: BakedLightOption = False,
    block_map: BlockMapOption = None,
    spacing: SpacingOption = None,
    unproved: UnprovedOption = False,
) -> None:
    """Write a saved level or a build in other formats.

    A level with a quest is proved first. If it fails, nothing is written and the exit code is 1.
    """
    _refuse_puzzles(file, "convert")
    chosen = choose_outputs("voxels", outputs, format)
    from levelsmith.export.voxels.preparing import holds_its_quest
    from levelsmith.quest.builds import is_build
    from levelsmith.quest.builds.notes import unknown_blocks_note
    from levelsmith.voxel import load

    region = load(file)
    if unknown := unknown_blocks_note(region):
        note(unknown)
    proof = None
    if not unproved and not is_build(region):
        if holds_its_quest(region):
            proof = _require_playable
        else:
            name = typer.format_filename(file)
            note(f"{name} holds no whole level with a quest, so there is nothing to prove.")
    terrain = desert if terrain is None else terrain
    options = {"terrain": terrain, "scale": scale, "textures": textures}
    options |= {"baked_light": baked_light, "block_map": block_map, "spacing": spacing}
    report_written(outputs, save_voxels(region, chosen, options, prove=proof))


def _cell(option: str, text: str) -> "Cell":
    if not (found := _CELL.fullmatch(text.strip())):
        raise InputError(
            f"--{option} is {quoted(text)}; it must be three whole numbers, as in 4,-2,17"
        )
    x, y, z = map(int, found.groups())
    return x, y, z


def _ground(text: str | None) -> "Ground":
    if text is None:
        return "auto"
    if text.lower() == "none":
        return "none"
    if not re.fullmatch(_NUMBER, text):
        raise InputError(f"--ground is {quoted(text)}; it must be a whole number, or none")
    return int(text)


@stage("Checking the build")
def _report_on_build(
    build: "Region",
    quest_file: Path | None,
    ends: dict[str, Any],
    body: dict[str, int],
    ground: "Ground",
    budget: int,
) -> "Report":
    from levelsmith.quest import Body, check_build, load_quest

    if quest_file is None:
        return check_build(build, **ends, body=Body(**body), ground=ground, budget=budget)
    quest = _overridden(load_quest(quest_file, defaults=ends), ends, body)
    return check_build(build, quest, ground=ground, budget=budget)


def _refuse_puzzles(file: Path, command: str) -> None:
    """Puzzles have commands of the same names, and it is easy to leave out the word `puzzle`."""
    subjects = {each.subject for each in FORMATS if each.extension == file.suffix.lower()}
    if file.suffix.lower() == ".json":
        # A voxel level has a .json too, of which `load` says what it is.
        subjects = {"voxels" if _starts_as_a_level(file) else "puzzles"}
    if subjects == {"puzzles"}:
        raise InputError(
            f"{file} is not a saved voxel level, which is an .npz, nor a build. "
            f"For puzzles, use `levelsmith puzzle {command}`"
        )


def _starts_as_a_level(file: Path) -> bool:
    with contextlib.suppress(OSError), user_path(file).open("rb") as opened:
        return is_level_json(opened.read(MARK_LENGTH))
    return False


def _given_quest(
    file: Path, region: "Region", quest_file: Path | None, ends: dict[str, Any]
) -> "Quest":
    """The quest file's quest, or else the stored one, or else a walk from `--start` to `--goal`."""
    from levelsmith.quest import Quest, load_quest, quest_of

    if quest_file is not None:
        return load_quest(quest_file, defaults=ends)
    if (stored := quest_of(region)) is not None:
        return stored
    if ends.keys() != {"start", "goal"}:
        raise InputError(
            f"{file} has no quest, which only a whole level stores; "
            "give both --start and --goal, or --quest FILE"
        )
    return Quest(**ends)


def _overridden(quest: "Quest", ends: dict[str, Any], body: dict[str, int]) -> "Quest":
    changes = {**ends, "body": dataclasses.replace(quest.body, **body)}
    if ends.get("goal", quest.goal) != quest.goal:
        # The box belongs to the goal that is being replaced.
        changes |= {"goal_lo": None, "goal_hi": None}
    return dataclasses.replace(quest, **changes)


def _require_playable(survey: "Survey") -> None:
    _verdict(survey).require()


@stage("Proving the level")
def _verdict(survey: "Survey") -> "Verdict":
    """A generator adds its own rules only to the quest that it gave the level, for any body."""
    from levelsmith.quest.proof import verdict_on

    if _is_stored_quest(survey):
        for listing in LISTINGS:
            if (generator := listing.load()).has_made(survey.region):
                return generator.check(survey)
    return verdict_on(survey)


def _is_stored_quest(survey: "Survey") -> bool:
    from levelsmith.quest import quest_of

    try:
        stored = quest_of(survey.region)
    except InputError:
        # The stored quest is damaged, and a quest file has taken its place.
        return False
    return stored is not None and stored == dataclasses.replace(survey.quest, body=stored.body)
