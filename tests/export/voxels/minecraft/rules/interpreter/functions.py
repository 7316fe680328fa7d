"""Runs a data pack's functions. It has just the commands that the rules use, and refuses any other.

It knows nothing of the rules. Players are moved by the tests, so there is no physics.
"""

import json
import math
import operator
import re
from dataclasses import replace

from nbtlib import parse_nbt

from tests.export.voxels.minecraft.rules.interpreter.commands import Commands, FailedError
from tests.export.voxels.minecraft.rules.interpreter.contexts import (
    Context,
    cell_at,
    context_at,
    point_at,
)
from tests.export.voxels.minecraft.rules.interpreter.syntax import (
    is_within,
    set_value,
    value_at,
    words_of,
)
from tests.export.voxels.minecraft.rules.interpreter.world import items_matching

_ONLY_SEEN_OR_HEARD = ("particle", "playsound")


class ReturnedError(Exception):
    """A function has met `return`."""


class Minecraft(Commands):
    def __init__(self, files):
        super().__init__(files)
        self.run_tag("load")

    def tick(self, count=1):
        for _ in range(count):
            self.time += 1
            self.run_tag("tick")

    def run_tag(self, name):
        for function in self.resource("tags/function", f"minecraft:{name}")["values"]:
            self.call(function, Context())

    def count(self, player, criterion):
        for objective in (name for name, each in self.criteria.items() if each == criterion):
            self.scores[objective][player] = self.scores[objective].get(player, 0) + 1

    def trigger(self, player, objective):
        self.enabled.remove((player, objective))
        self.scores[objective][player] += 1

    def slay(self, player, mob):
        self.entities.remove(mob)
        for path in (path for path in self.files if "/advancement/" in path):
            advancement = json.loads(self.files[path])
            name = re.sub(r"data/(\w+)/advancement/(.*)\.json", r"\1:\2", path)
            [criterion] = advancement["criteria"].values()
            if criterion["trigger"] == "minecraft:player_killed_entity":
                wanted = parse_nbt(criterion["conditions"]["entity"]["nbt"])["Tags"]
                if set(wanted) <= set(mob.tags) and name not in player.advancements:
                    player.advancements.add(name)
                    self.call(
                        advancement["rewards"]["function"], context_at(Context(player), player)
                    )

    def call(self, name, context, arguments=None):
        text = self.files["data/{}/function/{}.mcfunction".format(*name.split(":"))]
        try:
            for line in text.splitlines():
                if line.startswith("$"):
                    line = re.sub(r"\$\((\w+)\)", lambda m: str(arguments[m[1]]), line[1:])
                if not line.startswith("#"):
                    self.commands_run += 1
                    self._try(words_of(line), context)
        except ReturnedError:
            pass

    def _try(self, words, context):
        """The command's result, or None if it fails."""
        try:
            if words[0] in _ONLY_SEEN_OR_HEARD:
                return 1
            return getattr(self, f"_do_{words[0]}")(context, *words[1:]) or 0
        except FailedError:
            return None

    def _do_execute(self, context, *words, stores=()):
        def go_on(context, rest):
            self._do_execute(context, *rest, stores=stores)

        match words:
            case "run", *command:
                result = self._try(command, context)
                for store in stores:
                    store(result)
            case "as", selector, *rest:
                for entity in self._select(selector, context):
                    go_on(replace(context, me=entity), rest)
            case "at", "@s", *rest:
                go_on(context_at(context, context.me), rest)
            case "positioned", x, y, z, *rest:
                go_on(replace(context, position=point_at(context, x, y, z)), rest)
            case "align", "xyz", *rest:
                go_on(replace(context, position=tuple(map(math.floor, context.position))), rest)
            case "rotated", yaw, "0", *rest:
                go_on(replace(context, yaw=float(yaw)), rest)
            case "store", what, "score", holder, objective, *rest:

                def to_score(result):
                    number = result or 0 if what == "result" else int(result is not None)
                    self.scores[objective][self._holder(holder, context)] = number

                self._do_execute(context, *rest, stores=(*stores, to_score))
            case "store", "result", kind, target, path, "int", scale, *rest:

                def to_data(result):
                    set_value(self._root(kind, target, context), path, (result or 0) * int(scale))

                self._do_execute(context, *rest, stores=(*stores, to_data))
            case ("if" | "unless") as sense, *test:
                count, rest = self._test(context, test)
                holds = bool(count) == (sense == "if")
                # Only a condition that ends the command has a result to store.
                if not rest:
                    for store in stores:
                        store(int(count or 1) if holds else None)
                elif holds:
                    go_on(context, rest)
            case _:
                raise NotImplementedError(words)

    def _test(self, context, words):
        match words:
            case "score", holder, objective, "matches", span, *rest:
                score = self._score(holder, objective, context)
                return score is not None and is_within(score, span), rest
            case "score", holder, objective, ("=" | "<=") as sign, other, its_objective, *rest:
                pair = (
                    self._score(holder, objective, context),
                    self._score(other, its_objective, context),
                )
                return None not in pair and (operator.eq if sign == "=" else operator.le)(
                    *pair
                ), rest
            case "entity", selector, *rest:
                return len(self._select(selector, context)), rest
            case "block", x, y, z, wanted, *rest:
                name, *states = re.split(r"[\[,\]]", self.blocks.get(cell_at(context, x, y, z), ""))
                wanted_name, *wanted_states = re.split(r"[\[,\]]", wanted)
                return name == wanted_name and set(wanted_states) <= set(states), rest
            case "loaded", x, y, z, *rest:
                return self.is_loaded(cell_at(context, x, y, z)), rest
            case "predicate", name, *rest:
                flags = self.resource("predicate", name)["predicate"]["flags"]
                return all(getattr(context.me, key) == each for key, each in flags.items()), rest
            case "data", kind, target, path, *rest:
                return value_at(self._root(kind, target, context), path) is not None, rest
            case "items", "entity", "@s", "contents", wanted, *rest:
                return len(items_matching(context.me, wanted)), rest
        raise NotImplementedError(words)

    def _do_return(self, context, *words):
        if words != ("0",):
            assert words[0] == "run"
            self._try(words[1:], context)
        raise ReturnedError

    def _do_function(self, context, name, *words):
        arguments = None
        if words:
            _, kind, target, path = words
            arguments = dict(value_at(self._root(kind, target, context), path))
        self.call(name, context, arguments)
