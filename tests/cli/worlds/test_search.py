import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from levelsmith import pyramid
from levelsmith.export.search_sheet import ROUTE

LIBRARY = Path(__file__).parents[3] / "examples" / "library_room.py"
SEARCH = ["pyramid", "search", "--seeds", "0..39", "--set", "shape.height=80"]


def test_workers_give_the_same_lines_and_sheet(levelsmith_command, tmp_path):
    query = ["--plugin", LIBRARY, "--min", "rooms.library = 2", "--by", "route_length", "--top", 3]
    one, two = (
        levelsmith_command(*SEARCH, *query, "--json", "--workers", n, "-o", f"{n}.png")
        for n in (1, 2)
    )
    assert (one.returncode, two.returncode, two.stdout) == (0, 0, one.stdout), one.stderr
    best = pyramid.search(
        range(40), {"shape": {"height": 80}},
        at_least={"rooms.library": 2}, by="route_length", top=3, plugins=[LIBRARY],
    )  # fmt: skip
    assert [*map(json.loads, one.stdout.splitlines())] == [match.as_json() for match in best]
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "2.png").read_bytes()
    pixels = np.array(Image.open(tmp_path / "1.png"))
    routed = (pixels == ImageColor.getrgb(ROUTE.color)).all(axis=2)
    assert all(band.sum() > 200 for band in np.array_split(routed, 3))


def test_no_match_is_a_plain_message(levelsmith_command, tmp_path):
    done = levelsmith_command(*SEARCH, "--min", "floors=99", "-o", "best.png")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("No seed from 0 to 39 matches.")
    assert not [*tmp_path.iterdir()]


def test_help_lists_every_measure_without_numba(levelsmith_command):
    done = levelsmith_command("pyramid", "search", "--help", PYTHONPROFILEIMPORTTIME="1")
    assert "typer" in done.stderr
    assert "numba" not in done.stderr
    for name in pyramid.measure(pyramid.create_world(0, {"shape": {"height": 64}})):
        assert name.removeprefix("rooms.") in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--min", "pit=3"], "did you mean pits?"),
        (["--min", "pits"], "as in rooms=60"),
        (["--max", "pits=3", "--max", "pits=4"], "both 3 and 4"),
        (["-o", "best.pdf"], "is a .png"),
    ],
)
def test_bad_input_is_refused(levelsmith_command, arguments, message):
    done = levelsmith_command(*SEARCH, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
