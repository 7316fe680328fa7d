"""Measures, and the batches that take them."""

import collections
import pickle
import shutil

import pytest

from levelsmith import InputError, dungeon, quest
from levelsmith.dungeon import flows
from tests.dungeon.test_configuration import KEEP, RED


def flow_of(*links, **holds):
    names = dict.fromkeys(name for link in links for name in link[:2])
    rooms = [{"name": name, "floor": 0, "holds": holds.get(name, [])} for name in names]
    tables = [{"from": a, "to": b, **dict(more)} for a, b, *more in links]
    return {"start": "s", "goal": "g", "rooms": rooms, "links": tables}


def test_the_measures_of_a_known_flow():
    flow = flow_of(
        ("s", "a"), ("a", "b"), ("b", "s", ("one_way", True)), ("s", "c", ("secret", True)),
        ("s", "g", ("needs", "puzzle")), b=["puzzle"],
    )  # fmt: skip
    flow["rooms"][-1]["floor"] = 1
    expected = {"rooms": 5, "floors": 2, "locks": 1, "puzzles": 1, "secrets": 1, "drops": 1}
    expected |= {"stairs": 1, "cycles": 1, "dead_ends": 1, "hubs": 1, "depth": 3}
    assert dungeon.measure(dungeon.create_world(1, flow=flow), expected) == expected


def test_the_measures_agree_with_the_voxels():
    world = dungeon.create_world(7)
    whole, measures = world.whole(), dungeon.measure(world)
    kinds = collections.Counter(m.data["room_kind"] for m in whole.markers if m.kind == "room")
    assert {kind: measures[f"rooms.{kind}"] for kind in kinds} == kinds
    assert measures["creatures"] == sum(marker.kind == "spawn" for marker in whole.markers) > 0
    assert measures["loot"] == sum(each.id.startswith("loot_") for each in world.quest.pickups) > 0
    assert measures["route_length"] == len(quest.route(quest.Survey(whole))) - 1


@pytest.mark.parametrize("seed", range(3))
def test_a_key_down_a_side_passage_makes_one_backtrack(seed):
    line = [("s", "a"), ("a", "b"), ("b", "c")]
    straight = flow_of(*line, ("c", "g"))
    there_and_back = flow_of(*line, ("s", "g", ("needs", "key")), c=["key"])
    none, much = (
        dungeon.measure(dungeon.create_world(seed, flow=flow), ["backtracking", "route_length"])
        for flow in (straight, there_and_back)
    )
    assert none["backtracking"] < 0.1 * none["route_length"]
    assert 0.15 < much["backtracking"] / much["route_length"] < 0.55


def test_a_search_finds_what_each_world_measures():
    names = ["cycles", "rooms.chapel", "loot", "backtracking"]
    for seed, measures in dungeon.search(range(4), show=names):
        assert measures == dungeon.measure(dungeon.create_world(seed), names)


def test_the_measures_of_the_flow_need_no_layout(monkeypatch):
    monkeypatch.delattr("levelsmith.dungeon.plan.lay_out")
    best = next(dungeon.search(range(30), at_least={"rooms.chapel": 1}, by="cycles"))
    assert best.measures["cycles"] > 3


def test_a_themes_own_kinds_have_measures(tmp_path):
    (tmp_path / "t.toml").write_text('extends = "crypt"\nkinds.den.exactly = 2')
    found = dungeon.search(range(2), {"theme": tmp_path / "t.toml"}, show="rooms.den")
    assert [match.measures for match in found] == [{"rooms.den": 2}] * 2
    with pytest.raises(InputError, match="no measure"):
        dungeon.search(range(2), show="rooms.den")


def test_a_batch_reads_its_files_and_proves_its_flow_once(tmp_path, monkeypatch):
    shutil.copy(KEEP, tmp_path / "flow.toml")
    (tmp_path / "red.toml").write_text(RED)
    settings = {"flow": tmp_path / "flow.toml", "theme": tmp_path / "red.toml"}
    expected = dungeon.create_world(4, settings).whole()
    blueprint = dungeon.GENERATOR.blueprint_type.read(dungeon.GENERATOR, settings, ())
    for path in settings.values():
        path.unlink()
    monkeypatch.delattr(flows, "prove")

    found = pickle.loads(pickle.dumps(blueprint)).world(4).whole()
    assert (found.about, found.palette.materials) == (expected.about, expected.palette.materials)
    assert (found.voxels == expected.voxels).all()
