from levelsmith import puzzle
from levelsmith.dungeon import Settings
from levelsmith.dungeon.flows import flow_for, progress
from tests.dungeon.flows.typing_flows import typed


def progress_by_name(links, **holds):
    flow = flow_for(Settings(), 0, typed(links, **holds))
    return dict(zip(flow.numbers, progress(flow), strict=True))


def test_a_room_behind_a_lock_comes_after_its_key():
    shares = progress_by_name("s - a, a - b, s - c needs key, c - g", b="key")
    assert shares == {"s": 0, "a": 0.25, "b": 0.5, "c": 0.75, "g": 1}


def test_a_lock_waits_for_the_last_of_its_items():
    shares = progress_by_name("s - a, a - b, s - c needs 2 gem, c - g", s="gem", b="gem")
    assert shares["c"] > shares["b"]


def test_a_small_key_opens_one_door():
    links = "s - a spends key, a - b spends key, b - g, a - c, c - d"
    shares = progress_by_name(links, s="key", d="key")
    assert shares["b"] > shares["d"]


def test_a_drop_is_not_climbed():
    shares = progress_by_name("s - a, a - b, b > s, b - g")
    assert shares["a"] < shares["b"] < 1


def test_rooms_that_no_one_play_enters_together_all_have_a_place():
    shares = progress_by_name("s - a spends key, s - b spends key, a > g, b > g", s="key")
    assert 0 < shares["a"] <= shares["b"] <= shares["g"] == 1


def test_puzzles_have_one_solution_and_grow_with_progress():
    names = "sabcdg"
    flow = typed("s - a, a - b, b - c, c - d, d - g", **dict.fromkeys(names, "puzzle"))
    levels = [puzzle.from_code(room.holds[0].code) for room in flow_for(Settings(), 5, flow).rooms]
    assert all(puzzle.count_solutions(level) == 1 for level in levels)
    assert [len(level.pieces) for level in levels] == [4, 5, 6, 7, 8, 8]
