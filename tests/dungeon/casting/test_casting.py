import collections
import dataclasses
import itertools

import pytest

from levelsmith import InputError
from levelsmith.core.randomness import seed_key
from levelsmith.dungeon.casting import cast
from levelsmith.dungeon.flows import progress
from levelsmith.dungeon.flows.definition import Flow, FlowRoom, Holding, Link
from levelsmith.dungeon.flows.drawing import draw_flow
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import load_theme

CRYPT = load_theme("crypt")
KEYS = [seed_key(str(seed)) for seed in range(20)]


@pytest.fixture
def theme_of(tmp_path):
    """A theme that has only the kinds in the text, and two plain ones."""

    def make(text, plain="plain = {}\nbare = {}"):
        none = "".join(f"{name}.at_most = 0\n" for name in CRYPT.kinds)
        file = tmp_path / "rules.toml"
        file.write_text(f'extends = "crypt"\n[kinds]\n{none}{plain}\n{text}')
        return load_theme(file)

    return make


def chain(count, extra=(), **changes):
    """Rooms r0, r1, ... in a row. Each extra link is a pair, which may name a new room."""
    names = [f"r{number}" for number in range(count)]
    pairs = [*itertools.pairwise(names), *extra]
    rooms = [FlowRoom(name, **changes.get(name, {})) for name in dict.fromkeys(sum(pairs, ()))]
    return Flow(names[0], names[-1], tuple(rooms), tuple(Link(*pair) for pair in pairs))


def designs_of(flow, theme, key=0):
    designs = cast(flow, progress(flow), theme, key)
    return {room.name: design for room, design in zip(flow.rooms, designs, strict=True)}


def rooms_of(kind, flow, theme, key=0):
    return {name for name, each in designs_of(flow, theme, key).items() if each.kind.name == kind}


