import json
import re
from pathlib import Path

import pytest

from levelsmith import InputError, puzzle
from levelsmith.dungeon import Settings
from levelsmith.dungeon.flows import Flow, FlowRoom, Holding, Link, flow_for, load_flow
from tests.dungeon.flows.typing_flows import typed
from tests.stopwatch import within_cpu_seconds

EXAMPLE = Path(__file__).parents[3] / "examples" / "sunken_keep.toml"


def read(room=(), link=(), **top):
    values = typed("s - armoury, armoury - g needs red_key", s="red_key")
    values["rooms"][1] |= dict(room)
    values["links"][1] |= dict(link)
    return flow_for(Settings(), 0, values | top)


def test_the_example_is_read_as_typed():
    flow = load_flow(EXAMPLE)
    assert (flow.start, flow.goal, len(flow.rooms)) == ("gatehouse", "throne", 13)
    assert flow.rooms[1] == FlowRoom("great_hall", size=(15, 23), purpose="hub")
    assert flow.rooms[4].holds == (Holding("gold", 50),)
    assert flow.links[3] == Link("barracks", "armoury", "small_iron_key", consumes=True)


@pytest.mark.parametrize(
    ("item", "source"),
    [
        ("blue_key", "pedestal"),
        ("small_key", "chest"),
        ("Gate Lever", "lever"),
        ("boss_key", "pedestal"),
        ("boss_trophy", "boss"),
        ("tile_puzzle", "puzzle"),
        ("monkey", "chest"),
    ],
)
def test_a_plain_name_gets_a_source_by_its_words(item, source):
    assert read({"holds": item}).rooms[1].holds[0].source == source


def test_loose_spellings_mean_what_they_say():
    room = read({"name": " armoury ", "size": 9.0, "kind": None, "purpose": "Rest"}).rooms[1]
    assert (room.name, room.size, room.kind, room.purpose) == ("armoury", (9, 9), None, "rest")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"room": {"hold": []}}, "room 'armoury': there is no key 'hold'; did you mean holds?"),
        ({"room": {"name": None}}, "room 2: name is missing"),
        ({"room": {"name": 7}}, "room 7: name is 7; it must be one name, in quotes"),
        ({"room": {"name": "a\nb"}}, "1 to 64 printable characters"),
        ({"room": {"name": "s"}}, "two rooms have the name 's'"),
        ({"room": {"floor": 16}}, "room 'armoury': floor is 16; it must be a whole number from 0"),
        ({"room": {"floor": True}}, "floor is True"),
        ({"room": {"floor": float("nan")}}, "floor is nan"),
        ({"room": {"size": [9, 64]}}, "room 'armoury': size is [9, 64]; it must be one whole"),
        ({"room": {"size": [9, 9, 9]}}, "size is [9, 9, 9]"),
        ({"room": {"purpose": "bos"}}, "did you mean boss?"),
        ({"room": {"goal": "g"}}, "at the top of the file"),
        ({"room": {"holds": ["coin"] * 13}}, "it holds 13 things, and the most is 12"),
        ({"room": {"holds": [{"count": 2}]}}, "room 'armoury', in holds: item is missing"),
        ({"room": {"holds": [{"item": "a", "count": 0}]}}, "count is 0"),
        ({"room": {"holds": [{"item": "a", "source": "chets"}]}}, "did you mean chest?"),
        ({"room": {"holds": [{"item": "a", "code": "L1abc"}]}}, "in holds: the level code"),
        ({"room": {"holds": [{"item": "a", "code": "L1", "source": "boss"}]}}, "must be puzzle"),
        ({"link": {"from": "armory"}}, "link 2 from 'armory' to 'g': from is 'armory', which is"),
        ({"link": {"from": "armory"}}, "which is no room; did you mean armoury?"),
        ({"link": {"to": "armoury"}}, "a link cannot lead from a room to itself"),
        ({"link": {"to": None}}, "to is missing"),
        ({"link": {"needs": "red key"}}, "which no room holds; did you mean red_key?"),
        ({"link": {"needs": ["red_key"]}}, "it must be one name"),
        ({"link": {"needs": "", "consumes": True}}, "it has consumes, but needs no item"),
        ({"link": {"one-way": True}}, "did you mean one_way?"),
        ({"link": {"secret": "no"}}, "secret is 'no'; it must be true or false"),
        ({"start": "S"}, "the flow: start is 'S', which is no room; did you mean s?"),
        ({"start": None}, "start is missing; write start ="),
        ({"goal": "s"}, "'s' is both its start and its goal"),
        ({"links": []}, "it has no links"),
        ({"links": ["s - g"]}, "link 1 is 's - g'; it must be a table"),
        ({"rooms": {"name": "s"}}, "rooms must be a list; in TOML, begin each with [[rooms]]"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_room_or_link(change, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(**change)


def test_a_flow_past_the_limits_is_refused_at_once():
    hub = ", ".join(f"s - r{n}" for n in range(11))
    assert len(flow_for(Settings(), 0, typed(f"{hub}, s - g")).links) == 12
    with pytest.raises(InputError, match="room 's' has more than 12 links"):
        flow_for(Settings(), 0, typed(f"{hub}, s - g, g - s"))
    too_many = pytest.raises(InputError, match="it has 1,000,000 rooms; the most is 2,000")
    with within_cpu_seconds(0.5), too_many:
        read(rooms=[{"name": "s"}] * 10**6)


def test_a_flow_made_in_python_is_checked_too():
    with pytest.raises(InputError, match="to is 'g', which is no room"):
        flow_for(Settings(), 0, Flow("s", "a", (FlowRoom("s"), FlowRoom("a")), (Link("s", "g"),)))


def test_a_given_code_is_kept():
    code = puzzle.to_code(puzzle.generate(4, 4, seed=1))
    holding = read({"holds": [{"item": "seal", "code": f" {code} "}]}).rooms[1].holds[0]
    assert holding == Holding("seal", 1, "puzzle", code)


def test_written_flows_are_read_back_whatever_their_names(tmp_path):
    name, item = 'the "Ω" hall \\ 👩\u200d🔬', "clé #1"
    rooms = (FlowRoom(name, "library", 0, (5, 9), (Holding(item, 2, "lever"),)), FlowRoom("g"))
    flow = Flow(name, "g", rooms, (Link(name, "g", item, 2, True, True),))
    (tmp_path / "flow.toml").write_text(flow.as_toml(), encoding="utf-8")
    (tmp_path / "flow.json").write_text(json.dumps(flow.as_json()), encoding="utf-16")
    assert load_flow(tmp_path / "flow.toml") == load_flow(tmp_path / "flow.json") == flow


def test_a_mistake_in_a_file_names_the_file(tmp_path):
    path = tmp_path / "keep.toml"
    path.write_text(EXAMPLE.read_text().replace('to = "lair"', 'to = "liar"'))
    with pytest.raises(InputError, match=r"keep.toml, link 14 from 'vestry' .* did you mean lair"):
        flow_for(Settings(flow=str(path)), 0)
