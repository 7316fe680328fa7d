import collections
import gc
import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from levelsmith import pyramid
from levelsmith.core.errors import InputError
from levelsmith.pyramid import site
from levelsmith.quest.generators import measures
from levelsmith.voxel.box import FACINGS
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.walking.walk import Walk
from levelsmith.voxel.world import World

LIBRARY = Path(__file__).parents[2] / "examples" / "library_room.py"
SMALL = {"shape": {"height": 80}}
TOGGLED = {
    **SMALL,
    "floors": {"secret_passages": False},
    "river": {"enabled": False},
    "spawner": {"enabled": False},
}
TOMBS = {
    "default": (7, {}, []),
    "toggled": (3, TOGGLED, []),
    "plugin": ("scarab", {"shape": {"height": 96, "center": [300, -77]}}, [LIBRARY]),
    "close floors": (1, {**SMALL, "floors": {"per_chunk_max": 4, "complexity": 1}}, []),
    "tall floors": (2, {**SMALL, "floors": {"per_chunk_max": 1, "complexity": 0}}, []),
}


def dead_ends_in_voxels(region):
    """Grid cells outside rooms that the walker can leave by one side only."""
    plan, marked = region.about["plan"], collections.defaultdict(list)
    for marker in region.markers:
        marked[marker.kind].append(marker)
    walk, pitch = Walk(region, marked["entrance"][0].position), plan["cell_pitch"]
    panels = {
        np.add(m.position, (m.facing[0], 0, m.facing[1])).tobytes()
        for m in marked["secret_passage"]
    }
    holes = {tuple(marker.hole) for marker in marked["pit"]}
    offsets = np.arange(-20, 21) * pitch
    count = 0
    for slab, x, z in itertools.product(plan["floors"], *(offsets + c for c in plan["center"])):
        x, y, z = int(x), slab + 1, int(z)
        if max(abs(x - plan["center"][0]), abs(z - plan["center"][1])) > plan["apex_y"] - y:
            continue  # Out on the dunes.
        ways = 0
        for dx, dz in FACINGS if walk.reaches((x, y, z)) and (x, slab, z) not in holes else ():
            halfway = pitch // 2 if dx + dz > 0 else pitch - pitch // 2
            shut = np.array([x + dx * halfway, y, z + dz * halfway]).tobytes() in panels
            ways += not shut and any(
                walk.reaches((x + 3 * dx + aside * dz, y - down, z + 3 * dz + aside * dx))
                for aside in (-1, 0, 1)
                for down in (0, 1)
            )
        count += ways == 1 and not any(
            all(lo <= at < hi for lo, at, hi in zip(room.lo, (x, y, z), room.hi, strict=True))
            for room in marked["room"]
        )
    return count


@pytest.mark.parametrize("name", TOMBS)
def test_each_measure_agrees_with_the_finished_tomb(name):
    seed, settings, plugins = TOMBS[name]
    world = pyramid.create_world(seed, settings, plugins=plugins)
    measured, region = pyramid.measure(world), world.whole()
    assert [*pyramid.search(seed, settings, show=measured, plugins=plugins)] == [
        (str(seed), measured)
    ]
    kinds = collections.Counter(marker.kind for marker in region.markers)
    rooms = collections.Counter(f"rooms.{m.room_kind}" for m in region.markers if m.kind == "room")
    is_gold = np.array([material.name == "gold" for material in region.palette.materials])
    assert measured.pop("route_length") == len(pyramid.place_graph(region).route) - 1
    assert collections.Counter(measured) == rooms + collections.Counter(
        floors=len({marker.top[1] for marker in region.markers if marker.kind == "stair"}),
        rooms=kinds["room"],
        stairs=kinds["stair"],
        pits=kinds["pit"],
        secret_passages=kinds["secret_passage"],
        dead_ends=dead_ends_in_voxels(region),
        gold=int(is_gold[region.voxels].sum()),
        creatures=kinds["spawn"],
    )
    assert bool(measured.get("rooms.library")) == bool(plugins)
    if name == "toggled":
        assert measured["secret_passages"] == measured["creatures"] == 0
        assert pyramid.measure(pyramid.create_world(seed, SMALL), "secret_passages")[
            "secret_passages"
        ]


def test_a_heightmap_is_searched_on(tmp_path):
    Image.linear_gradient("L").save(tmp_path / "slope.png")
    settings = {**SMALL, "terrain": {"heightmap": str(tmp_path / "slope.png")}}
    for seed, found in pyramid.search(range(3), settings):
        assert found == pyramid.measure(pyramid.create_world(seed, settings), found)


