"""Quests as files hold them, and as people type them."""

import pytest

from levelsmith import InputError
from levelsmith.quest import Body, Gate, Pickup, Quest, load_quest

TYPED = """
start = [0, 1, 40]
goal = [9, -23, -6]
body.fall = 3

[[gates]]
lo = [4, 1, 8]
hi = [7, 5, 9]
needs = "red_key"

[[gates]]
id = "gate_1"
lo = [0, 1, 8]
hi = [1, 3, 9]

[[pickups]]
position = [-12, 1, 3]
item = "red_key"
"""


def test_a_typed_quest_gets_its_defaults_and_ids(tmp_path):
    (tmp_path / "quest.toml").write_text(TYPED)
    quest = load_quest(tmp_path / "quest.toml")
    assert quest.as_json()["gates"][0] == {
        "id": "gate_2", "lo": [4, 1, 8], "hi": [7, 5, 9], "needs": "red_key", "count": 1,
        "consumes": False,
    }  # fmt: skip
    assert quest.as_json()["pickups"] == [
        {
            "id": "pickup_1",
            "position": [-12, 1, 3],
            "item": "red_key",
            "count": 1,
            "source": "chest",
        }
    ]
    assert quest.body == Body(fall=3)
    assert Quest.from_json(quest.as_json()) == quest


def test_a_puzzle_keeps_its_code():
    seal = Pickup(position=(1, 2, 3), item="sigil", source="puzzle", code="L1PJTHZ68LA")
    quest = Quest((0, 0, 0), (1, 1, 1), (Gate(lo=(0, 0, 0), hi=(1, 2, 1)),), (seal,))
    assert Quest.from_json(quest.as_json()).pickups[0].code == "L1PJTHZ68LA"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("goal = [9, -23, -6]", "", "goal is missing"),
        ("[9, -23, -6]", "[9, -23]", r"goal\[2\] is missing"),
        ("needs =", "need =", r"no key 'gates\[0\].need'; did you mean needs"),
        ("[[pickups]]", "[[pickup]]", "no key 'pickup'; did you mean pickups"),
        ("[7, 5, 9]", "[7, 5, 8]", r"gates\[0\]: .* its second corner is not included"),
        ("[-12, 1, 3]", "[-12.5, 1, 3]", r"pickups\[0\].position\[0\] is -12.5"),
        ('item = "red_key"', 'item = "a"\nid = "gate_1"', "two gates or pickups have the id"),
        ('item = "red_key"', 'item = "a"\nsource = "box"', "it must be 'chest', 'pedestal'"),
        ("start =", "Start =", "no key 'Start'; did you mean start"),
        ("[9, -23, -6]", '"9,-23,-6"', "goal is .*a list of three whole numbers"),
        ("[9, -23, -6]", "[9, -23, -6, 0]", "goal is .*a list of three whole numbers"),
        ("[[pickups]]", "[pickups]", r"begin each with \[\[pickups\]\]"),
        ("body.fall = 3", "body = 3", "body is 3; it must be a table"),
        ("body.fall = 3", "body.height = 1.8", "body.height is 1.8; it must be a whole number"),
        ("body.fall = 3", "body.step = 3", "body: a body's step is 3"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    (tmp_path / "quest.toml").write_text(TYPED.replace(old, new))
    with pytest.raises(InputError, match=f"in .*quest.toml, .*{message}"):
        load_quest(tmp_path / "quest.toml")
