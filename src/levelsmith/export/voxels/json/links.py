"""The links of a level: those of its flow if it has one, and else those that the walker finds."""

from pydantic import BaseModel, Field, ValidationError

from levelsmith.export.voxels.json.records import Record, marker_nodes
from levelsmith.quest import Gate, Survey
from levelsmith.quest.graph import linked_places, secrets_shut
from levelsmith.voxel.box import Cell


class _Link(BaseModel):
    start: str = Field(alias="from")
    to: str
    needs: str = ""
    count: int = 1
    consumes: bool = False
    one_way: bool = False
    secret: bool = False


class _Flow(BaseModel):
    links: list[_Link]


def links_of(survey: Survey) -> list[Record]:
    try:
        links = _Flow.model_validate(survey.region.about.get("flow")).links
    except ValidationError:
        # `about` is free for anyone's use, so the key may also mean something else.
        links = _walked_links(survey)
    return [link.model_dump(by_alias=True) for link in links]


def _walked_links(survey: Survey) -> list[_Link]:
    """They join places of every kind. One without a name goes by that of its marker's node."""
    moves = secrets_shut(survey)
    places, walks = linked_places(survey, moves)
    nodes = {id(marker): node for node, marker in marker_nodes(survey.region.markers)}
    names = [str(place.data.get("name", nodes[id(place)])) for place in places]
    pairs = {(link.start, link.end) for link in walks}
    links = []
    for start, end, _, through_door in walks:
        one_way = (end, start) not in pairs
        if one_way or start < end:
            record: Record = {"from": names[start], "to": names[end], "one_way": one_way}
            ends = places[start].position, places[end].position
            if through_door and (lock := _first_lock(survey, moves.path(*ends))):
                record |= {"needs": lock.needs, "count": lock.count, "consumes": lock.consumes}
            links.append(_Link.model_validate(record))
    return links


def _first_lock(survey: Survey, path: list[Cell]) -> Gate | None:
    locks = [gate for gate in survey.quest.gates if not gate.is_secret]
    passed = (lock for cell in path for lock in locks if lock.box.holds(cell))
    return next(passed, None)