@pytest.mark.parametrize("rooms", [2, 3, 4, 5, 8, 13, 40, 150, 2000])
def test_the_crypt_casts_any_drawn_flow_within_the_layouts_limits(rooms):
    for key in KEYS[: 1 if rooms > 150 else 10]:
        flow = draw_flow(Settings(rooms=rooms, floors=1, locks=min(rooms // 8, 20)), key)
        designs = designs_of(flow, CRYPT, key)
        assert designs == designs_of(flow, CRYPT, key)
        assert sum(each.is_tall for each in designs.values()) <= max(rooms / 4, 1)
        assert sum(each.is_deep for each in designs.values()) <= max(rooms / 10, 1)
        for design in designs.values():
            assert all(side % 4 == 3 for side in design.size)
            assert design.feature not in ("gallery", "chasm") or min(design.size) >= 11


def test_the_crypt_casts_a_flow_that_gives_every_room_the_same_purpose_or_kind():
    purposes = [{"purpose": each} for each in ("hub", "rest", "boss", "treasure", "danger")]
    for change in [*purposes, *({"kind": name} for name in CRYPT.kinds), {"size": (3, 3)}]:
        flow = chain(30, **{f"r{number}": change for number in range(30)})
        assert len(designs_of(flow, CRYPT)) == 30


def test_the_crypts_rooms_vary_at_a_persons_scale():
    sides, looks, alike, links = collections.Counter(), set(), 0, 0
    for key in KEYS:
        flow = draw_flow(Settings(rooms=40), key)
        designs = designs_of(flow, CRYPT, key)
        sides.update(side for each in designs.values() for side in each.size)
        looks |= {(each.shape, each.ceiling, each.feature) for each in designs.values()}
        alike += sum(designs[each.from_].kind is designs[each.to].kind for each in flow.links)
        links += len(flow.links)
    assert sides[7] + sides[11] > 0.7 * sides.total()
    assert sides[15] > sides[19] > 0
    assert len(looks) > 15
    assert alike < 0.05 * links


@pytest.mark.parametrize(
    ("rule", "rooms"),
    [
        ("start = true", {"r0"}),
        ("goal = true", {"r5"}),
        ("before_goal = true", {"r4"}),
        ('purposes = ["rest"]', {"r2"}),
        ("dead_end = true, exactly = 3", {"r0", "side", "beyond"}),
        ("dead_end = true, exactly = 2", {"side", "beyond"}),
        ("at_most = 0", set()),
        ("exactly = 0", set()),
        ("weight = 0", set()),
    ],
)
def test_a_rule_picks_its_rooms(theme_of, rule, rooms):
    flow = chain(6, [("r1", "side"), ("r5", "beyond")], r2={"purpose": "rest"})
    theme = theme_of(f"odd = {{ {rule} }}")
    for key in KEYS:
        assert rooms_of("odd", flow, theme, key) == rooms


def test_counts_depths_and_weights_are_kept(theme_of):
    theme = theme_of("""
        one = { exactly = 1, weight = 1000 }
        few = { at_most = 3, weight = 50 }
        deep = { depth = [0.5, 0.75] }
        rare = { weight = 0.05 }
    """)
    flow, counts, places = chain(41), collections.Counter(), set()
    for key in KEYS:
        kinds = [design.kind.name for design in designs_of(flow, theme, key).values()]
        assert (kinds.count("one"), kinds.count("few")) == (1, 3)
        depths = [
            depth for depth, kind in zip(progress(flow), kinds, strict=True) if kind == "deep"
        ]
        assert all(0.5 <= depth <= 0.75 for depth in depths)
        counts.update(kinds)
        places.add(kinds.index("one"))
    assert counts["deep"] > 0
    assert 0 < counts["rare"] < counts["plain"] / 2
    assert len(places) > 10


def test_exact_counts_are_met_when_only_one_way_meets_them_all(theme_of):
    theme = theme_of("""
        a = { exactly = 1, depth = [0.1, 0.9] }
        b = { exactly = 1, depth = [0.1, 0.6] }
        c = { exactly = 1, depth = [0.1, 0.3] }
    """)
    for key in KEYS:
        designs = designs_of(chain(5), theme, key)
        assert [designs[name].kind.name for name in ("r1", "r2", "r3")] == ["c", "b", "a"]


def test_a_count_that_the_flow_cannot_meet_is_refused(theme_of):
    with pytest.raises(InputError, match=r"kinds.cell.exactly = 3, .* has 2 .* a dead end"):
        designs_of(chain(9), theme_of("cell = { exactly = 3, dead_end = true }"))
    with pytest.raises(InputError, match=r"no kind of the theme rules is left for the room 'r1'"):
        designs_of(chain(3), theme_of("", plain="plain.at_most = 2"))


def test_a_rooms_own_kind_and_size_win(theme_of):
    theme = theme_of("""
        odd = { at_most = 0 }
        one = { exactly = 1 }
        great = { size = [15, 19], weight = 1000 }
    """)
    flow = chain(9, r1={"kind": "odd", "size": (20, 5)}, r3={"kind": "one"}, r5={"size": (7, 7)})
    for key in KEYS:
        designs = designs_of(flow, theme, key)
        assert (designs["r1"].kind.name, designs["r1"].size) == ("odd", (23, 7))
        assert rooms_of("one", flow, theme, key) == {"r3"}
        assert designs["r5"].kind.name != "great"
        assert all(min(each.size) >= 15 for each in designs.values() if each.kind.name == "great")


def test_an_unknown_kind_is_refused_with_its_room(theme_of):
    with pytest.raises(InputError, match=r"room 'r1' is of the kind 'plian'.*did you mean plain"):
        designs_of(chain(3, r1={"kind": "plian"}), theme_of(""))


def test_a_room_grows_to_hold_its_links_and_its_pickups():
    hoard = tuple(Holding(f"gem_{number}") for number in range(30))
    spokes = [("r1", f"spoke{number}") for number in range(10)]
    flow = chain(4, spokes, r1={"size": (7, 7)}, r2={"size": (7, 7), "holds": hoard})
    designs = designs_of(flow, CRYPT)
    assert (designs["r1"].size, sorted(designs["r2"].size)) == ((23, 23), [19, 23])


def test_the_start_is_safe_and_few_rooms_are_tall_or_deep_whatever_the_theme(theme_of):
    wild = 'wild = { features = ["chasm", "lava"], feature_chance = 1, ceilings = ["double"] }'
    theme = theme_of("", plain=wild)
    for key in KEYS:
        designs = designs_of(chain(40), theme, key)
        assert [name for name, each in designs.items() if each.feature is None] == ["r0"]
        assert sum(each.is_tall for each in designs.values()) == 10
        assert sum(each.is_deep for each in designs.values()) == 4


def test_a_room_that_only_leaves_the_goal_is_not_before_it(theme_of):
    flow = chain(4, [("r3", "chute"), ("r0", "chute")])
    links = [dataclasses.replace(each, one_way=each.from_ == "r3") for each in flow.links]
    flow = dataclasses.replace(flow, links=tuple(links))
    assert rooms_of("odd", flow, theme_of("odd.before_goal = true")) == {"r2"}
