"""Each rule fails on a level that was spoiled on purpose, and passes once it is mended."""

import dataclasses

import pytest

from levelsmith import InputError, quest
from levelsmith.quest import Body, Gate, Pickup
from levelsmith.voxel import Marker, Region
from tests.quest.levels import hub, lattice, level, plan_view, side_view


def failures(level):
    return quest.check(*level).failures


def told(level):
    """The rule of each failure, with its play in short."""
    return [
        (failure.rule, [f"{step.action} {step.id}".strip() for step in failure.play])
        for failure in failures(level)
    ]


def test_three_keys_in_order():
    level = plan_view("SaAbBcCG")
    assert told(level) == []
    play = quest.winning_play(quest.Survey(*level))
    assert [step.item for step in play] == list("aabbcc")


def test_a_key_behind_its_own_door():
    goal, key = failures(plan_view("SbBAaG"))
    assert (goal.rule, key.rule, key.cell) == ("unwinnable", "unreached", (4, 2, 0))
    assert str(goal) == (
        "the goal, cell (5, 2, 0): it cannot be reached: gate_2 needs 1 a, and no play comes to it "
        "with one (play: take the b at (1, 2, 0), open gate_1)"
    )


def test_a_door_whose_key_is_nowhere():
    [failure] = failures(plan_view("S.A.G"))
    assert "gate_1 needs 1 a, which no pickup gives" in failure.problem


def test_a_small_key_that_can_be_wasted():
    assert told(plan_view(".KSkKG", small_keys="k")) == [("trap", ["take pickup_1", "open gate_1"])]
    assert told(plan_view("kKSkKG", small_keys="k")) == []
    assert told(plan_view(".KSkKG")) == []


def test_the_play_that_loses_is_a_shortest_one():
    [failure] = failures(plan_view("bbbb.KSkaaaKG", small_keys="k"))[:1]
    assert [step.id for step in failure.play] == ["pickup_5", "gate_1"]


def test_a_drop_past_a_needed_key():
    picture = "######## ....#### aS..#### ###.#### ###..A.# ###..AG# ########"
    [failure] = failures(side_view(picture))
    assert (failure.rule, str(failure.play[0])) == ("trap", "drop from (2, 4, 0) to (3, 1, 0)")
    assert told(side_view(picture.replace("###.", "###H"))) == []


def test_a_drop_that_cannot_be_taken_without_the_key_is_safe():
    assert told(side_view("######## ..A.#### aSA.#### ###.#### ###..A.# ###..AG# ########")) == []


def test_a_pickup_that_no_play_reaches():
    assert told(plan_view("a#SG")) == [("unreached", [])]


def test_a_place_that_no_play_reaches():
    region, promised = plan_view(".ASG")
    marked = Region.holding(
        region.box, region.voxels, region.palette, markers=[Marker("shrine", (0, 2, 0))]
    )
    assert [each.place for each in failures((marked, promised))] == ["the shrine"]


def round_a_gate(width):
    """The gate's corridor runs beside another, which a pit of lava cuts."""
    return plan_view(f"Sa{'A':.<{width}}.G .#{'#' * width}#. ..{'_' * width}..")


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_a_gap_that_can_be_jumped_round_a_gate(width):
    [failure] = failures(round_a_gate(width))
    assert (failure.rule, failure.place) == ("skip", "gate_1")
    assert [(step.action, step.cell[2]) for step in failure.play] == [("jump", 2)]


def test_a_gap_of_five_holds():
    assert told(round_a_gate(5)) == []


