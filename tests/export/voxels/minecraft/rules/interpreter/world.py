"""What a world holds, and how commands pick its entities, scores and data."""

import collections
import json
import math
import re
from dataclasses import dataclass, field

from tests.export.voxels.minecraft.rules.interpreter.syntax import (
    is_within,
)


@dataclass(eq=False)
class Entity:
    type: str
    nbt: dict
    gamemode: str = ""
    is_sneaking: bool = False
    items: collections.Counter = field(default_factory=collections.Counter)
    read: list = field(default_factory=list)
    """Each line, title and message that the player was shown."""
    advancements: set = field(default_factory=set)
    modifiers: set = field(default_factory=set)

    @property
    def tags(self):
        return self.nbt.setdefault("Tags", [])

    @property
    def is_alive(self):
        return self.nbt.get("Health", 1) > 0


def items_matching(entity, wanted):
    if mark := re.fullmatch(r"\*\[minecraft:custom_data~(.*)\]", wanted):
        return [item for item in entity.items if f"minecraft:custom_data={mark[1]}" in item]
    return [item for item in entity.items if item.partition("[")[0] == wanted]


class World:
    def __init__(self, files):
        self.files = files
        self.blocks, self.entities, self.bars, self.loot = {}, [], {}, []
        self.scores, self.criteria, self.storage = {}, {}, collections.defaultdict(dict)
        self.time, self.difficulty, self.commands_run = 0, 2, 0
        self.enabled = set()
        self.is_loaded = lambda position: True

    def resource(self, folder, name):
        return json.loads(
            self.files["data/{}/{folder}/{}.json".format(*name.split(":"), folder=folder)]
        )

    def _words(self, text):
        def said(part):
            score = part.get("score")
            return str(self.scores[score["objective"]][score["name"]]) if score else part["text"]

        return "".join(map(said, json.loads(text)))

    def _select(self, selector, context):
        kind, _, tests = selector.removesuffix("]").partition("[")
        if kind == "@s":
            found = [context.me]
        elif kind == "@a":
            found = [each for each in self.entities if each.type == "minecraft:player"]
        else:
            found = [each for each in self.entities if each.is_alive]

        def distance(entity):
            return math.dist(entity.nbt["Pos"], context.position)

        for test in filter(None, tests.split(",")):
            match test.split("="):
                case "type", name:
                    found = [each for each in found if each.type == name]
                    if name != "minecraft:player":
                        found = [each for each in found if self.is_loaded(each.nbt["Pos"])]
                case "tag", tag:
                    found = [each for each in found if tag in each.tags]
                case "gamemode", mode:
                    found = [e for e in found if (e.gamemode == mode.lstrip("!")) != ("!" in mode)]
                case "distance", span:
                    found = [each for each in found if is_within(distance(each), span)]
                case "sort", "nearest":
                    found.sort(key=distance)
                case "limit", "1":
                    found = found[:1]
                case _:
                    raise NotImplementedError(test)
        return found

    def _holder(self, name, context):
        return context.me if name == "@s" else name

    def _score(self, name, objective, context):
        return self.scores[objective].get(self._holder(name, context))

    def _root(self, kind, target, context):
        if kind == "storage":
            return self.storage[target]
        [entity] = self._select(target, context)
        return entity.nbt
