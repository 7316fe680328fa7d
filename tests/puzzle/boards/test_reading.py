import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from levelsmith import puzzle
from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.reading import read_board

# Lopsided, so that a turn or a mirror shows.
PICTURE = ".###.\n#####\n##.##\n###..\n"
BOARD = (5, 4, ((0, 0), (4, 0), (2, 2), (3, 3), (4, 3)))
ROWS = PICTURE.split()
SHAPE = np.array([[mark == "#" for mark in row] for row in ROWS])


def from_text(folder, text, encoding="utf-8"):
    (folder / "board.txt").write_bytes(text.encode(encoding))
    return read_board(folder / "board.txt")


def from_image(folder, image, name="board.png", size="", **options):
    image.save(folder / name, **options)
    return read_board(f"{folder / name}{size}")


def painted(ink, ground, scale=1, margin=2, dtype=np.uint8):
    shape = np.pad(SHAPE.repeat(scale, 0).repeat(scale, 1), margin)
    return Image.fromarray(np.array([ground, ink], dtype)[shape.astype(int)])


@pytest.mark.parametrize("size", ["5x8", "5 X 8", "5×8", " 5 x 8\n", "5*8"])
def test_a_size_is_width_by_height(size):
    assert read_board(size) == (5, 8, ())


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("0x8", "from 1 to 256"),
        ("5x257", "from 1 to 256"),
        ("-5x8", "from 1 to 256"),
        ("", "empty"),
        ("missing.png", "cannot read missing.png"),
        ("x" * 5000, "cannot read"),
        ("board.txt:5x8", "only an image"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_size_or_path_is_refused(board, cause):
    with pytest.raises(InputError, match=cause):
        read_board(board)


@pytest.mark.parametrize(
    "text",
    [
        PICTURE,
        "\ufeff" + PICTURE.replace("\n", "\r\n"),
        PICTURE.replace("\n", "\r"),
        "\n \n" + PICTURE + "\n\n",
        PICTURE.replace("\n", "\n\n"),
        PICTURE.replace("\n", " \t\n"),
        PICTURE.replace("\n", "\n    "),
        PICTURE.replace("#", "X"),
        PICTURE.replace("#", "1").replace(".", "0"),
        PICTURE.replace(".", " "),
        PICTURE.replace(".", "\xa0"),
        "\n".join(row.rstrip(".") for row in ROWS),
        "\n".join("\t" + row for row in ROWS),
        "\n".join("   " + row.replace(".", " ").rstrip() for row in ROWS),
        "\n".join(" ".join(row) for row in ROWS),
        "\n".join(" ".join(row.rstrip(".")) for row in ROWS),
        "\n".join(" ".join(row.replace(".", " ")) for row in ROWS),
        "\n".join(",".join(row).replace(".", "") for row in ROWS),
        "\n".join("\t".join(row).replace(".", "") for row in ROWS),
        "\n".join(f"..{row}." for row in [".....", *ROWS, "....."]),
    ],
)
def test_a_picture_reads_the_same_however_it_is_typed(tmp_path, text):
    assert from_text(tmp_path, text) == BOARD


def test_a_picture_may_be_utf16(tmp_path):
    assert from_text(tmp_path, PICTURE, "utf-16") == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n##\n#o", "line 3 has 'o'"),
        ("##\n#X", "line 2 it has both"),
        ("##\n##\n\n##", "line 3 is blank"),
        ("###.\n# ##\n####", "line 2 has a space"),
        ("###.\n ##\n####", "line 2 has a space"),
        ("#   #\n#   #", "line 1 has spaces"),
        ("# # #\n # # #", "line 1 has spaces"),
        ("####\n\t##", "line 1 has '####' in one column"),
        ("...\n...", "no cells"),
        ("", "no cells"),
        ("#" * 257, "over 256"),
        ("#\n" * 257, "over 256"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_picture_is_refused_by_line(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        from_text(tmp_path, text)


@given(st.text("#.X 1\t,\n\r", max_size=30))
def test_any_text_gives_a_cropped_board_or_a_message(tmp_path_factory, text):
    try:
        width, height, blocked = from_text(tmp_path_factory.mktemp("board"), text)
    except InputError:
        return
    cells = {(x, y) for x in range(width) for y in range(height)} - set(blocked)
    assert len(cells) == sum(map(text.count, "#X1"))
    assert {0, width - 1} <= {x for x, _ in cells}
    assert {0, height - 1} <= {y for _, y in cells}


@pytest.mark.parametrize(("scale", "margin"), [(1, 0), (1, 2), (5, 0), (16, 3), (100, 100)])
@pytest.mark.parametrize(
    ("ink", "ground", "dtype"),
    [
        (0, 255, np.uint8),
        (False, True, bool),
        (20_000, 60_000, np.uint16),
        ((255, 230, 0), (255, 255, 255), np.uint8),
        ((0, 0, 160), (255, 255, 0), np.uint8),
        ((255, 255, 255, 255), (0, 0, 0, 0), np.uint8),
        ((0, 0, 0, 255), (255, 255, 255, 255), np.uint8),
        ((0, 100), (0, 0), np.uint8),
    ],
)
def test_pixel_art_reads_the_same_in_any_colours(tmp_path, ink, ground, dtype, scale, margin):
    assert from_image(tmp_path, painted(ink, ground, scale, margin, dtype)) == BOARD


@pytest.mark.parametrize("name", ["a.PNG", "a.gif", "a.bmp", "a.tiff", "a.jpg", "a.webp"])
def test_every_image_format(tmp_path, name):
    assert from_image(tmp_path, painted(0, 255, 12), name) == BOARD


def test_a_transparent_palette_entry_or_shade_is_the_ground(tmp_path):
    image = painted(1, 0).convert("P")
    image.putpalette([0, 0, 0, 255, 255, 255])
    assert from_image(tmp_path, image, transparency=0) == BOARD
    assert from_image(tmp_path, painted(60_000, 300, dtype=np.uint16), transparency=300) == BOARD


def test_a_small_image_is_a_pixel_a_cell_unless_that_is_unclear(tmp_path):
    assert from_image(tmp_path, Image.new("RGB", (6, 8), "red")) == (6, 8, ())
    with pytest.raises(InputError, match=r"board\.png:10x8 or board\.png:5x4"):
        from_image(tmp_path, painted(0, 255, 2))
    assert from_image(tmp_path, painted(0, 255, 2), size=":5x4") == BOARD


def test_a_drawing_needs_a_size(tmp_path):
    image = Image.new("L", (500, 400), 255)
    ImageDraw.Draw(image).ellipse((50, 50, 450, 350), 0)
    with pytest.raises(InputError, match="give a size"):
        from_image(tmp_path, image)
    assert from_image(tmp_path, image, size=":4x4") == (4, 4, ((0, 0), (3, 0), (0, 3), (3, 3)))
    assert from_image(tmp_path, image, size=":12")[:2] == (12, 9)


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (Image.new("L", (5, 5), 255), "no shape"),
        (Image.new("RGBA", (5, 5)), "no shape"),
        (Image.new("1", (4097, 1)), "over 4096"),
    ],
)
def test_an_image_without_a_board_is_refused(tmp_path, image, cause):
    with pytest.raises(InputError, match=cause):
        from_image(tmp_path, image)


def test_a_damaged_image_is_refused(tmp_path):
    path = tmp_path / "board.png"
    painted(0, 255, 50).save(path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(InputError, match="damaged"):
        read_board(path)


@pytest.mark.parametrize("command", ["generate --blocks 4", "campaign --count 1"])
def test_a_command_shows_the_board_that_it_read(levelsmith_command, tmp_path, command):
    picture = ".#####\n######\n######\n####..\n"
    Image.fromarray(np.array([[mark == "." for mark in row] for row in picture.split()])).save(
        tmp_path / "a.png"
    )
    done = levelsmith_command("puzzle", *command.split(), "--board", "a.png:6", "-o", "a.json")
    assert f"Board read from a.png:6, 6x4:\n{picture}" in done.stderr
    assert set(puzzle.load(tmp_path / "a.json")[0].blocked) == {(0, 0), (4, 3), (5, 3)}
