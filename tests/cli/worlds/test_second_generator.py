"""A generator that shares no code with the pyramid gets every command from one listing."""

import json
import tomllib

import pytest
import typer
from pydantic import Field
from typer.testing import CliRunner

from levelsmith import InputError, quest, voxel
from levelsmith.cli.worlds import commands_for
from levelsmith.cli.worlds.commands import generator_and_settings
from levelsmith.cli.worlds.listing import Listing
from levelsmith.cli.worlds.options import SetOption
from levelsmith.cli.worlds.shorthands import Shorthand
from levelsmith.core.settings import SettingsModel
from levelsmith.core.settings.files import with_overrides
from levelsmith.quest.generators import ROUTE_LENGTH, Generator
from levelsmith.quest.proof import verdict_on


class Settings(SettingsModel):
    walk_length: int = Field(4, ge=1, le=20, description="How far east the goal is, at least.")
    sign: str = Field("", description="What the sign says.")


class Stroll(quest.LevelWorld):
    """A walk over open dunes, which is a cell longer with each seed."""

    def __init__(self, seed, settings, plugins=()):
        self.length = Settings.parse(settings).walk_length + int(seed)
        dunes = voxel.Dunes(0)
        [heights] = dunes.heights(voxel.Box((0, 0, 0), (self.length + 1, 1, 1))).tolist()
        self.ends = (0, heights[0] + 1, 0), (self.length, heights[-1] + 1, 0)
        super().__init__(dunes, bounds=voxel.Box.spanning(*self.ends), about={"seed": str(seed)})

    def _make_quest(self):
        return quest.Quest(*self.ends)

    def _list_places(self):
        return []


def check(level):
    return verdict_on(level if isinstance(level, quest.Survey) else quest.Survey(level.whole()))


GENERATOR = Generator(
    name="stroll",
    noun="stroll",
    version=1,
    settings_model=lambda plugins: Settings,
    load_settings=lambda file, overrides, plugins: Settings.parse(with_overrides({}, overrides)),
    create_world=Stroll,
    check=check,
    has_made=lambda region: False,
    measures=lambda plugins: {"route_length": ROUTE_LENGTH},
)


def read_sign(context: typer.Context, overrides: SetOption = None):
    _, settings = generator_and_settings(context, None, overrides, None)
    typer.echo(settings.sign)


def greet():
    typer.echo("Hello")


LISTING = Listing(
    __name__,
    summary="Stroll over the dunes.",
    shorthands=[
        Shorthand("walk_length", int, "How far to walk."),
        Shorthand("sign", str, "What the sign says.", metavar="TEXT"),
    ],
    commands=[read_sign, greet],
)


def run(*arguments):
    done = CliRunner().invoke(commands_for(LISTING), arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_it_generates_checks_and_searches(tmp_path):
    run("generate", "--seed", "1", "--walk-length", "6", "-o", str(tmp_path / "stroll.npz"))
    assert quest.quest_of(voxel.load(tmp_path / "stroll.npz")).goal[0] == 7
    assert run("check", "--seeds", "0..2") == "3 of 3 strolls are playable and sound.\n"
    best = run("search", "--seeds", "0..3", "--by", "route_length", "--top", "1", "--json")
    assert json.loads(best) == {"seed": "3", "route_length": 7}


@pytest.mark.parametrize("text", ["7", "true", r"C:\themes\new.toml", 'a "b" = é😀'])
def test_a_shorthand_sets_its_setting_and_text_stays_text(text):
    printed = run("settings", "--sign", text, "--set", "walk_length=9")
    assert tomllib.loads(printed) == {"walk_length": 9, "sign": text}


def test_its_own_commands_take_the_shorthands_if_they_take_settings():
    assert run("read-sign", "--sign", "East") == "East\n"
    assert run("greet") == "Hello\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--walk-length", "0"], "walk_length is 0"),
        (["--walk-length", "3", "--set", "walk_length=4"], "--walk-length or --set walk_length"),
    ],
)
def test_a_bad_shorthand_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        run("settings", *arguments)