def watch(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(
        owner, name, lambda *args, **more: calls.append(args) or real(*args, **more)
    )
    return calls


def test_a_search_that_names_no_measure_paints_nothing(monkeypatch):
    painted, recorded = watch(monkeypatch, World, "_region"), watch(monkeypatch, Painter, "begin")
    found = [*pyramid.search(range(3), SMALL)]
    pyramid.measure(pyramid.create_world(0, SMALL), found[0].measures)
    assert {"floors", "rooms", "dead_ends"} <= found[0].measures.keys()
    assert not painted
    assert not recorded
    next(pyramid.search(0, SMALL, show="gold"))
    assert painted
    assert recorded


def test_work_stops_at_the_cheapest_limit_that_fails(monkeypatch):
    drafted, cut = (
        watch(monkeypatch, site, "draft_floors"),
        watch(monkeypatch, site, "lay_out_floor"),
    )
    routed, painted = (
        watch(monkeypatch, measures, "route"),
        watch(monkeypatch, World, "_region"),
    )
    limits = {"gold": 1, "route_length": 1, "dead_ends": 0, "rooms": 0, "floors": 0}
    for stage, name in enumerate(["floors", "rooms", "dead_ends", "gold", "route_length"]):
        assert not [*pyramid.search(range(2), SMALL, at_least={**limits, name: 10**6})]
        assert [*map(bool, (drafted, cut, painted, routed))] == [n < stage for n in range(4)]


def test_seals_lengthen_the_route_by_the_walk_to_their_keys():
    plain, sealed = (
        pyramid.measure(pyramid.create_world(7, {"seals.count": count}), "route_length")
        for count in (0, 2)
    )
    assert sealed["route_length"] > plain["route_length"]


def test_a_tomb_too_large_to_hold_has_every_measure_but_its_route():
    huge = {"shape.height": 1024}
    assert next(pyramid.search(0, huge, show="floors")).measures["floors"] > 50
    with pytest.raises(InputError, match="its route cannot be measured"):
        next(pyramid.search(0, huge, show="route_length"))


@pytest.fixture(scope="module")
def everything():
    return [*pyramid.search(range(150), SMALL)]


def test_limits_include_their_ends(everything):
    found = pyramid.search(
        range(150), SMALL, at_least={"rooms": 8}, at_most={"rooms": 9, "pits": 1}
    )
    wanted = [seed for seed, has in everything if 8 <= has["rooms"] <= 9 and has["pits"] <= 1]
    assert [match.seed for match in found] == wanted
    assert 0 < len(wanted) < 150


@pytest.mark.parametrize("top", [None, 7])
@pytest.mark.parametrize("ascending", [False, True])
def test_ranking_gives_ties_to_the_earlier_seed(everything, ascending, top):
    found = pyramid.search(range(150), SMALL, by="rooms", ascending=ascending, top=top, show="pits")
    best = sorted(everything, key=lambda match: match.measures["rooms"], reverse=not ascending)
    assert [*found] == [(seed, {n: has[n] for n in ("rooms", "pits")}) for seed, has in best[:top]]


def test_only_winners_are_painted_to_be_shown(monkeypatch):
    painted = watch(monkeypatch, World, "_region")
    best = [*pyramid.search(range(50), SMALL, by="rooms", top=2, show="gold")]
    assert {world.seed for world, *_ in painted} == {match.seed for match in best}


def test_ranking_keeps_only_the_best_in_memory():
    def count_matches(done):
        if done > 5000:
            held.append(sum(type(each) is pyramid.Match for each in gc.get_objects()))

    held = []
    assert len([*pyramid.search(range(5100), by="floors", top=3, progress=count_matches)]) == 3
    assert 0 < max(held) < 2100


def test_an_endless_search_streams():
    done = []
    found = pyramid.search(itertools.count(), SMALL, top=2, progress=done.append)
    assert [match.seed for match in found] == ["0", "1"]
    assert len(done) == 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"by": "route"}, "did you mean route_length?"),
        ({"at_least": {"treasure_vaults": 4}}, "did you mean rooms.treasure_vault?"),
        ({"show": ["halls"]}, "did you mean rooms.hall?"),
        ({"at_most": {"pits": "few"}}, "must be a number"),
        ({"at_most": {"pits": float("nan")}}, "must be a number"),
        ({"at_least": {"pits": 3}, "at_most": {"pits": 2}}, "at least 3 and at most 2"),
        ({"top": 0}, "top is 0"),
        ({"ascending": True}, "needs a measure"),
    ],
)
def test_a_bad_query_is_refused_before_any_seed_is_tried(query, message):
    with pytest.raises(InputError, match=re.escape(message)):
        pyramid.search(range(9), **query)
