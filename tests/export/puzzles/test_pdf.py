"""The printed pages, as PDFium reads them."""

import ctypes
import itertools
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw

import levelsmith
from levelsmith import InputError, puzzle
from levelsmith.export.puzzles.pictures.outlines import signed_area
from tests.fixtures.make_wins import DOMINO, RING, typed

MM = 72 / 25.4


def printed(levels, folder):
    levelsmith.save(levels, folder / "pack.pdf")
    return pypdfium2.PdfDocument((folder / "pack.pdf").read_bytes())


def text_of(page):
    return page.get_textpage().get_text_bounded()


def edges(page):
    """The heavy outlines on a page, each as loops in millimetres with y down."""
    found = []
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        x, y, matrix, loops = ctypes.c_float(), ctypes.c_float(), path.get_matrix(), []
        raw.FPDFPageObj_GetStrokeWidth(path, x)
        fills, strokes = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(path, fills, strokes)
        if fills.value or not strokes.value or x.value * abs(matrix.a) < 1:
            continue
        for index in range(raw.FPDFPath_CountSegments(path)):
            segment = raw.FPDFPath_GetPathSegment(path, index)
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
                loops.append([])
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            across, up = matrix.on_point(x.value, y.value)
            loops[-1].append((across / MM, (page.get_height() - up) / MM))
        found.append(loops)
    return found


def area(loops):
    return sum(map(signed_area, loops))


def bounds(loops):
    points = np.concatenate(loops)
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize(
    "asked",
    [
        {"grid": 4, "blocks": 5},
        {"grid": 6, "blocks": 12, "moves": "rotate"},
        {"board": "######./#######/###.###/.######", "blocks": 5, "moves": "flip"},
        {"board": "36x3", "blocks": 4, "moves": "rotate"},
        {"grid": 16, "blocks": 30},
        {"board": "36x45", "blocks": 40},
    ],
)
def test_pieces_are_whole_apart_and_at_the_boards_scale(tmp_path, asked):
    level = puzzle.generate(**asked, triangles=True, seed=4)
    *pages, key = printed(level, tmp_path)
    board, *pieces = [loops for page in pages for loops in edges(page)]
    low, high = bounds(board)
    cell = int(re.search(r"(\d+) mm cells", text_of(pages[0]))[1])
    assert high - low == pytest.approx([level.width * cell, level.height * cell], rel=1e-4)
    sizes = sorted(len(list(piece.quarters())) / 4 * cell**2 for piece in level.pieces)
    assert sorted(map(area, pieces)) == pytest.approx(sizes, rel=1e-3)
    assert sum(sizes) == pytest.approx(area(board), rel=1e-3)
    for page in pages:
        assert page.get_size() == pytest.approx((210 * MM, 11 * 72))
        boxes = list(map(bounds, edges(page)))
        assert all((low > 14.9).all() and (high < (195.1, 261)).all() for low, high in boxes)
        for one, other in itertools.combinations(boxes, 2):
            assert max(*(one[0] - other[1]), *(other[0] - one[1])) > 2.9
    assert text_of(key).startswith("Answers")


def test_the_key_solves_a_typed_level_and_tells_pieces_apart_in_grey(tmp_path):
    _, key = printed(typed(3, 3, RING, [(9, 9)]), tmp_path)
    ring, middle = edges(key)
    assert np.array(bounds(ring[1:])) == pytest.approx(np.array(bounds(middle)), abs=0.01)
    same_colour = typed(4, 3, *([place] for place in np.ndindex(4, 3)))
    pieces = tuple(replace(piece, color="#000000") for piece in same_colour.pieces)
    page, _ = printed(replace(same_colour, pieces=pieces), tmp_path)
    grey = page.render(scale=4 / MM, grayscale=True).to_numpy().squeeze().astype(int)
    # The corner of each piece, clear of its edge and number.
    corners = [(bounds(loops)[0] * 4).round().astype(int) + 5 for loops in edges(page)[1:]]
    swatches = [grey[y : y + 30, x : x + 30] for x, y in corners]
    assert len(swatches) == 12
    assert all((abs(a - b) > 20).mean() > 0.03 for a, b in itertools.combinations(swatches, 2))
    assert not list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def test_every_level_has_its_page_and_its_answer(tmp_path):
    levels = [*puzzle.generate_many(4, 5, seed=1, count=11), puzzle.generate(9, 9, seed=1)] * 2
    texts = list(map(text_of, printed(levels, tmp_path)))
    keys = "".join(text for text in texts if text.startswith("Answers"))
    pages = "".join(text for text in texts if not text.startswith("Answers"))
    for part in (keys, pages):
        assert list(map(int, re.findall(r"Level (\d+)\b(?!,)", part))) == list(range(1, 25))


@pytest.mark.parametrize(
    ("seed", "shown"), [(") Tj (é\\ <b>", ") Tj (é\\ <b>"), ("世", "\\u4e16"), ("W" * 256, "WW…")]
)
def test_a_seed_stays_text(tmp_path, seed, shown):
    document = printed(puzzle.generate(4, 5, seed=seed), tmp_path)
    assert shown in text_of(document[0])
    assert document.get_metadata_value("Subject") == f"seed {seed}"


def test_another_process_writes_the_same_bytes(tmp_path):
    printed(puzzle.generate_many(5, 6, True, seed=7, count=3), tmp_path)
    command = "puzzle generate --grid 5 --blocks 6 --triangles --seed 7 --count 3 -o again.pdf"
    subprocess.run([sys.executable, "-m", "levelsmith", *command.split()], cwd=tmp_path, check=True)
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "pack.pdf").read_bytes()


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ([], "no levels"),
        (itertools.repeat(typed(2, 1, DOMINO)), "up to 2,000 levels"),
        (typed(37, 1, [(x, 0) for x in range(37)]), "level 1 .* 37x1 .* holds 36x45"),
        (typed(1, 2, DOMINO), "level 1 .* no solution"),
        (typed(3, 1, [(0, 0), (2, 0)], [(1, 0)]), "piece 1 is not whole"),
    ],
)
def test_what_cannot_be_printed_is_refused(tmp_path, levels, message):
    with pytest.raises(InputError, match=message):
        levelsmith.save(levels, tmp_path / "pack.pdf")
    assert not list(tmp_path.iterdir())
