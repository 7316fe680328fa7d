"""The board, the form and the pack show what is so."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from levelsmith import puzzle
from levelsmith.puzzle import Cell, Level, Piece
from levelsmith.studio.puzzles import limits as puzzle_limits
from tests.browser.conftest import press
from tests.browser.editor.conftest import SIX, downloaded, on_screen, open_levels, paint, use_seed

SOUND = puzzle.generate(**SIX, seed=7)


def strip(*pieces):
    cells = [tuple(Cell(x, 0) for x in piece) for piece in pieces]
    return Level(sum(map(len, pieces)), 1, tuple(map(Piece, cells)))


def boxes_of(page, selector):
    script = "(all) => all.map((it) => it.getBBox()).map((b) => [b.x, b.y, b.width, b.height])"
    return page.locator(selector).evaluate_all(script)


def test_a_quick_drag_paints_every_cell_and_undoes_as_one(page):
    use_seed(page, "7")
    press(page, "New piece")
    page.mouse.move(*on_screen(page, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 5.5, 0.5))
    page.mouse.move(*on_screen(page, 5.5, 7))
    page.mouse.up()
    [painted] = downloaded(page)
    corner = {Cell(x, 0) for x in range(6)} | {Cell(5, y) for y in range(6)}
    assert set(painted.pieces[-1].cells) == corner
    press(page, "Undo")
    assert downloaded(page) == [SOUND]


def test_a_long_verdict_does_not_move_the_board(page, monkeypatch):
    monkeypatch.setattr(puzzle_limits, "steps_for", lambda level: 1)
    place = page.locator("#stage").bounding_box()
    open_levels(page, strip([0, 2], [1]))
    expect(page.locator("#verdict")).to_contain_text("fault")
    assert page.locator("#stage").bounding_box() == place


def test_the_pack_flags_faulty_levels_on_any_page_until_they_are_mended(page):
    false_claim = replace(strip([0], [1, 2]), unique=True)
    open_levels(page, SOUND, false_claim, *[strip([0])] * 49, strip([0, 2], [1]))
    expect(page.locator("#levels li").nth(1)).to_contain_text("1 fault")
    expect(page.locator("#flawed")).to_contain_text("2 flagged")
    expect(page.locator("#levels li").filter(has_text="fault")).to_have_count(1)
    page.click("#flawed")
    page.click("#flawed")
    expect(page.locator("#title")).to_have_text("Level 52")
    expect(page.locator("#levels [aria-current]")).to_contain_text("1 fault")
    paint(page, 1.5, 0.5)
    expect(page.locator("#flawed")).to_contain_text("1 flagged")
    expect(page.locator("#levels [aria-current]")).not_to_contain_text("fault")


def test_a_claim_that_cannot_be_decided_is_no_pass_and_no_fault(page, monkeypatch):
    monkeypatch.setattr(puzzle_limits, "steps_for", lambda level: 2)
    open_levels(page, replace(SOUND, unique=True))
    expect(page.locator("#verdict")).to_contain_text("Not proved")
    expect(page.locator("#verdict")).not_to_contain_text("fault")
    expect(page.locator("#findings")).to_contain_text("Whether it is unique is unknown")
    expect(page.locator("#levels li")).to_contain_text("Not proved")


def test_a_fault_highlights_its_piece_and_its_cells(page):
    open_levels(page, strip([0, 2], [1], [3, 5], [4]))
    expect(page.locator(".marked-cells")).to_have_count(2)
    assert boxes_of(page, ".marked-cells") == [[2, 0, 1, 1], [5, 0, 1, 1]]
    expect(page.locator("#pieces .marked")).to_have_text(["1", "3"])
    page.get_by_text("Piece 3 is not whole").hover()
    expect(page.locator("#pieces .marked")).to_have_text(["3"])
    assert boxes_of(page, ".marked-piece") == [[3, 0, 3, 1]]
    paint(page, 1.5, 0.5)
    expect(page.locator("#pieces .marked")).to_have_text(["2"])
    assert boxes_of(page, ".marked-cells") == [[5, 0, 1, 1]]


def test_the_board_box_shows_every_row_and_a_refusal_does_not_move_it(page):
    box = page.locator("[name=board]")
    box.fill("\n".join(["####"] * 12))
    expect(page.locator("#board")).to_have_attribute("viewBox", re.compile(r" 12\.28$"))
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    page.keyboard.type("#")  # This scrolls the caret into view.
    place = box.bounding_box()
    page.keyboard.type("?")
    expect(page.locator("#settings-problem")).to_contain_text("line 12")
    expect(page.locator("#settings-problem")).to_be_in_viewport()
    assert box.bounding_box() == place


def test_the_form_follows_the_level_on_the_board_or_says_that_it_refused(page):
    def expect_form(**values):
        for name, value in values.items():
            expect(page.locator(f"[name={name}]")).to_have_value(value)

    shaped = puzzle.generate(board=".###/####/####", blocks=3, moves="rotate", seed="s")
    open_levels(page, shaped, SOUND, strip([0], [1, 2]))
    expect_form(board=".###\n####\n####", blocks="3", moves="rotate", seed="s")
    expect(page.get_by_label("Triangles")).not_to_be_checked()
    press(page, "Edit level 3")
    expect_form(board="3x1", blocks="2", moves="slide", seed="")
    press(page, "Edit level 2")
    expect_form(board="", grid="6", blocks="8", seed="7")
    page.fill("[name=blocks]", "99")
    press(page, "Back to this level's settings")
    expect_form(blocks="8")
    expect(page.locator("#settings-problem")).to_be_hidden()
    # Painting calls off a level that is being made.
    page.route("**/generate", lambda route: None)
    page.fill("[name=grid]", "9")
    paint(page, 5.5, 5.5)
    expect_form(grid="6", seed="")


def test_an_empty_number_is_refused_in_plain_words(page):
    for name in ("blocks", "grid"):
        field = page.locator(f"[name={name}]")
        field.fill("")
        expect(page.locator("#settings-problem")).to_have_text(f"{name.title()} needs a number")
        expect(field).to_have_attribute("aria-invalid", "true")
        field.fill("5")
        expect(page.locator("#settings-problem")).to_be_hidden()
    page.locator("[name=cuts]").press_sequentially("-")
    expect(page.locator("#settings-problem")).to_have_text("Cuts needs a number")


def test_a_board_that_was_redrawn_in_part_looks_as_it_does_afresh(page):
    def drawing():
        script = """() => [...document.querySelectorAll("#board > g:not(.marks), #pieces > *")]
            .map((each) => each.innerHTML.replaceAll(/pattern-\\d+/g, ""))"""
        return page.evaluate(script)

    use_seed(page, "7")
    before = drawing()
    page.get_by_role("button", name="New piece").click()
    page.mouse.move(*on_screen(page, 0.5, 0.5))
    page.mouse.down()
    for row in range(4):
        for column in (0.5, 5.5):
            page.mouse.move(*on_screen(page, column, row + 0.5))
    page.mouse.up()
    page.locator("#color").fill("#123456")
    page.click("#fixed")
    edited = drawing()
    page.reload()
    expect(page.locator("#board .role-tag")).to_be_visible()
    assert drawing() == edited != before
