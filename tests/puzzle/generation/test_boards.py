import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith import InputError, puzzle
from tests.puzzle import oracle

HEART = [".##.##.", "#######", "#######", ".#####.", "..###..", "...#..."]
ISLANDS = ["####..##", "####....", "####.###", ".....###", "##...###"]
# Three dominoes fit only if none lies on the spine, so random pairs often leave no room.
COMB = ["#.#.#", "#####", "..#.."]
# Row by row, the first dominoes block the others.
FISHBONE = [".#..#..", "#######", ".#.##.#", "...#..."]
CROSSES = [".#...#.", "###.###", ".#...#."]


def most_dominoes(cells):
    if not cells:
        return 0
    x, y = first = min(cells)
    pairs = [{first, near} for near in ((x + 1, y), (x, y + 1)) if near in cells]
    return max([most_dominoes(cells - {first}), *(1 + most_dominoes(cells - p) for p in pairs)])


@pytest.mark.parametrize(
    ("rows", "blocks"),
    [(HEART, 7), (ISLANDS, 5), (ISLANDS, 8), (ISLANDS, 20), (COMB, 3), (FISHBONE, 4)],
)
def test_shaped_boards_keep_the_guarantees(rows, blocks):
    for seed, triangles in itertools.product(range(40), (False, True)):
        level = puzzle.generate(None, blocks, triangles, board="/".join(rows), seed=seed)
        oracle.assert_guarantees(level, rows, blocks, triangles)
        oracle.assert_neighbours_differ(level)
    assert puzzle.check(level) == ([], [])


@pytest.mark.parametrize(("width", "height"), [(5, 8), (1, 9), (256, 2)])
def test_rectangles(width, height):
    blocks = width * height // 3
    [*_, level] = puzzle.generate_many(None, blocks, True, board=(width, height), seed=1, count=3)
    oracle.assert_guarantees(level, ["#" * width] * height, blocks, True)
    oracle.assert_neighbours_differ(level)


@given(st.lists(st.text(".##", min_size=5, max_size=5), min_size=1, max_size=4), st.integers())
def test_any_shape_works_or_truly_cannot(rows, seed):
    cells = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    board = (5, len(rows), set(itertools.product(range(5), range(len(rows)))) - cells)
    for blocks in range(1, len(cells) + 1):
        try:
            level = puzzle.generate(blocks=blocks, board=board, seed=seed)
        except InputError as refusal:
            reason = str(refusal)
        else:
            oracle.assert_guarantees(level, rows, blocks, False)
            continue
        if "too thin" in reason:
            assert most_dominoes(cells) < blocks
        else:
            assert "separate parts" in reason or "touches no other" in reason


def test_a_square_board_gives_the_pieces_of_its_grid():
    by_board = puzzle.generate(blocks=8, triangles=True, board="6x6", seed=7)
    assert by_board.pieces == puzzle.generate(6, 8, True, seed=7).pieces


@pytest.mark.parametrize("unique", [False, True])
def test_a_level_outlives_its_boards_file(tmp_path, unique):
    path, saved = tmp_path / "heart.txt", tmp_path / "pack.json"
    path.write_text("\n".join(HEART))
    pack = puzzle.generate_many(None, 7, True, board=path, unique=unique, seed=1, count=4)
    levelsmith.save(pack, saved)
    path.unlink()
    assert puzzle.load(saved) == pack == [puzzle.remake(level) for level in puzzle.load(saved)]
    levelsmith.save(list(pack), tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == saved.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"board": None}, "either grid or board"),
        ({"grid": 4}, "either grid or board"),
        ({"blocks": 41}, "a 5x8 board has 40 cells"),
        ({"board": "/".join(ISLANDS), "blocks": 3}, "has 4 separate parts"),
        ({"board": "/".join(ISLANDS), "blocks": 4, "triangles": True}, "from 5 to 24"),
        ({"board": "/".join(CROSSES), "blocks": 3}, "too thin for more than 2 pieces"),
        ({"board": "#####.#", "blocks": 2}, r"cell \(6, 0\) of the board touches no other"),
        ({"board": "##./.##", "blocks": 2, "triangles": True}, "three cells in a line"),
        ({"board": "##/#"}, "equal rows"),
        ({"board": (2, 2, [(2, 0)])}, r"blocked cell \(2, 0\) is off the board"),
        ({"board": (1, 1, [(0, 0)])}, "every cell of it is blocked"),
        ({"board": (300, 2)}, "from 1 to 256"),
        ({"board": 5}, "board is 5; it must be a size"),
        ({"board": (2.5, 4)}, "it must be a size"),
    ],
)
def test_what_a_board_cannot_meet_is_refused_by_name(arguments, message):
    with pytest.raises(InputError, match=message):
        puzzle.generate(**{"board": "5x8", "blocks": 5, "seed": 1, **arguments})
