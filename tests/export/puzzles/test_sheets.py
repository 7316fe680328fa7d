import itertools
import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

import levelsmith
from levelsmith import InputError, puzzle
from levelsmith.puzzle import Cell, Level, Piece
from tests.puzzle import oracle

SVG = "{http://www.w3.org/2000/svg}"


def drawn(levels, folder):
    levelsmith.save(levels, folder / "sheet.png")
    levelsmith.save(levels, folder / "sheet.svg")
    with Image.open(folder / "sheet.png") as image:
        return image.convert("RGB"), ElementTree.parse(folder / "sheet.svg").getroot()


def numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text)]


def board_crop(image, svg, x, y, radius):
    """The pixels around a point of the first board, which the SVG says where to find."""
    density = image.width / float(svg.get("width"))
    card = svg.find(f"{SVG}g")
    left, top = numbers(card.get("transform"))
    dx, dy, cell = numbers(card.find(f"{SVG}path").get("transform"))
    x, y = left + dx + x * cell, top + dy + y * cell
    box = (x - radius * cell, y - radius * cell, x + radius * cell, y + radius * cell)
    return image.crop([round(edge * density) for edge in box])


def enclosed_area(path):
    area = 0
    for loop in path.get("d").split("Z")[:-1]:
        x, y = np.reshape(numbers(loop), (-1, 2)).T
        area += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
    return area


RING = Piece(tuple(Cell(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)), "#ff0000")
WITH_A_HOLE = Level(3, 3, (Piece((Cell(1, 1),), "#0000ff"), RING))


@pytest.mark.parametrize("level", [puzzle.generate(6, 9, True, cuts=10, seed=3), WITH_A_HOLE])
def test_every_quarter_is_drawn_where_it_lies_and_every_piece_again_loose(tmp_path, level):
    image, svg = drawn(level, tmp_path)
    for piece in level.pieces:
        for x, y in oracle.points(piece.cells):
            seen = {color for _, color in board_crop(image, svg, x / 4, y / 4, 0.2).getcolors(9999)}
            assert ImageColor.getrgb(piece.color) in seen
    outlined = [path for path in svg.iter(f"{SVG}path") if path.get("stroke") != "none"]
    areas = [len(oracle.points(piece.cells)) / 4 for piece in level.pieces]
    assert sorted(map(enclosed_area, outlined)) == sorted(areas * 2)


def test_patterns_tell_twelve_equal_pieces_of_one_colour_apart(tmp_path):
    places = list(itertools.product(range(4), range(3)))
    level = Level(4, 3, tuple(Piece((Cell(*place),), "#c0c0c0") for place in places))
    image, svg = drawn(level, tmp_path)
    faces = [
        np.asarray(board_crop(image, svg, x + 0.5, y + 0.5, 0.4).convert("L"), float)
        for x, y in places
    ]
    for one, other in itertools.combinations(faces, 2):
        assert np.mean(abs(one - other) > 25) > 0.08
    assert len({path.get("fill") for path in list(svg.iter(f"{SVG}path"))[:12]}) == 12


def test_any_two_colours_are_far_apart():
    colors = [ImageColor.getrgb(piece.color) for piece in puzzle.generate(6, 12, seed=1).pieces]
    assert min(itertools.starmap(math.dist, itertools.combinations(colors, 2))) > 60


def test_an_unsolved_level_shows_its_open_cells_and_its_pieces(tmp_path):
    level = Level(3, 1, (Piece((Cell(-40, 7), Cell(-39, 7))),), blocked=((2, 0),))
    _, svg = drawn(level, tmp_path)
    outlined = [path for path in svg.iter(f"{SVG}path") if path.get("stroke") != "none"]
    assert list(map(enclosed_area, outlined)) == [1, 1, 2]


def test_a_hundred_levels_fit_a_sheet(tmp_path):
    image, svg = drawn(puzzle.generate_many(4, 5, True, seed=1, count=100), tmp_path)
    assert len(svg.findall(f"{SVG}g")) == 100
    assert image.size == (int(svg.get("width")), int(svg.get("height")))


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        (puzzle.generate_stream(6, 8, seed=1, count=1_000_000), "only the first 300"),
        (puzzle.generate_stream(256, 8, seed=1, count=3), "only the first 2"),
        (Level(2, 2, (Piece((Cell(0, 0), Cell(9999, 9999))),)), "pixels"),
        (Level(1, 1, (Piece((Cell(0, 0),), '"/><script>'),)), "six hex digits"),
    ],
)
@pytest.mark.parametrize("name", ["sheet.png", "sheet.svg"])
def test_what_no_sheet_can_show_is_refused(tmp_path, levels, message, name):
    with pytest.raises(InputError, match=message):
        levelsmith.save(levels, tmp_path / name)
