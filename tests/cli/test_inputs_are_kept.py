"""No output replaces a file that the command reads, by whatever name."""

import pytest
from PIL import Image

import levelsmith
from levelsmith import puzzle

TOMB = "pyramid generate --seed 1 --set shape.height=64"


@pytest.mark.parametrize(
    "line",
    [
        "puzzle convert pack.json -o pack.json --format png",
        "puzzle convert pack.json -o link.json",
        "puzzle solve pack.json -o ./pack.json",
        f"{TOMB} --textures art -o tomb.glb -o art/casing.png",
        f"{TOMB} --textures art --no-desert -o tomb.glb -o art/oasis_mud.png",
        f"{TOMB} --settings settings.png -o settings.png",
        "pyramid search --seeds 0..1 --set terrain.heightmap=art/casing.png -o art/casing.png",
    ],
)
def test_an_output_that_is_an_input_is_refused(levelsmith_command, tmp_path, line):
    levelsmith.save(puzzle.from_code("L1PJTHZ68LA"), tmp_path / "pack.json")
    (tmp_path / "link.json").symlink_to("pack.json")
    (tmp_path / "settings.png").write_text("floors.complexity = 1")
    (tmp_path / "art").mkdir()
    for name in ("casing", "oasis_mud"):
        Image.new("L", (4, 4), 9).save(tmp_path / f"art/{name}.png")

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = contents()
    done = levelsmith_command(*line.split())
    assert done.returncode == 2
    assert "is an input, which would be lost" in done.stderr
    assert contents() == before
