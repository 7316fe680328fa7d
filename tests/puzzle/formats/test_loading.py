import json

import pytest

from levelsmith import InputError, puzzle
from levelsmith.puzzle import Cell, Level, Piece

HEADER = {"format": "levelsmith-puzzles", "version": 1}
CELL = {"x": 0, "y": 0}
LEVEL = {"width": 2, "height": 1, "blocked": [{"x": 1, "y": 0}], "pieces": [{"cells": [CELL]}]}
EXPECTED = Level(2, 1, (Piece((Cell(0, 0, 15),)),), blocked=((1, 0),), moves="slide")


def pack(**changes):
    return json.dumps({**HEADER, "levels": [LEVEL, {**LEVEL, **changes}]})


def unity(**changes):
    part, color = {"type": 0, "gridX": 0, "gridY": 0}, {"r": 1, "g": 0, "b": 0}
    block = {"partsSerializable": [{**part, **changes.pop("part", {})}], "blockColor": color}
    level = {"blockCount": 1, "gridSize": 1, "blockDatas": [block], **changes}
    return json.dumps({"levelsData": [level]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"levels": [LEVEL], **HEADER}, indent=2).replace("\n", "\r\n"),
        f"\n{json.dumps(HEADER)}\r\n\r\n{json.dumps(LEVEL)}",
    ],
    ids=["json", "jsonl"],
)
def test_a_typed_level_loads_however_it_was_saved(tmp_path, text, encoding):
    path = tmp_path / "level.data"
    path.write_bytes(text.encode(encoding))
    assert puzzle.load(path) == [EXPECTED]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("[1]", 'must start with {"format"'),
        (json.dumps(LEVEL), 'must start with {"format"'),
        (pack()[:-9], "not valid JSON: "),
        ("[" * 100_000, "not valid JSON"),
        (pack() + pack(), "keep one pack in a file"),
        (json.dumps(HEADER), "holds no levels"),
        (json.dumps({**HEADER, "format": "tiled"}), "its format is 'tiled'"),
        (json.dumps({**HEADER, "version": "one"}), "its version is 'one'"),
        (json.dumps({"levels": [{"pieces": 3}], **HEADER, "version": 2}), "format version 2"),
        (pack().replace('"width": 2', '"width": 2, "width": 3'), "'width' appears twice"),
        (pack(width=300), "level 2: width is 300; it must be less than or equal to 256"),
        (pack(width=True), "width is True"),
        (pack(moves="spin"), "moves is 'spin'; it must be 'slide', 'rotate' or 'flip'"),
        (pack(pieces=[]), "pieces is empty"),
        (pack(pieces=[{"cells": [{"x": 0}]}]), "pieces[0].cells[0].y is missing"),
        (pack(pieces=[{"cells": [[0, 0]]}]), "must be a JSON object"),
        (pack(pieces=[{"cells": [{**CELL, "quarters": 16}]}]), "quarters is 16"),
        (pack(pieces=[{"cells": [{**CELL, "quaters": 1}]}]), "did you mean quarters?"),
        (pack(pieces=[{"cells": [CELL], "colour": "#ffffff"}]), "did you mean color?"),
        (pack(pieces=[{"cells": [CELL], "color": '"><x'}]), "six hex digits"),
        (pack(blocked=[{"x": 2, "y": 0}]), "blocked cell (2, 0) is off the 2x1 board"),
        (pack(seed="7"), "generator_version is missing"),
        (unity(blockCount=2), "blockCount is 2, but blockDatas holds 1"),
        (unity(part={"type": 9}), "blockDatas[0].partsSerializable[0].type is 9"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, message):
    path = tmp_path / "bad.json"
    path.write_text(text)
    with pytest.raises(InputError) as refusal:
        puzzle.load(path)
    assert message in str(refusal.value)
    assert "bad.json" in str(refusal.value)
