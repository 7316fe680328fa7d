"""The puzzle game, the puzzle editor and the inspector each do their main job in Firefox."""

import numpy as np
import pytest

from levelsmith import puzzle
from tests.browser.puzzle_game.hosting import static_site, unpack_game
from tests.browser.puzzle_game.player import LIFT, corner_of

LEVELS = puzzle.generate_many(grid=4, blocks=4, triangles=True, unique=True, seed=7, count=2)


def lay(tab, level, number, pointer="mouse"):
    """Drag a piece by its middle to where the solution has it."""
    piece = tab.all(".piece")[number]
    cells, (left, top) = level.pieces[number].cells, corner_of(level.pieces[number])
    right, bottom = max(cell.x for cell in cells) + 1, max(cell.y for cell in cells) + 1
    x, y = tab.on_board((left + right) / 2, (top + bottom) / 2)
    tab.drag(tab.middle_of(piece), (x, y + (LIFT if pointer == "touch" else 0)), pointer)
    tab.wait_for("the piece to stay", lambda: piece.get_attribute("data-state") == "placed")


def begin(tab, title):
    tab.shown("h1", title)
    tab.shown(".piece")
    for tip in tab.all("button"):
        if tip.text == "Got it":
            tip.click()


def test_an_exported_game_is_won_by_mouse_and_then_offline_by_touch_with_a_hint(tab, tmp_path):
    first, second = LEVELS
    unpack_game(LEVELS, tmp_path)
    with static_site(tmp_path) as address:
        tab.open(f"{address}/")
        begin(tab, "Level 1")
        for number in range(len(first.pieces)):
            lay(tab, first, number)
        tab.shown("h2", "Solved!")
        tab.press("Next level")
        is_stored = "return navigator.serviceWorker.controller !== null"
        tab.wait_for("the game to be stored", lambda: tab.driver.execute_script(is_stored))

    tab.open(f"{address}/")
    begin(tab, "Level 2")
    tab.press("Hint")
    tab.shown(".piece[data-state=placed]")
    for number, piece in enumerate(tab.all(".piece")):
        if piece.get_attribute("data-state") != "placed":
            lay(tab, second, number, "touch")
    tab.shown("h2", "Solved!")


def test_a_level_is_edited_kept_over_a_reload_and_downloaded(tab, studio):
    original = puzzle.generate(grid=6, blocks=8, triangles=True, seed=7)
    tab.open(f"{studio}/puzzle")
    tab.shown("#verdict", "solution")
    tab.press("More settings")
    tab.type("[name=seed]", "7")
    tab.shown("#caption", "Seed 7.")
    tab.shown("#verdict", f"{puzzle.count(original)[0]} solution")
    tab.shown("[aria-label='New piece']").click()
    tab.click_at(tab.on_board(0.5, 0.5))
    tab.press("Add to pack")
    tab.shown("#levels li")

    tab.driver.refresh()
    tab.shown("#levels li")
    tab.press("Download")
    [edited] = puzzle.load(tab.downloaded("pack.json"))
    assert [piece.cells for piece in edited.pieces[len(original.pieces) :]] == [((0, 0, 15),)]


def lit(tab, view):
    """Which of the view's pixels are brighter than its dark backdrop."""
    return np.asarray(tab.picture(view))[..., 0] > 100


@pytest.mark.parametrize(
    "path",
    ["/pyramid?seed=7&set=shape.height=64", "/dungeon?seed=4&set=rooms=6"],
    ids=["tomb", "dungeon"],
)
def test_the_inspector_draws_a_level_and_turns_it(tab, studio, path):
    tab.open(studio + path)
    tab.shown("#verdict", "Playable")
    [status] = tab.all("#status")
    tab.wait_for("the level to be built", lambda: not status.is_displayed())
    view = tab.shown("#view[aria-busy=false]")
    tab.wait_for("a frame with the level in it", lambda: lit(tab, view).mean() > 0.02)
    before = lit(tab, view)
    x, y = tab.middle_of(view)
    tab.drag((x, y), (x + 100, y))
    tab.wait_for("the view to turn", lambda: (lit(tab, view) != before).mean() > 0.01)