def over_a_chasm(gap, rise):
    """Two ledges over lava, one `rise` higher, and a way round by a gate and a ladder."""
    region, promised = plan_view(f"Sa{'A':.<{gap}}.H .#{'#' * gap}#H ..{'_' * gap}GH")
    height = 24
    voxels = region.voxels[[0] * height]
    stone, ladder, lava = map(region.palette.value, ("stone", "ladder", "lava"))
    near, far = 12, 12 + rise
    voxels[near - 2 : near + 3] = region.voxels
    voxels[1:, 2, 2 : 2 + gap], voxels[1, 2, 2 : 2 + gap] = 0, lava
    voxels[near:, 2, :2] = 0
    voxels[:, 2, -2], voxels[far:, 2, -2] = stone, 0
    voxels[1:, :, -1] = ladder
    voxels[-1] = stone

    def raised(cell, y=near):
        return cell[0], cell[1] - 2 + y, cell[2]

    [gate], [key] = promised.gates, promised.pickups
    return type(region)(region.box.layers(0, height), voxels, region.palette), quest.Quest(
        raised(promised.start),
        raised(promised.goal, far),
        (dataclasses.replace(gate, lo=raised(gate.lo), hi=raised(gate.hi)),),
        (dataclasses.replace(key, position=raised(key.position)),),
    )


@pytest.mark.parametrize(
    ("rise", "leapt", "too_wide"), [(1, 3, 4), (0, 4, 5), (-1, 5, 6), (-3, 5, 7), (-9, 7, 10)]
)
def test_a_leap_goes_as_far_as_a_minecraft_players(rise, leapt, too_wide):
    assert [rule for rule, _ in told(over_a_chasm(leapt, rise))] == ["skip"]
    assert told(over_a_chasm(too_wide, rise)) == []


def test_a_ledge_two_cells_up_holds():
    assert told(over_a_chasm(1, 2)) == []


def test_a_diagonal_leap():
    picture = "SaA..... .######. ..____#. ______#. ______#. _____G.."
    assert told(plan_view(picture)) == [("skip", ["jump"])]


def test_crumbling_covers_carry_a_sprinter():
    region, promised = round_a_gate(9)
    region.voxels[1, 2, 2:11] = region.palette.value("cover")
    region.voxels[0, 2, 2:11] = region.palette.value("lava")
    assert told((region, promised)) == [("skip", ["jump"])]


def test_a_jump_that_passes_no_gate_is_no_skip():
    assert told(plan_view("S...aAG .#.#### ._.####")) == []


def test_a_jump_that_needs_the_key_anyway_is_no_skip():
    assert told(plan_view("SaA.A.G ###.#.# ###._.#")) == []


def test_a_secret_round_a_gate():
    assert told(plan_view("SaA.G .###. ..?..")) == [("skip", ["open secret_1", "walk"])]


def test_a_secret_may_hide_treasure_but_not_the_win():
    assert told(plan_view("t?SG")) == []
    [failure] = failures(plan_view("a?SAG"))
    assert failure.rule == "unwinnable"
    [failure] = failures(plan_view("S?G"))
    assert "no win may depend on a secret" in failure.problem


def test_a_secret_that_leads_to_a_trap():
    level = side_view("###### ..?... GS?... ####.# ####.# ####.# ######")
    assert told(level) == [("trap", ["open secret_1", "drop"])]


def test_a_shortcut_that_opens_from_behind():
    assert told(plan_view("S.L.G .##.# ...l#")) == []


def test_a_gate_that_can_be_stood_on_fills_no_doorway():
    assert [rule for rule, _ in told(side_view("..... ..... ..... SaA.G #####"))] == [
        "gate",
        "skip",
    ]


def test_a_vein_gives_what_the_voxels_hold():
    def with_ore(ore):
        region, promised = plan_view(f"S...AG {ore}###")
        vein = Pickup(position=(1, 2, 0), item="gold", count=4, source="vein")
        door = dataclasses.replace(promised.gates[0], needs="gold", count=4, consumes=True)
        return region, dataclasses.replace(promised, gates=(door,), pickups=(vein,))

    assert told(with_ore("#$$")) == []
    assert told(with_ore("#$#")) == [("unwinnable", [])]


