import json
import os
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from levelsmith import InputError, voxel
from levelsmith.cli.app import app
from tests.clusters import wait_until

SHORT = "campaign --count 10 --minutes 1..3 --seed 7"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(line):
        return CliRunner().invoke(app, ["dungeon", *line.split()], catch_exceptions=False).stdout

    return invoke


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def test_files_are_numbered_and_the_same_however_the_work_is_shared(
    run, levelsmith_command, tmp_path
):
    table = run(f"{SHORT} --workers 1 -o one/deep/{{n}}.npz -o one/{{n}}/map.schem")
    line = f"dungeon {SHORT} --workers 2 -o two/deep/{{n}}.npz -o two/{{n}}/map.schem"
    assert levelsmith_command(*line.split()).stdout == table.replace("one/", "two/")
    written = files_in(tmp_path / "one")
    assert written == files_in(tmp_path / "two")
    assert list(written)[9:12] == ["10/map.schem", "deep/01.npz", "deep/02.npz"]
    head, *rows = map(str.split, table.splitlines())
    assert head == ["Level", "Asked", "Minutes", "Rooms", "Floors", "Locks", "Seed", "Wrote"]
    assert [voxel.load(row[7]).about["seed"] for row in rows] == [row[6] for row in rows]


def test_generate_makes_the_same_file_from_a_line_of_json(run, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "crypt"\n[creatures]\nrat = {}\n')
    line = "campaign --count 2 --rooms 4..6 --seed 7 --theme mine.toml --set loot=3 --scale 2"
    *_, level = map(json.loads, run(f"{line} --json -o {{n}}.glb").splitlines())
    (tmp_path / "far").mkdir()
    (tmp_path / "far/level.json").write_text(json.dumps(level["settings"]))
    run(f"generate --seed {level['seed']} --settings far/level.json --scale 2 -o again.glb")
    assert (level["files"], level["settings"]["rooms"]) == (["2.glb"], 6)
    assert (tmp_path / "again.glb").read_bytes() == (tmp_path / "2.glb").read_bytes()


def test_a_single_level_needs_no_number(run, tmp_path):
    run("campaign --minutes 2 -o crypt.npz")
    assert list(files_in(tmp_path)) == ["crypt.npz"]


def test_search_takes_minutes_in_tenths(run):
    [line] = run("search --seeds 0..99 --rooms 8 --min minutes=2.5 --top 1 --json").splitlines()
    assert json.loads(line)["minutes"] >= 2.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--count 1000 --minutes 600 -o new/{n}.npz -o new/all.glb", "put {n} in the name"),
        ("--count 1000 --minutes 600 -o new/{n}.txt", "cannot tell a format"),
        ("--count 1000 --minutes 600 -o new/{n}.npz --scale 2", "scale is for .glb"),
        ("--minutes 2..9 --locks 30 -o new/{n}.npz", "level 1 should take 2"),
        ("--minutes 5 --set rooms=9", "not both"),
        ("--locks 1..3 --set locks=2", "not both"),
        ("--set flow=keep.toml", "leave out the setting flow"),
    ],
)
def test_a_refusal_leaves_nothing_behind(run, tmp_path, options, message):
    (tmp_path / "keep.toml").write_text(
        'start = "a"\ngoal = "b"\nrooms = [{name = "a"}, {name = "b"}]\n'
        'links = [{from = "a", to = "b"}]'
    )
    with pytest.raises(InputError, match=message):
        run(f"campaign {options}")
    assert [path.name for path in tmp_path.iterdir()] == ["keep.toml"]


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_an_interrupted_campaign_leaves_the_old_one_as_it_was(tmp_path):
    for number in range(1, 31):
        (tmp_path / f"{number:02}.glb").write_text("old")
    before = files_in(tmp_path)
    line = "dungeon campaign --count 30 --minutes 2 --seed 7 --workers 2 -o {n}.glb"
    command = [sys.executable, "-m", "levelsmith", *line.split()]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True) as process:
        wait_until(lambda: len(list(tmp_path.glob("*.part"))) > 2)
        os.killpg(process.pid, signal.SIGINT)
    assert process.returncode == 130
    assert files_in(tmp_path) == before
