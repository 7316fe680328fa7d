import itertools

import pytest

from levelsmith import pyramid
from levelsmith.voxel import Walk
from tests.voxel.helpers import side_view


def reached(graph, start, links):
    found = [start]
    for place in found:
        found += {link.end for link in links if link.start == place} - set(found)
    return {graph.places[number] for number in found}


@pytest.mark.parametrize("settings", [{}, {"floors.per_chunk_max": 4, "floors.complexity": 1}])
def test_links_lead_everywhere_and_only_the_door_leads_to_the_vault(settings):
    world = pyramid.create_world(7, settings)
    graph = pyramid.place_graph(world.whole())
    kinds = [place.kind for place in graph.places]
    entrance, vault = kinds.index("entrance"), kinds.index("vault")
    assert (
        reached(graph, entrance, graph.links)
        == reached(graph, vault, graph.links)
        == set(world.places)
    )
    free = [link for link in graph.links if not link.through_door]
    assert set(world.places) - reached(graph, entrance, free) == {graph.places[vault]}
    pairs = {link[:2] for link in graph.links}
    drops = [graph.places[a] for a, b in pairs if (b, a) not in pairs]
    assert "pit" in {place.kind for place in drops}
    assert graph.door.price == 20


def test_the_route_is_an_unbroken_walk_from_entrance_to_vault(world, tomb):
    route = pyramid.place_graph(tomb).route
    ends = {place.kind: place.position for place in world.places}
    assert (route[0], route[-1]) == (ends["entrance"], ends["vault"])
    for (ax, ay, az), (bx, by, bz) in itertools.pairwise(route):
        assert abs(ax - bx) + abs(az - bz) <= 1 >= by - ay
    solids = {tomb.material(cell).name for cell in route if tomb.material(cell).kind == "solid"}
    assert solids <= {"vault_door"}


def test_without_a_river_the_route_ends_in_the_burial_chamber():
    world = pyramid.create_world(7, {"river.enabled": False, "shape.height": 64})
    graph = pyramid.place_graph(world.whole())
    assert graph.as_json()["doors"] == []
    assert world.plan.burial_chamber.holds(graph.route[-1])


def test_a_path_takes_a_fall_as_one_move_and_cannot_climb_back():
    moves = Walk(side_view("... ... #.. #.. ###"), (0, 3, 0)).moves()
    assert moves.path((0, 3, 0), (2, 1, 0)) == [(0, 3, 0), (1, 1, 0), (2, 1, 0)]
    assert moves.path((2, 1, 0), (0, 3, 0)) == []
