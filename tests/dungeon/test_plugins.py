"""Plugins: rooms, features, materials and items of one's own."""

from pathlib import Path

import pytest

from levelsmith import InputError, dungeon, pyramid
from levelsmith.voxel import Box, Sculpture

EXAMPLES = Path(__file__).parents[2] / "examples"
STRONGROOM = EXAMPLES / "strongroom.py"


def test_the_example_adds_a_room_a_gate_and_its_key():
    world = dungeon.create_world(7, plugins=[STRONGROOM])
    (gate,) = (gate for gate in world.quest.gates if gate.needs == "jade_key")
    assert (world.region(gate.lo, gate.hi).voxels == world.palette.value("jade")).all()
    assert "jade_key" in [item.name for item in world.palette.items]
    assert [file["name"] for file in world.about["plugins"]] == ["strongroom.py"]
    assert dungeon.measure(world, "rooms.strongroom") == {"rooms.strongroom": 1}
    assert all(dungeon.check_seeds(range(8), plugins=[STRONGROOM]))


def test_the_proof_fails_without_the_key(tmp_path):
    (tmp_path / "keyless.py").write_text(STRONGROOM.read_text().replace("@dungeon.feature", ""))
    verdict = dungeon.check(dungeon.create_world(7, plugins=[tmp_path / "keyless.py"]))
    assert not verdict
    assert "jade" in str(verdict)


@pytest.mark.parametrize("seed", range(6))
def test_filling_every_claim_blocks_no_way(seed):
    claimed = []

    @dungeon.feature
    def pillars(site, painter):
        for room in site.rooms.values():
            for side in (3, 1):
                while middle := room.claim(side):
                    claimed.append(middle)
                    square = Box.spanning(middle, middle).grown(side // 2, 0, side // 2)
                    painter.box(square.layers(middle[1], middle[1] + 3), "marble")

    verdict = dungeon.check(dungeon.create_world(seed, plugins=[pillars]))
    assert verdict, str(verdict)
    assert len(set(claimed)) == len(claimed) > 10


@pytest.mark.parametrize(("size", "side"), [(11, 3), (15, 5), (23, 7)])
def test_the_middle_of_a_plugins_room_is_free_to_claim(size, side):
    is_central = []

    @dungeon.room(exactly=3, size=(size, size), shapes=["rectangle", "round"], creatures=5)
    def fountain(room, painter):
        is_central.append(room.claim(side) == room.center)

    for seed in range(3):
        assert dungeon.check(dungeon.create_world(seed, plugins=[fountain]))
    assert is_central == [True] * 9


def test_a_room_follows_its_rules_and_holds_its_own_prop():
    orb = Sculpture()
    orb.ellipsoid((2, 0, 2), (14, 12, 14), "#3fa57a")
    prop, seen = orb.prop("orb"), []

    @dungeon.room(exactly=2, depth=(0.5, 1), size=(15, 15))
    def oracle(room, painter):
        seen.append(room.progress)
        painter.prop(prop, room.claim())

    models, _, numbers, _ = dungeon.create_world(1, plugins=[oracle]).whole().microvoxels
    assert sum(models[number].name.startswith("orb") for number in numbers) == 2
    assert len(seen) == 2
    assert min(seen) >= 0.5


@pytest.mark.parametrize(
    ("marker", "body", "message"),
    [
        ("room(wieght=2)", "pass", "kinds.mine.wieght: there is no such key; did you mean weight"),
        ("room(size=(9, 3))", "pass", "kinds.mine.size: write the least first"),
        ("room(inlay='marbel')", "pass", "did you mean marble"),
        ("room(2)", "pass", "line 2: @dungeon.room marks a function"),
        ("feature('dressing')", "pass", "line 2: @dungeon.feature marks a function"),
        ("room(exactly=1)", "1 / 0", "line 4: ZeroDivisionError"),
        ("room(exactly=1)", "it.claim(2)", "line 4: side is 2"),
        ("feature", "painter.box(it.bounds.grown(1, 0, 0), 'marble')", "not all within"),
    ],
)
def test_mistakes_are_explained(marker, body, message, tmp_path):
    source = f"from levelsmith import dungeon\n@dungeon.{marker}\ndef mine(it, painter):\n  {body}"
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(InputError, match=message):
        dungeon.create_world(1, plugins=[tmp_path / "mine.py"]).whole()


def test_a_kind_may_not_take_the_name_of_another():
    @dungeon.room
    def chapel(room, painter):
        pass

    with pytest.raises(InputError, match="both named chapel"):
        dungeon.create_world(1, plugins=[chapel])


def test_a_plugin_for_the_other_generator_is_refused():
    for generator, plugin in [(dungeon, EXAMPLES / "locked_rooms.py"), (pyramid, STRONGROOM)]:
        with pytest.raises(InputError, match="is for another generator"):
            generator.create_world(1, plugins=[plugin])


def test_importing_the_engines_fluids_keeps_the_themes_own(tmp_path):
    plugin = tmp_path / "wet.py"
    plugin.write_text("from levelsmith.voxel.materials import LAVA, WATER\n")
    own = dungeon.create_world(7).palette.materials
    palette = dungeon.create_world(7, plugins=[plugin]).palette
    assert set(own) <= set(palette.materials)
    assert palette.value("water") != palette.value("lava")
