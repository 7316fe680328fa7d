"""A tomb's quest: as the generator states it, as plugins add to it, and as files hold it."""

import json
from pathlib import Path

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError, pyramid, quest, voxel
from levelsmith.voxel import Material, replace

LOCKED_ROOMS = Path(__file__).parents[2] / "examples/locked_rooms.py"
SMALL = {"shape.height": 88, "shape.above_ground": 36}


def test_the_quest_leads_from_the_entrance_through_the_door_to_the_vault(world, tomb):
    places = {place.kind: place.position for place in world.places}
    assert (world.quest.start, world.quest.goal) == (places["entrance"], places["vault"])
    [door] = [gate for gate in world.quest.gates if gate.needs]
    assert (door.box, door.needs, door.count, door.consumes) == (world.plan.door, "gold", 20, True)
    secrets = [gate for gate in world.quest.gates if gate.is_secret]
    assert len(secrets) == sum(place.kind == "secret_passage" for place in world.places) > 10
    assert {tomb.material(gate.lo).name for gate in secrets} == {"secret_panel"}
    assert sum(pickup.count for pickup in world.quest.pickups) >= 2 * door.count


def test_without_a_river_the_goal_is_the_burial_chamber():
    world = pyramid.create_world(7, {**SMALL, "river.enabled": False})
    assert world.quest.goal_box == world.plan.burial_chamber
    assert all(gate.is_secret for gate in world.quest.gates)


def test_only_a_whole_finished_tomb_has_the_quest(world, tomb):
    assert quest.quest_of(tomb) == quest.quest_of(world.region(*world.bounds)) == world.quest
    assert quest.quest_of(world.chunk(0, 0, 0)) is None
    assert quest.quest_of(world.whole(until="river")) is None


def test_an_npz_holds_the_quest(tmp_path):
    world = pyramid.create_world(7, {**SMALL, "seals.count": 2})
    levelsmith.save(world, tmp_path / "a.npz")
    assert json.loads(str(np.load(tmp_path / "a.npz")["meta"]))["quest"] == world.quest.as_json()
    assert quest.quest_of(voxel.load(tmp_path / "a.npz")) == world.quest


def test_a_tomb_that_the_first_release_saved_gets_its_quest_and_is_proved():
    stored = voxel.load(Path(__file__).parents[1] / "fixtures/version1/tomb.npz")
    world = pyramid.create_world(stored.about["seed"], stored.about["settings"])
    assert (world.whole().voxels == stored.voxels).all()
    found = quest.quest_of(stored)
    assert (found.start, found.goal) == (world.quest.start, world.quest.goal)
    assert {(g.box, g.needs, g.count) for g in found.gates} == {
        (g.box, g.needs, g.count) for g in world.quest.gates
    }
    assert len(found.gates) > 1
    assert stored.about["storeys"] == world.about["storeys"]
    assert stored.about["title"] == world.about["title"] == "Tomb"
    assert pyramid.check(stored).failures == ()
    stored.voxels[stored.voxels == stored.palette.value("gold")] = stored.palette.value("rock")
    assert {"unwinnable", "gold"} <= {each.rule for each in pyramid.check(stored).failures}


def test_the_example_of_locked_rooms_is_proved_and_fails_without_its_key(tmp_path):
    world = pyramid.create_world(7, plugins=[LOCKED_ROOMS])
    assert sum(gate.needs == "jade_key" for gate in world.quest.gates) >= 3
    assert "jade_key" in {item.name for item in world.palette.items}
    assert pyramid.check(world).failures == ()
    (tmp_path / "keyless.py").write_text(LOCKED_ROOMS.read_text().partition("@pyramid.feature")[0])
    failures = pyramid.check(pyramid.create_world(7, plugins=[tmp_path / "keyless.py"])).failures
    assert failures
    assert all("needs 1 jade_key, which no pickup gives" in each.problem for each in failures)


def three_doors(key_offsets):
    """Three doors across the entrance hall, and each one's key so far before or behind it."""

    @pyramid.feature("dressing")
    def doors(site, painter):
        (x0, y0, z0), (x1, y1, _) = site.plan.opening
        for number, offset in enumerate(key_offsets):
            z = z0 - 3 * number - 1
            painter.gate(((x0, y0, z), (x1, y1, z + 1)), "basalt", needs=f"key_{number}")
            painter.pickup(f"key_{number}", (x0 + 2, y0, z + offset))

    return pyramid.check(pyramid.create_world(7, SMALL, plugins=[doors]))


def test_a_plugin_tells_the_proof_of_three_locked_doors():
    assert three_doors([1, 1, 1]).failures == ()
    goal = three_doors([1, 1, -1]).failures[0]
    assert (goal.rule, [step.item for step in goal.play]) == (
        "unwinnable",
        ["key_0", "key_0", "key_1", "key_1"],
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('painter.gate(((0, 0, 0), (0, 2, 1)), "basalt")', "must be 1 to 64 cells"),
        ('painter.gate(((0, 0, 0), (1, 2, 1)), "basalt", needs="a", count=0)', "a count is 0"),
        ('painter.pickup("a", (0, 0, 0), source="chst")', "did you mean chest"),
        ("painter.pickup((0, 0, 0), (0, 0, 0))", "it must be an item's name"),
    ],
)
def test_a_plugins_mistake_is_named_with_its_line(tmp_path, line, message):
    plugin = tmp_path / "plugin.py"
    head = 'from levelsmith import pyramid\n@pyramid.feature("dressing")\ndef f(site, painter):\n'
    plugin.write_text(f"{head}    {line}\n")
    with pytest.raises(InputError, match=f"line 4: .*{message}"):
        pyramid.check(pyramid.create_world(7, SMALL, plugins=[plugin]))


def test_a_plugins_materials_take_settings(levelsmith_command, tmp_path):
    jade = Material("jade", "green", resistance=7)
    world = pyramid.create_world(1, {**SMALL, "materials.jade.resistance": 9}, plugins=[jade])
    found = world.palette.materials[world.palette.value("jade")]
    assert (found.color, found.resistance) == ("#008000", 9)
    with pytest.raises(InputError, match=r"did you mean materials\.jade\.color"):
        pyramid.create_world(1, {"materials.jdae.color": "#000000"}, plugins=[jade])
    plugin = ["--plugin", LOCKED_ROOMS]
    printed = levelsmith_command(
        "pyramid", "settings", *plugin, "--set", "materials.jade.color=#112233"
    )
    (tmp_path / "mine.toml").write_text(printed.stdout)
    options = ["--settings", "mine.toml", "--set", "shape.height=64", *plugin]
    assert (
        levelsmith_command(
            "pyramid", "check", "--seeds", "0..2", "--workers", 2, *options
        ).returncode
        == 0
    )
    levelsmith_command("pyramid", "generate", "--seed", 1, *options, "-o", "a.npz")
    palette = voxel.load(tmp_path / "a.npz").palette
    assert palette.materials[palette.value("jade")].color == "#112233"


def test_a_renamed_feature_keeps_its_draws_by_its_salt():
    def flecks(site, painter):
        painter.box(site.plan.body, replace("casing", "basalt", chance=0.5))

    def renamed(site, painter):
        flecks(site, painter)

    def tip(feature):
        world = pyramid.create_world(7, SMALL, plugins=[feature])
        return world.region(*world.plan.section(world.plan.apex_y - 9, world.plan.apex_y)).voxels

    original = tip(pyramid.feature("mass")(flecks))
    assert (tip(pyramid.feature("mass", salt="flecks")(renamed)) == original).all()
    assert (tip(pyramid.feature("mass")(renamed)) != original).any()
