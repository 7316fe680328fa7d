"""Boards in images as people make them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.reading import picture_of, read_board

WHITE, BLACK, NIGHT = (255, 255, 255, 255), (0, 0, 0, 255), (32, 33, 38, 255)
RED, BLUE, YELLOW = (220, 30, 50, 255), (20, 40, 160, 255), (255, 235, 60, 255)
ROSE, SILVER, GREY = (255, 190, 200, 255), (204, 204, 204, 255), (110, 110, 110, 255)
CLEAR = (0, 0, 0, 0)

# It is lopsided and has a hole. The letter is a cell that may have a colour of its own.
FISH = "..####..#/.#o####.#/###.#####/.######.#/...##...."
SOLID = "..###../.##o##./#######/######./..##..."


def art(rows=FISH, ink=BLACK, ground=WHITE, scale=16, margin=2, mark=None):
    colors = {"#": ink, ".": ground, "o": mark or ink}
    rows = ["." * margin + row + "." * margin for row in rows.split("/")]
    blank = ["." * len(rows[0])] * margin
    pixels = np.uint8([[colors[each] for each in row] for row in [*blank, *rows, *blank]])
    return Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1))


@pytest.fixture
def read(tmp_path):
    def board_in(image, size="", quality=None):
        path = tmp_path / ("a.jpg" if quality else "a.png")
        (image.convert("RGB") if quality else image).save(path, quality=quality)
        return picture_of(*read_board(f"{path}{size}")).replace("\n", "/")

    return board_in


def cells(rows):
    return rows.replace("o", "#")


def dotted(image, place, color):
    image.putpixel(place, color)
    return image


def ruled(image, color, width=1, pitch=16):
    draw = ImageDraw.Draw(image)
    for at in range(0, max(image.size) + 1, pitch):
        start = at - width // 2
        draw.rectangle((start, 0, start + width - 1, image.height), color)
        draw.rectangle((0, start, image.width, start + width - 1), color)
    return image


def placed(image, ground, size, place):
    whole = Image.new("RGBA", size, ground)
    whole.paste(image, place)
    return whole


def on_shades(shades, ink=BLACK):
    ground = Image.fromarray(np.uint8(shades)).convert("RGBA")
    return Image.alpha_composite(ground, art(ink=ink, ground=CLEAR))


def in_a_window(desktop):
    window = placed(art(), desktop, (260, 210), (31, 43))
    draw = ImageDraw.Draw(window)
    draw.rectangle((0, 0, 260, 20), BLUE)
    draw.text((5, 4), "fish.png - Paint", WHITE)
    for top in range(45, 180, 24):
        draw.rectangle((6, top, 22, top + 16), RED)
    return window


def with_a_caption():
    image = art()
    ImageDraw.Draw(image).text((8, 126), "my fish", BLACK)
    return image


def with_a_shadow():
    shadow = placed(art(ink=(170, 170, 170, 255)), WHITE, art().size, (5, 5))
    return Image.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(3)), art(ground=CLEAR))


@pytest.mark.parametrize(("scale", "quality"), [(1, None), (16, None), (13, 60)])
@pytest.mark.parametrize("margin", [0, 1, 6])
@pytest.mark.parametrize(
    ("ink", "ground"),
    [(WHITE, BLACK), (RED, NIGHT), (YELLOW, BLUE), (BLUE, YELLOW), (WHITE, GREY), (BLACK, WHITE)],
)
@pytest.mark.parametrize("rows", [FISH, SOLID])
def test_the_ground_is_what_surrounds_the_shape(read, rows, ink, ground, margin, scale, quality):
    assert read(art(rows, ink, ground, scale, margin), quality=quality) == cells(rows)


@pytest.mark.parametrize(("scale", "quality"), [(1, None), (16, None), (16, 75)])
@pytest.mark.parametrize(
    ("ink", "mark", "ground"),
    [(BLACK, ROSE, WHITE), (BLACK, SILVER, WHITE), (RED, WHITE, NIGHT), (WHITE, BLUE, BLACK)],
)
def test_a_highlight_is_part_of_the_shape(read, ink, mark, ground, scale, quality):
    assert read(art(SOLID, ink, ground, scale, mark=mark), quality=quality) == cells(SOLID)


@pytest.mark.parametrize("scale", [1, 16])
@pytest.mark.parametrize("place", [(0, 0), (3, 0), (1, 1)])
@pytest.mark.parametrize(("ink", "ground"), [(BLACK, WHITE), (WHITE, BLACK), (RED, YELLOW)])
def test_an_erased_pixel_does_not_make_the_ground_a_board(read, ink, ground, place, scale):
    assert read(dotted(art(FISH, ink, ground, scale), place, CLEAR)) == cells(FISH)


@pytest.mark.parametrize("scale", [1, 15])
@pytest.mark.parametrize("ground", [WHITE, CLEAR])
@pytest.mark.parametrize(
    "rows",
    [
        "#######/#######/###.###/#######/#######",
        "#######/#.###.#/#######/###..##/#######",
        "###../###../#####/#####/#####",
        "##.##/##.##/#####/##.##/##.##",
        ".#####./#######/#######/#######/.#####.",
        "#..../##.../###../####./#####",
        "#####/#####/#####/#####/####.",
    ],
)
def test_a_dark_board_may_fill_its_image_to_the_edges(read, rows, ground, scale):
    assert read(art(rows, BLACK, ground, scale, margin=0)) == rows


@pytest.mark.parametrize(
    "rows",
    [
        ".#####./#ooooo#/#ooooo#/#oo#oo#/.#####.",
        "#######/#ooooo#/#oo.oo#/#ooooo#/#######",
        "######./#o#####/#oo####/#######/#######",
    ],
)
def test_a_sprite_keeps_its_outline(read, rows):
    assert read(art(rows, BLACK, CLEAR, 1, margin=0, mark=RED)) == cells(rows)


DOWN, ACROSS = np.mgrid[: art().height, : art().width]
MADE = {
    "enlarged by a fraction": lambda: art().resize((275, 190), Image.Resampling.NEAREST),
    "smoothed": lambda: art().resize((301, 208), Image.Resampling.LANCZOS),
    "smoothed on nothing": lambda: art(ground=CLEAR).resize((301, 208)),
    "blurred": lambda: art().filter(ImageFilter.GaussianBlur(1.2)),
    "a speck beside it": lambda: dotted(art(), (3, 5), BLACK),
    "a pinhole in it": lambda: dotted(art(), (100, 55), WHITE),
    "a caption": with_a_caption,
    "a shadow": with_a_shadow,
    "in a corner": lambda: placed(art(margin=0), WHITE, (400, 300), (0, 0)),
    "pale grid lines": lambda: ruled(art(), SILVER),
    "black grid lines": lambda: ruled(art(), BLACK),
    "thick grid lines": lambda: ruled(art(ink=RED, scale=32), BLACK, 4, 32),
    "grid lines at night": lambda: ruled(art(ink=YELLOW, ground=NIGHT), GREY),
    "grid lines, cropped": lambda: ruled(art(ink=BLUE, margin=0), BLACK, 2),
    "tiles": lambda: ruled(art(), WHITE, 2),
    "tiles at night": lambda: ruled(art(ink=WHITE, ground=BLACK), BLACK, 2),
    "tiles on nothing": lambda: ruled(art(ink=RED, ground=CLEAR), CLEAR, 2),
    "a frame": lambda: placed(art(), BLACK, (212, 148), (2, 2)),
    "a frame and a margin": lambda: placed(MADE["a frame"](), WHITE, (300, 240), (40, 40)),
    "a dark window": lambda: in_a_window(NIGHT),
    "a grey window": lambda: in_a_window(SILVER),
    "a window on nothing": lambda: in_a_window(CLEAR),
    "a chequer": lambda: on_shades(255 - 51 * ((DOWN // 8 + ACROSS // 8) % 2), RED),
    "uneven light": lambda: on_shades(235 - ACROSS // 3),
}


@pytest.mark.parametrize("size", ["", ":9x5"])
@pytest.mark.parametrize("name", MADE)
def test_a_picture_gives_its_board_however_it_was_made(read, name, size):
    image = MADE[name]()
    assert read(image, size) == cells(FISH)
    if "nothing" not in name:
        assert read(image, size, quality=80) == cells(FISH)


def test_grid_lines_give_the_size_of_a_rectangle(read):
    rows = "######/######/######/######"
    assert read(ruled(art(rows, RED), BLACK)) == rows


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (art("#####/#...#/#...#/#...#/#####", margin=0), "light or its dark"),
        (art("#.....#/##...##/###.###/#######", margin=0), "light or its dark"),
        (art("..#../..#../...../..#../..#..", margin=0), "light or its dark"),
        (dotted(art(scale=5), (32, 17), WHITE), r"a\.png:45x25 or a\.png:9x5"),
        (ruled(art(ink=WHITE), BLACK), "no grid of cells"),
    ],
    ids=["ring or square", "notch or shape", "bars or letter", "pixels or cells", "empty grid"],
)
def test_a_picture_that_can_be_read_two_ways_is_refused(read, image, cause):
    with pytest.raises(InputError, match=cause):
        read(image)


@pytest.mark.parametrize("side", [150, 600])
def test_a_curve_on_graph_paper_is_sampled_without_the_lines(read, side):
    image = Image.new("RGBA", (side, side), WHITE)
    ImageDraw.Draw(image).ellipse((side // 7, side // 5, side * 5 // 7, side * 4 // 5), RED)
    ruled(image, (170, 204, 255, 255), pitch=side // 6)
    assert read(image, ":4x4") == ".##./####/####/.##."


@pytest.mark.parametrize("quality", range(50, 95, 5))
@pytest.mark.parametrize("scale", [14, 18])
def test_the_echoes_of_a_jpeg_are_no_grid_lines(read, scale, quality):
    rows = "##...##.../########../#########./##...##.##/##...##..#"
    assert read(art(rows, RED, WHITE, scale, margin=1), quality=quality) == rows
