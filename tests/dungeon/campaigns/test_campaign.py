import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError, dungeon
from levelsmith.dungeon.campaigns.orders import ROOMS_BY_THE_MINUTE
from levelsmith.dungeon.campaigns.windows import MARGIN, sorted_within_runs, windows_around


def is_close(minutes, asked):
    """The margin that the manual states."""
    return abs(minutes - asked) <= max(0.03 * asked, 0.2) + 1e-9


def column(levels, name):
    return [getattr(level.settings, name) for level in levels]


def assert_rising(levels):
    assert [level.number for level in levels] == list(range(1, len(levels) + 1))
    assert len({level.seed for level in levels}) == len(levels)
    for values in ([x.minutes for x in levels], column(levels, "locks"), column(levels, "floors")):
        assert values == sorted(values)


@pytest.fixture(scope="module")
def levels():
    return dungeon.campaign(8, seed=1, minutes=(3, 10))


def test_levels_rise_and_land_on_their_minutes(levels):
    assert_rising(levels)
    assert [level.asked_minutes for level in levels] == list(range(3, 11))
    assert all(is_close(level.minutes, level.asked_minutes) for level in levels)
    assert [column(levels, name)[::7] for name in ("locks", "floors")] == [[1, 3], [1, 2]]


def test_a_level_s_seed_and_settings_make_it_again_and_it_is_proved(levels):
    for level in levels:
        world = dungeon.create_world(level.seed, level.as_json()["settings"])
        assert np.array_equal(world.whole().voxels, level.world().whole().voxels)
        assert dungeon.minutes(world) == level.minutes
        assert world.flow.locks == level.settings.locks
        assert dungeon.check(world).ok


def test_only_the_seed_changes_the_levels(levels):
    shared = dungeon.campaign(8, seed="1", minutes="3..10", workers=2)
    assert [each.as_json() for each in shared] == [each.as_json() for each in levels]
    assert dungeon.campaign(seed=2, minutes=3)[0].seed != levels[0].seed


def test_one_length_asks_for_one_level():
    [level] = dungeon.campaign(seed=1, minutes=10)
    assert is_close(level.minutes, 10)


def test_locks_may_rise_while_the_length_stays():
    levels = dungeon.campaign(4, seed=1, minutes=6, locks=(0, 3))
    assert_rising(levels)
    assert column(levels, "locks") == [0, 1, 2, 3]
    assert all(is_close(level.minutes, 6) for level in levels)


def test_rooms_are_exact_and_minutes_still_never_fall():
    levels = dungeon.campaign(9, seed=1, rooms=(4, 12))
    assert_rising(levels)
    assert [len(level.world().flow.rooms) for level in levels] == list(range(4, 13))


def test_settings_hold_for_every_level_unless_an_argument_overrules_them():
    settings = {"locks": 2, "floors": 3, "rooms": 500, "creatures": 0}
    levels = dungeon.campaign(2, seed=1, minutes=(3, 5), floors=1, settings=settings)
    assert [column(levels, name) for name in ("locks", "floors")] == [[2, 2], [1, 1]]
    for level in levels:
        assert is_close(level.minutes, level.asked_minutes)
        assert dungeon.measure(level.world(), "creatures") == {"creatures": 0}


def sealing(is_spoiled):
    """A plugin that hides a pickup in the rock of some levels, which the explorer still wins."""

    @dungeon.feature
    def sealed_chest(site, painter):
        if is_spoiled(painter.key("spoiled")):
            painter.pickup("gem", site.bounds.lo)

    return sealed_chest


def test_a_level_that_fails_its_proof_is_never_chosen():
    levels = dungeon.campaign(6, seed=1, minutes=2, plugins=[sealing(lambda key: key % 2)])
    assert all(dungeon.check(level.world()).ok for level in levels)
    with pytest.raises(InputError, match="10 tries at level 1 could not be played"):
        dungeon.campaign(seed=1, minutes=2, plugins=[sealing(lambda key: True)])


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"minutes": 5, "rooms": 10}, "not both"),
        ({"minutes": (20, 5)}, "lowest first"),
        ({"minutes": "5-20"}, "a range such as 5..20"),
        ({"minutes": "5...20"}, "a range such as 5..20"),
        ({"minutes": True}, "a range such as 5..20"),
        ({"minutes": "nan"}, "from 1 to 600"),
        ({"minutes": (5, 10**400)}, "from 1 to 600"),
        ({"rooms": 7.5}, "a whole number from 2 to 2,000"),
        ({"floors": "1..17"}, "from 1 to 16"),
        ({"count": 0}, "from 1 to 1,000"),
        ({"count": 1, "minutes": (5, 20)}, "one level cannot span"),
        ({"rooms": (5, 9), "locks": (1, 20)}, "level 4 has 6 rooms, but with locks at 7"),
        ({"minutes": 2, "locks": 30}, "needs 31 rooms, and the shortest found took"),
        ({"minutes": (1, 200), "floors": 16}, "level 1 should take"),
    ],
)
def test_an_impossible_request_is_refused(asked, message):
    with pytest.raises(InputError, match=message):
        dungeon.campaign(seed=1, **asked)


def test_the_first_guess_at_rooms_is_near_what_the_crypt_gives():
    worlds = (dungeon.create_world(seed, {"rooms": 30}) for seed in range(20))
    measured = 30 / statistics.mean(map(dungeon.minutes, worlds))
    assert measured == pytest.approx(ROOMS_BY_THE_MINUTE, rel=0.25)


@given(st.integers(10, 6000), st.integers(0, 300), st.integers(1, 40), st.randoms())
def test_any_levels_within_their_windows_rise_and_keep_the_margin(first, rise, count, random):
    aims = [round(first + rise * place / count) / 10 for place in range(count)]
    runs = sorted(random.randrange(random.randint(1, 40)) for _ in aims)
    windows = windows_around(aims, MARGIN, runs)
    assert all(window.least <= window.most for window in windows)
    found = [
        dungeon.CampaignLevel(0, "", random.choice([each.least, each.most]), None, None)
        for each in windows
    ]
    minutes = [level.minutes for level in sorted_within_runs(found, runs)]
    assert minutes == sorted(minutes)
    assert all(map(is_close, minutes, aims))
