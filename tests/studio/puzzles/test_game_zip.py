import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from PIL import Image

import levelsmith
from levelsmith import puzzle
from levelsmith.core.errors import InputError
from levelsmith.puzzle import Cell, Level, Piece
from levelsmith.puzzle.checks import cover_faults

DOT = Piece((Cell(0, 0),))
DOMINO = Piece((Cell(0, 0), Cell(1, 0)))
SOLVED = Level(3, 1, (DOMINO, Piece((Cell(2, 0),))))


@pytest.fixture
def game_of(tmp_path):
    def exported(levels):
        levelsmith.save(levels, tmp_path / "game.zip")
        with zipfile.ZipFile(tmp_path / "game.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return exported


@pytest.fixture
def levels_in(tmp_path):
    def read(files):
        (tmp_path / "inner.json").write_bytes(re.search(rb"(?s){.*}", files["levels.js"])[0])
        return list(puzzle.load(tmp_path / "inner.json"))

    return read


def release_of(files):
    return json.loads(re.match(rb"const RELEASE = (.*);\n", files["worker.js"])[1])


def test_every_address_is_a_file_of_the_zip_and_every_file_is_kept_offline(game_of):
    files = game_of(SOLVED)
    manifest = json.loads(files["manifest.json"])
    addresses = {
        *re.findall(r'(?:src|href)="(.*?)"', files["index.html"].decode()),
        *re.findall(r'url\((?!.?data:)"?(.*?)"?\)', files["style.css"].decode()),
        *(icon["src"] for icon in manifest["icons"]),
        manifest["start_url"],
    }
    named = {address.removeprefix("./").partition("?")[0] for address in addresses}
    assert named == files.keys() - {"LICENCES.txt", "manifest.json", "worker.js"}
    assert set(release_of(files)["files"]) == files.keys() - {"worker.js"}
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(files[icon["src"]]))
        assert (picture.format, "{}x{}".format(*picture.size)) == ("PNG", icon["sizes"])


def test_it_holds_the_licences_of_what_it_bundles_and_no_others(game_of):
    licences = game_of(SOLVED)["LICENCES.txt"].decode()
    assert all(name in licences for name in ("Levelsmith developers", "/inter", "/fraunces"))
    assert licences.count("SIL OPEN FONT LICENSE Version 1.1") == 2
    assert "swagger" not in licences


def test_the_cache_changes_with_the_pack(game_of):
    games = [game_of(levels) for levels in (SOLVED, SOLVED, [SOLVED, SOLVED])]
    first, again, other = (release_of(files)["digest"] for files in games)
    assert first == again != other


def test_the_command_writes_the_same_bytes_as_the_library_without_the_server(tmp_path):
    levelsmith.save(SOLVED, tmp_path / "pack.json")
    levelsmith.save(SOLVED, tmp_path / "library.zip")
    convert = ["-m", "levelsmith", "puzzle", "convert", "pack.json", "-o", "game.zip"]
    command = [sys.executable, "-X", "importtime", *convert]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "fastapi" not in done.stderr
    assert (tmp_path / "game.zip").read_bytes() == (tmp_path / "library.zip").read_bytes()


def test_a_reordered_pack_changes_the_size_and_date_of_each_file_that_it_changes(tmp_path):
    def members(levels):
        levelsmith.save(levels, tmp_path / "game.zip")
        with zipfile.ZipFile(tmp_path / "game.zip") as archive:
            return archive.infolist()

    levels = [SOLVED, Level(1, 1, (DOT,))]
    pairs = zip(members(levels), members(levels[::-1]), strict=True)
    changed = [(old, new) for old, new in pairs if old.CRC != new.CRC]
    assert {"index.html", "levels.js", "worker.js"} <= {new.filename for _, new in changed}
    for old, new in changed:
        assert old.date_time != new.date_time
        assert old.file_size != new.file_size
        # Later than the files of release 0.1.0, and not the day of the export.
        assert 1980 < new.date_time[0] <= 2020


def test_a_seed_stays_text(game_of, levels_in):
    seed = '</script><b>"é'
    levels = puzzle.generate_many(grid=4, blocks=5, triangles=True, seed=seed, count=2)
    files = game_of(levels)
    assert levels_in(files) == list(levels)
    assert files["levels.js"].isascii()
    pages = [
        re.sub(rb"[0-9a-f]{16}| +", b"", each["index.html"]) for each in (files, game_of(SOLVED))
    ]
    assert pages[0] == pages[1]


def test_a_typed_problem_is_solved_first(game_of, levels_in):
    typed = Level(1, 3, (DOMINO, Piece((Cell(7, -4),))), moves="rotate")
    [level] = levels_in(game_of(typed))
    assert cover_faults(typed)
    assert not cover_faults(level)
    assert [len(piece.cells) for piece in level.pieces] == [2, 1]


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (Level(1, 2, (DOMINO,)), "no solution was found"),
        (replace(SOLVED, pieces=(Piece((Cell(0, 0), Cell(2, 0))), DOT)), "piece 1 is not whole"),
        (Level(1, 1, (replace(DOT, color='red"/>'),)), "color is"),
        (Level(33, 1, (DOT,) * 33), "its board is 33×1"),
        (Level(15, 15, (DOT,) * 225), "it has 225 pieces"),
    ],
)
def test_a_level_that_cannot_be_played_is_refused_by_name(tmp_path, level, cause):
    with pytest.raises(InputError, match=f"level 2 cannot be put in a game: {cause}"):
        levelsmith.save([SOLVED, level], tmp_path / "game.zip")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("count", "cause"), [(0, "no levels"), (5001, "up to 5,000 levels")])
def test_no_levels_and_too_many_are_refused(tmp_path, count, cause):
    with pytest.raises(InputError, match=cause):
        levelsmith.save([SOLVED] * count, tmp_path / "game.zip")