@pytest.mark.parametrize(
    ("picture", "body", "can_be_won"),
    [
        (".#. S.G ###", Body(), False),
        (".#. S.G ###", Body(height=1), True),
        ("... ..G .## S## ###", Body(), False),
        ("... ..G .## S## ###", Body(step=2), True),
        ("... S.. #.. #.. #.G ###", Body(fall=3), True),
        ("... S.. #.. #.. #.G ###", Body(fall=2), False),
        ("... S.. #.# #.. #~G ###", Body(fall=0), True),
        ("... ..G #H# #H# .H# SH# ###", Body(), True),
    ],
)
def test_the_body_decides(picture, body, can_be_won):
    assert ("unwinnable" not in dict(told(side_view(picture, body=body)))) == can_be_won


def test_sixteen_small_key_doors():
    assert told(hub(16, keys_at_hand=1)) == []
    region, promised = hub(16, keys_at_hand=3)
    three_rooms_bare = dataclasses.replace(promised, pickups=promised.pickups[3:])
    assert {failure.rule for failure in failures((region, three_rooms_bare))} == {"trap"}
    assert len(failures((region, three_rooms_bare))[0].play) == 6


def test_seventeen_small_key_doors_in_a_lattice():
    assert told(lattice(keys_at_hand=7)) == []
    assert {rule for rule, _ in told(lattice(keys_at_hand=1))} == {"trap"}


def test_hundreds_of_keys_that_can_be_fetched_at_any_time_cost_almost_nothing():
    doors = 300
    region, promised = plan_view("S" + "a" * doors + "A." * doors + "G")
    gates = [dataclasses.replace(each, needs=f"key {n}") for n, each in enumerate(promised.gates)]
    keys = [dataclasses.replace(each, item=f"key {n}") for n, each in enumerate(promised.pickups)]
    assert quest.check(
        region, dataclasses.replace(promised, gates=gates, pickups=keys), budget=9000
    )


def test_a_skip_that_only_one_of_two_ways_allows():
    """Whoever comes by the door `A` may pass its twin. One who comes by `B` jumps past it."""
    assert told(plan_view("SaA..A.G .###.##. ...#.__.")) == []
    assert told(plan_view("SaA..A.G .###.##. ..bB.__.")) == [
        ("skip", ["take pickup_2", "open gate_3", "jump"])
    ]


def test_past_the_budget_the_answer_is_unknown_and_no_pass():
    verdict = quest.check(*hub(16, keys_at_hand=1), budget=1000)
    assert not verdict
    assert [failure.rule for failure in verdict.failures] == ["unknown"]


def test_a_start_in_a_wall():
    region, promised = plan_view("S#Ga")
    [failure] = failures((region, dataclasses.replace(promised, start=(1, 2, 0))))
    assert (failure.rule, failure.place) == ("unwinnable", "the start")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"goal": (9, 2, 0)}, r"the goal at \(9, 2, 0\) is outside the level"),
        ({"gates": (Gate(lo=(2, 2, 0), hi=(3, 4, 1)),) * 2}, "overlap"),
    ],
)
def test_a_quest_that_does_not_fit_is_refused(change, message):
    region, promised = plan_view("SaAG")
    with pytest.raises(InputError, match=message):
        quest.check(region, dataclasses.replace(promised, **change))


@pytest.mark.parametrize(("between", "can_be_won"), [("#", True), ("|", False)])
def test_a_fence_cannot_be_stepped_on(between, can_be_won):
    assert quest.check(*side_view(f"... ... S{between}G ###")).ok == can_be_won


@pytest.mark.parametrize(
    ("beside_the_way", "skips"),
    [
        ("_#..", True),
        (".|..", False),
        ("_|..", False),
        # From a block a sprinter gets onto a fence, though the walker does not.
        ("#|..", True),
        ("#_|.", True),
    ],
)
def test_a_sprinter_clears_a_fence_only_from_higher_ground(beside_the_way, skips):
    feet = f"Sa.A..G .#####. .{beside_the_way}.."
    high, roof = "...A... .#####. .......", "####### ####### #######"
    under = "".join("^" if each == "_" else "#" for each in beside_the_way)
    floor = f"####### ####### #{under}##"
    layers = roof, high, high, high, feet.replace("_", "."), floor
    assert [rule for rule, _ in told(level(*layers))] == ["skip"] * skips
