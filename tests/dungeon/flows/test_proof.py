import collections

import pytest

from levelsmith import InputError, dungeon
from levelsmith.dungeon.flows import flow_for
from levelsmith.dungeon.flows.floors import with_floors
from levelsmith.dungeon.flows.progress import arrivals
from levelsmith.dungeon.flows.puzzles import with_puzzles
from levelsmith.dungeon.flows.reading import read_flow
from levelsmith.themes import load_theme
from tests.dungeon.flows.typing_flows import typed
from tests.dungeon.random_flows import Dice, is_sound, plain_flow, random_flow, with_a_change

SOUND = {
    "a key in a wing": typed("s - a, s - g needs key", a="key"),
    "a loop with a drop": typed("s - a, a > b, b - s, s - g needs key", b="key"),
    "a drop past the key": typed("s - a needs key, a > b, b - g needs key", s="key"),
    "a shortcut": typed("s - a, a - b, b - s needs lever, b - g", b="lever"),
    "a key for each door": typed("s - a spends key, s - g spends key", s="key key"),
    "a door that gives its key back": typed("s - a spends key, s - g spends key", s="key", a="key"),
    "either of two doors": typed("s - a spends key, s - b spends key, a > g, b > g", s="key"),
    "a locked secret": typed("s - g, s ~ a needs key", g="key", a="gold"),
    "a locked secret drop": typed("s - a, a - g, s ~> a needs key", a="key"),
    "a hidden lock in a loop": typed("s - a, a - g, s ~ g needs key", g="key"),
    "twin links": typed("s - g needs key, g > s", s="key"),
}

UNSOUND = {
    "the flow cannot be won: no links lead from s to g": typed("s - a, g > a"),
    "no play enters b: no links lead from s to b": typed("s - g", b=""),
    "the flow cannot be won: | start in s | take red in s | use red on the link from s to a | "
    "the link from a to g needs blue (in g), and no play comes there with it": typed(
        "s - a needs red, a - g needs blue", s="red", g="blue"
    ),
    "the flow cannot be won without a secret: | start in s | "
    "the link from s to g is secret, and no win may depend on a secret": typed("s ~ g"),
    "the flow cannot be won without a secret: | start in s | "
    "the link from s to g needs key (in a), and no play comes there with it": typed(
        "s ~ a, s - g needs key", a="key"
    ),
    "the flow can be lost: | start in s | take key in s | spend key on the link from s to a | "
    "now g cannot be reached": typed("s - a spends key, s - g spends key", s="key"),
    "the flow can be lost: | start in s | go one way from s to b | now g cannot be reached": typed(
        "s - a, s > b, b - g needs key", a="key"
    ),
    "no play enters a: | start in s | "
    "the link from s to a needs 2 of gem (in s, a), and no play comes there with so many": typed(
        "s - g, s - a needs 2 gem", s="gem", a="gem"
    ),
    "a secret leads past the lock on the link from a to g: | start in s | "
    "find the secret between s and g | now you are behind that lock without using key": typed(
        "s - a, a - g needs key, s ~ g", a="key"
    ),
}


def built_unproved(flow):
    complete = with_puzzles(with_floors(flow, 2), 0)
    return dungeon.DungeonWorld("0", dungeon.Settings(), complete, load_theme("crypt"))


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_flow_is_accepted_and_its_voxels_pass(name):
    assert dungeon.check(dungeon.create_world(1, flow=SOUND[name]))


@pytest.mark.parametrize("message", UNSOUND)
def test_an_unsound_flow_is_refused_with_its_play(message):
    with pytest.raises(InputError) as refusal:
        flow_for(dungeon.Settings(), 0, UNSOUND[message])
    assert str(refusal.value).replace("\n  ", " | ") == message


def test_a_long_play_is_told_from_near_its_end():
    links = [f"r{n} - r{n + 1} needs k{n}" for n in range(30)]
    flow = typed(
        ", ".join(["s - r0", *links, "r30 > pit", "r30 - g"]),
        **{f"r{n}": f"k{n}" for n in range(30)},
    )
    with pytest.raises(InputError, match=r"(?s)play 45 steps\n.*from r30 to pit\n") as refusal:
        flow_for(dungeon.Settings(), 0, flow)
    assert len(str(refusal.value).splitlines()) == 20


def test_a_flow_with_too_many_plays_is_refused(monkeypatch):
    monkeypatch.setattr("levelsmith.dungeon.flows.proof._BUDGET", 10_000)
    doors = ", ".join(f"s - r{n} spends key" for n in range(11))
    flow = typed(f"{doors}, s - g", s="key key key key key")
    with pytest.raises(InputError, match="too many plays"):
        flow_for(dungeon.Settings(), 0, flow)


def test_a_flow_is_accepted_exactly_when_its_voxels_pass():
    verdicts = collections.Counter()
    for seed in range(15):
        dice = Dice(seed)
        flow = plain_flow(dice, most_rooms=8)
        for _ in range(6):
            changed = with_a_change(dice, flow)
            verdict = is_sound(changed)
            verdicts[verdict] += 1
            if verdict:
                flow = changed
            elif len(arrivals(changed)) < len(changed.rooms):
                # Rooms that no links lead to cannot be given floors.
                continue
            assert bool(dungeon.check(built_unproved(changed))) == verdict, changed.as_toml()
    assert min(verdicts.values()) > 15


def test_random_flows_can_be_read_and_have_every_kind_of_link():
    flows = [random_flow(seed) for seed in range(40)]
    assert all(read_flow(flow.as_json()) == flow for flow in flows)
    links = [link for flow in flows for link in flow.links]
    assert len({(bool(link.needs), link.one_way, link.secret) for link in links}) == 8
