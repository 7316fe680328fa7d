import pytest

from levelsmith import pyramid
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.game.bot import Bot
from levelsmith.game.kit import Goal

MOST_TICKS = 30_000


def played(seed, settings=SHORT_TOMB):
    game = Game(pyramid.create_world(seed, settings), KIT)
    return game, Bot(game).play(MOST_TICKS)


@pytest.mark.parametrize(
    ("seed", "more"),
    [
        (1, {}),
        (29, {}),
        (2, {"floors.per_chunk_max": 4}),
        (3, {"floors.per_chunk_max": 1}),
        (4, {"shape.center": [10**9, -17]}),
    ],
)
def test_a_bot_mines_pays_and_reaches_the_vault(seed, more):
    game, _ = played(seed, SHORT_TOMB | more)
    assert game.component(Goal).won
    assert game.view()["price"] is None


@pytest.fixture(scope="module")
def run():
    return played(7)


def replayed(pressed, kit):
    game = Game(pyramid.create_world(7, SHORT_TOMB), kit)
    for controls in pressed:
        game.step(controls)
    return game


def test_the_same_inputs_replay_to_the_same_state(run):
    game, pressed = run
    again = replayed(pressed, KIT)
    assert (again.view(), again.ground.edits(), again.player) == (
        game.view(),
        game.ground.edits(),
        game.player,
    )
    assert replayed(pressed[40:], KIT).view() != game.view()


@pytest.mark.parametrize("removed", KIT, ids=lambda component: component.__name__)
def test_each_component_can_be_removed_alone(run, removed):
    whole = replayed(run[1][:300], KIT)
    less = replayed(run[1][:300], [each for each in KIT if each is not removed])
    own = whole.component(removed).view().keys()
    assert less.view().keys() == whole.view().keys() - own
    assert (less.player.body.cell == whole.player.body.cell) == (removed.__name__ != "Movement")
