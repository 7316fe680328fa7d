"""A boss is beaten by reading its attacks, and not by standing still or hiding."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

from levelsmith import dungeon
from levelsmith.core.errors import InputError
from levelsmith.game import TICKS_PER_SECOND, Controls, Game, kit_for
from levelsmith.game.bot import Bot
from levelsmith.game.kit import Boss, Creatures
from levelsmith.game.saves import Saver, restored
from levelsmith.themes import built_in_themes, load_theme
from tests.game.boss.duels import (
    at_the_lair,
    bosses_of,
    duel,
    fair_play,
    small_dungeon,
    standing_still,
)
from tests.game.drawn_levels import DrawnWorld
from tests.quest.levels import plan_view

# The boss `b` lives on an island in lava, or in a passage that is low and narrow.
ISLAND = """
    S..........G
    ............
    ..._____.___
    ..._......._
    ..._..b.#.._
    ..._......._
    ..._________
"""
PASSAGE = "S..............b....G"


def lair(picture):
    region, quest = plan_view(picture)
    pickups = tuple(dataclasses.replace(each, source="boss") for each in quest.pickups)
    return DrawnWorld(region, dataclasses.replace(quest, pickups=pickups)), pickups[0]


def boss_of(theme):
    world = small_dungeon(theme, 2)
    return world, bosses_of(world)[-1]


def play(game, ticks, controls=Controls):
    """Returns the kinds of the events."""
    kinds = []
    for _ in range(ticks):
        game.step(controls())
        kinds += [event["kind"] for event in game.events]
    return kinds


@pytest.mark.parametrize("theme", built_in_themes())
def test_fair_play_wins_within_a_minute_and_standing_still_loses(theme):
    world, pickup = boss_of(theme)
    fair = duel(world, pickup, fair_play)
    assert fair.outcome == "boss_slain"
    assert 15 < fair.game.tick / TICKS_PER_SECOND < 60
    assert fair.game.player.holds(pickup.item) == 1
    assert len(fair.told("boss_raged")) == 1
    assert not any(each.is_minion for each in fair.game.component(Creatures).living.values())
    stated = {attack.kind for attack in load_theme(theme).definition.boss.attacks}
    assert {event["attack"] for event in fair.told("boss_attack")} >= stated

    still = duel(world, pickup, standing_still)
    assert still.outcome == "died"
    state = still.game.component(Boss).fights[pickup.id].state
    assert (state.doing, state.health) == ("asleep", load_theme(theme).definition.boss.health)
    assert not still.game.player.holds(pickup.item)


@pytest.mark.parametrize("picture", [ISLAND, PASSAGE])
def test_it_is_beaten_in_an_awkward_room(picture):
    assert duel(*lair(picture), fair_play).outcome == "boss_slain"


def test_it_reaches_a_player_where_it_cannot_walk():
    world, pickup = lair(ISLAND.replace("_____.___", "_________"))
    across_the_lava = (pickup.position[0], pickup.position[1], 1)
    assert duel(world, pickup, standing_still, across_the_lava).outcome == "died"


def test_it_sleeps_until_the_player_comes_and_heals_when_they_go():
    world, pickup = lair(PASSAGE)
    game, fight = at_the_lair(world, pickup, world.quest.start)
    assert "boss_woke" not in play(game, 30)
    game.teleport(pickup.position)
    assert "took" not in play(game, 5)
    assert set(play(game, 20, standing_still(game, fight))) == {"swung", "boss_parried"}
    fight.state.health -= 9
    game.player.body.stand_in(world.quest.start)
    assert "boss_slept" in play(game, 100)
    assert (game.view()["boss"], fight.state.health) == (None, fight.fighting.health)


def test_a_fight_that_is_saved_goes_on_the_same():
    world, pickup = boss_of("tomb")
    game, _ = at_the_lair(world, pickup)
    bot = Bot(game)
    for _ in range(8):
        play(game, 70, bot.controls)
        twin = restored(Game(world, kit_for(world)), Saver(game).changes())
        for _ in range(40):
            controls = bot.controls()
            game.step(controls)
            twin.step(controls)
            assert json.dumps([twin.view(), twin.events]) == json.dumps([game.view(), game.events])
        assert game.view()["boss"]


def test_the_manual_s_boss_fights_as_it_is_written(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/guides/bosses.md").read_text()
    (tmp_path / "theme.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    world = dungeon.create_world(2, {"rooms": 7, "floors": 1, "locks": 2}, theme=tmp_path)
    fought = duel(world, bosses_of(world)[-1], fair_play)
    attacks = [event["attack"] for event in fought.told("boss_attack")]
    assert (fought.outcome, attacks[:2]) == ("boss_slain", ["slam", "summon"])
    since_its_rage = fought.events[fought.events.index(*fought.told("boss_raged")) :]
    charges = [each for each in since_its_rage if each.get("attack") == "charge"]
    assert 0 < len(charges) == sum(each.get("attack") == "charge" for each in fought.events)
    assert len(fought.told("boss_wounded")) == 90 / 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('attacks = [{ kind = "slem" }]', "slam"),
        ('attacks = [{ kind = "summon", creature = "bats" }]', "no creature"),
        ('attacks = [{ kind = "slam", creature = "bat" }]', "calls no creature"),
        ('attacks = [{ kind = "charge", count = 2 }]', "has no count"),
        ('attacks = [{ kind = "slam", phase = 2 }]', "none at first"),
        ('attacks = [{ kind = "slam", warning = 0.1 }]', "0.7"),
        ('attacks = [{ kind = "slam", dammage = 1 }]', "damage"),
        ("attacks = []", "attacks"),
        ('color = "item"', "colour"),
    ],
)
def test_a_mistake_in_a_fight_is_named(tmp_path, line, cause):
    (tmp_path / "theme.toml").write_text(f'extends = "crypt"\n[boss]\n{line}\n')
    with pytest.raises(InputError, match=cause) as refusal:
        load_theme(tmp_path)
    assert "3" in str(refusal.value).replace(str(tmp_path), "")
