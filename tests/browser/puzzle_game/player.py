"""Small levels, and what a player sees and does in the puzzle game."""

from levelsmith.puzzle import Cell, Level, Piece

CALM = {"reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# How far above a finger a piece from the tray rides, in pixels.
LIFT = 48


def piece_of(*cells):
    return Piece(tuple(Cell(*cell) for cell in cells))


# A domino over two single cells. With the domino below them, it is solved another way.
# The last piece lists its cell in two parts, as a typed one may.
SQUARE = Level(2, 2, (piece_of((0, 0), (1, 0)), piece_of((0, 1)), piece_of((1, 1, 3), (1, 1, 12))))
# Two Inward triangles, and the Outward ones that complete them.
NOTCHES = Level(2, 1, tuple(map(piece_of, [(0, 0, 13), (0, 0, 2), (1, 0, 7), (1, 0, 8)])))
# One lopsided piece, which fits its board in one of its eight ways.
HOOK = Level(2, 3, (piece_of((0, 0), (0, 1), (0, 2), (1, 2)),), ((1, 0), (1, 1)), "flip")


def piece(page, number):
    return page.locator(".piece").nth(number)


def placed(page):
    return page.locator(".piece[data-state=placed]")


def title(page):
    return page.get_by_role("heading", level=1)


def win(page):
    return page.get_by_role("heading", name="Solved!")


def drag(page, number, column, row, finger=None):
    """Take a piece by its middle, and drop it a little off a place for its top left cell."""
    shape = piece(page, number).locator("svg").get_attribute("viewBox")
    width, height = map(int, shape.split()[2:])
    left, top, cell = page.locator("#board").evaluate(
        "(board) => ['e', 'f', 'a'].map((part) => board.getScreenCTM()[part])"
    )
    box = piece(page, number).bounding_box()
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    end = {
        "x": left + (column + width / 2 + 0.2) * cell,
        "y": top + (row + height / 2 - 0.15) * cell + (LIFT if finger else 0),
    }
    if finger:
        for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end)
        page.mouse.up()


def corner_of(stored):
    return min(cell.x for cell in stored.cells), min(cell.y for cell in stored.cells)
