"""A dungeon in the browser game, which is stepped and hardly drawn."""

import re

from playwright.sync_api import expect

from levelsmith import puzzle
from levelsmith.game.bot import Bot
from levelsmith.studio.worlds.dungeon.codes import code_of, read_edited
from tests.browser import seals
from tests.browser.conftest import press
from tests.browser.hands import Hands

SMALL = {"width": 480, "height": 320}
MOST_TICKS = 3000
LAST_ROOM = "<i>King's hoard"
# Runs in the page. It notes every text that the lines of the HUD are given.
READING = """window.read = new Set();
new MutationObserver(() => {
    for (const line of document.querySelectorAll("#hint, #aim, #room, #messages p"))
        read.add(line.textContent);
}).observe(document.querySelector("#hud"), { childList: true, subtree: true })"""


def small_flow():
    """A chest, a lever, a puzzle and a boss, each behind the door of the one before."""
    board = puzzle.to_code(puzzle.generate(3, 3, seed=3))
    finds = {
        "porch": {"item": "red_key", "source": "chest"},
        "winch_room": {"item": "blue_lever", "source": "lever"},
        "study": {"item": "green_seal", "source": "puzzle", "code": board},
        "lair": {"item": "white_skull", "source": "boss"},
    }
    names = [*finds, LAST_ROOM]
    rooms = [{"name": name, "holds": [find], "floor": 0} for name, find in finds.items()]
    links = [
        {"from": name, "to": onward, "needs": find["item"]}
        for (name, find), onward in zip(finds.items(), names[1:], strict=True)
    ]
    rooms.append({"name": LAST_ROOM, "floor": 0})
    return read_edited({"start": "porch", "goal": LAST_ROOM, "rooms": rooms, "links": links})


def test_a_small_dungeon_is_won_by_keys_and_mouse(open_page, games):
    query = f"seed=1&flow={code_of(small_flow())}&set=creatures=0&stepped"
    page = open_page(f"/dungeon/play?{query}", viewport=SMALL)
    expect(page.locator("#menu")).to_be_visible()
    assert not re.search(
        "tomb|vault|mine|chip|slot",
        page.inner_text("#menu header") + page.inner_text("#menu dl"),
        re.I,
    )
    page.evaluate(READING)
    press(page, "Enter the dungeon")
    expect(page.locator("#hotbar")).to_be_hidden()

    # The bot only looks at the studio's game, and says what to press.
    [game] = games
    bot, state = Bot(game), page.evaluate("tomb.step(1)")
    hands = Hands(page, game.player.controls.yaw)
    while not state["won"]:
        assert state["tick"] < MOST_TICKS, state
        if state["puzzle"]:
            hands.let_go()
            state = seals.solve_seal(page)
            hands.take_mouse()
        else:
            state = hands.play(bot.controls(), ticks=2)

    assert len(state["opened"]) == 4
    expect(page.locator("#keys li")).to_have_count(4)
    assert set(page.evaluate("[...read]")) >= {
        "EOpen the chest",
        "You find the red key.",
        "Winch room",
        "EPull the blue lever",
        "ESolve the puzzle for the green seal",
        "Defeat the guardian of the white skull",
        LAST_ROOM,
    }
    expect(page.locator("#win-title")).to_have_text(f"The {LAST_ROOM} is yours")
    seconds = round(state["tick"] / 30)
    expect(page.locator("#win-figures")).to_contain_text(f"Time{seconds // 60}:{seconds % 60:02}")
    expect(page.locator("#win-figures")).to_contain_text(f"Deaths{state['deaths']}")
