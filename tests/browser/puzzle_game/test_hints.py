from dataclasses import replace

import pytest
from playwright.sync_api import expect

from levelsmith.puzzle import Level
from tests.browser.conftest import press
from tests.browser.puzzle_game.hosting import unpack_game
from tests.browser.puzzle_game.player import (
    CALM,
    NOTCHES,
    SQUARE,
    drag,
    piece,
    piece_of,
    placed,
    win,
)

# On a board of 3 by 3, a P, an L of three cells and a single cell.
NINE = Level(
    3,
    3,
    (
        piece_of((0, 0), (1, 0), (0, 1), (1, 1), (0, 2)),
        piece_of((2, 1), (2, 2), (1, 2)),
        piece_of((2, 0)),
    ),
)
# A bar of three, a domino and a single cell, in a row.
ROW = Level(6, 1, (piece_of((0, 0), (1, 0), (2, 0)), piece_of((3, 0), (4, 0)), piece_of((5, 0))))


def test_the_solver_hints_from_the_players_own_position(play):
    page = play(SQUARE)
    drag(page, 1, 0, 0)
    drag(page, 2, 1, 1)
    press(page, "Hint")
    expect(piece(page, 2)).to_have_accessible_name("Piece 3, in the tray")
    for count in (2, 3):
        press(page, "Hint")
        expect(placed(page)).to_have_count(count)
    expect(piece(page, 0)).to_have_accessible_name("Piece 1, at column 1, row 2")
    expect(win(page)).to_be_visible()


@pytest.fixture
def exported(open_page, tmp_path):
    def opened(level):
        unpack_game(level, tmp_path)
        return open_page((tmp_path / "index.html").as_uri(), **CALM)

    return opened


def hints_until_won(page, level):
    """Each hint must put one more piece down."""
    for count in range(placed(page).count(), len(level.pieces)):
        press(page, "Hint")
        expect(placed(page)).to_have_count(count + 1)
    expect(win(page)).to_be_visible()


@pytest.mark.parametrize(("moves", "turns"), [("rotate", ["", "r"]), ("flip", ["r", "f"])])
def test_the_stored_hint_finishes_a_board_that_is_turned_or_mirrored(exported, moves, turns):
    level = replace(NINE, moves=moves)
    page, boards = exported(level), set()
    for keys in turns:
        press(page, "Restart")
        piece(page, 0).focus()
        for key in keys:
            page.keyboard.press(key)
        # However the P faces, a solution has it with its square in a corner of the board.
        corners = set(piece(page, 0).locator(".edge").get_attribute("d").strip("MZ").split("L"))
        if piece(page, 0).locator("svg").get_attribute("viewBox") == "0 0 2 3":
            drag(page, 0, 0 if {"0 0", "0 3"} <= corners else 1, 0)
        else:
            drag(page, 0, 0, 0 if {"0 0", "3 0"} <= corners else 1)
        expect(placed(page)).to_have_count(1)
        hints_until_won(page, level)
        boards.add(frozenset(corners))
    assert len(boards) == len(turns)


def test_the_stored_hint_follows_a_mirror_image_that_sliding_pieces_can_make(exported):
    page = exported(ROW)
    drag(page, 2, 0, 0)
    hints_until_won(page, ROW)
    expect(piece(page, 0)).to_have_accessible_name("Piece 1, at column 4, row 1")


def test_the_stored_hint_follows_no_mirror_image_that_the_pieces_cannot_make(exported):
    page = exported(NINE)
    drag(page, 2, 0, 0)
    expect(placed(page)).to_have_count(1)
    press(page, "Hint")
    expect(placed(page)).to_have_count(0)
    hints_until_won(page, NINE)


def test_a_hint_that_never_comes_does_not_block_the_next(play):
    page = play([SQUARE, NOTCHES])
    page.clock.install()
    unanswered = []

    def ask_in_vain():
        page.route("**/hint", lambda route: unanswered.append(route), times=1)
        with page.expect_request("**/hint"):
            press(page, "Hint")
        expect(page.get_by_role("status")).to_have_text("Thinking…")

    ask_in_vain()
    drag(page, 0, 0, 0)
    press(page, "Hint")
    expect(placed(page)).to_have_count(2)
    ask_in_vain()
    page.clock.fast_forward(10_000)
    expect(page.get_by_role("status")).to_contain_text("Press Hint to ask again")
    press(page, "Hint")
    expect(win(page)).to_be_visible()
    for route in unanswered:
        route.abort()
