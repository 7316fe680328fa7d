"""The commands that read or change a world. The method `_do_fill` is the command `fill`."""

import collections
import copy
import math
import operator

from nbtlib import parse_nbt

from tests.export.voxels.minecraft.rules.interpreter.contexts import (
    cell_at,
    point_at,
)
from tests.export.voxels.minecraft.rules.interpreter.syntax import (
    set_value,
    value_at,
)
from tests.export.voxels.minecraft.rules.interpreter.world import Entity, World, items_matching

_OPERATORS = {"=": lambda _, b: b, "-=": operator.sub, "*=": operator.mul}
_OPERATORS |= {"/=": operator.floordiv, "%=": operator.mod}
_MOST_CARRIED = 36 * 64


class FailedError(Exception):
    """A command that is well formed has failed, which does not stop its function."""


class Commands(World):
    def _do_scoreboard(self, context, *words):
        if words[:2] == ("objectives", "add"):
            self.scores.setdefault(words[2], {})
            self.criteria[words[2]] = words[3]
            return None
        _, verb, name, objective, *rest = words
        scores, holder = self.scores[objective], self._holder(name, context)
        match verb, rest:
            case "get", []:
                assert holder in scores, words
            case "enable", []:
                self.enabled.add((holder, objective))
                scores.setdefault(holder, 0)
            case "set", [number]:
                scores[holder] = int(number)
            case "add" | "remove", [number] if int(number) >= 0:
                scores[holder] = scores.get(holder, 0) + int(number) * (1 if verb == "add" else -1)
            case "operation", ["><", other, its_objective]:
                others = self.scores[its_objective]
                scores[holder], others[other] = others[other], scores[holder]
            case "operation", [sign, other, its_objective]:
                operand = self.scores[its_objective][self._holder(other, context)]
                scores[holder] = _OPERATORS[sign](scores.get(holder, 0), operand)
            case _:
                raise NotImplementedError(words)
        return scores[holder]

    def _do_data(self, context, verb, kind, target, path, *rest):
        root = self._root(kind, target, context)
        match verb, rest:
            case "get", _:
                return math.floor(value_at(root, path) * int(rest[0] if rest else 1))
            case "remove", []:
                root.pop(path, None)
            case "modify", ["set", "value", value]:
                set_value(root, path, parse_nbt(value).unpack())
            case "modify", ["set", "from", kind, source, its_path]:
                value = value_at(self._root(kind, source, context), its_path)
                set_value(root, path, copy.deepcopy(value))
            case _:
                raise NotImplementedError(verb)
        return None

    def _do_fill(self, context, *words):
        corners = cell_at(context, *words[:3]), cell_at(context, *words[3:6])
        if not all(map(self.is_loaded, corners)):
            raise FailedError
        xs, ys, zs = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        self.blocks |= {(x, y, z): words[6] for x in xs for y in ys for z in zs}

    def _do_tp(self, context, selector, x, y, z, yaw=None, _pitch=None):
        for entity in self._select(selector, context):
            entity.nbt["Pos"] = list(point_at(context, x, y, z))
            if yaw:
                entity.nbt["Rotation"] = [context.yaw + float(yaw.removeprefix("~")), 0]

    def _do_summon(self, context, kind, x, y, z, tags):
        position = list(point_at(context, x, y, z))
        self.entities.append(Entity(kind, parse_nbt(tags).unpack() | {"Pos": position}))

    def _do_kill(self, context, selector):
        for entity in self._select(selector, context):
            self.entities.remove(entity)

    def _do_give(self, context, selector, item, count):
        [player] = self._select(selector, context)
        assert 1 <= int(count) <= 6400
        if player.items.total() < _MOST_CARRIED:
            player.items[item] += int(count)
        else:
            dropped = collections.Counter({item: int(count)})
            self.entities.append(
                Entity("minecraft:item", {"Pos": player.nbt["Pos"]}, items=dropped)
            )

    def _do_clear(self, context, selector, wanted, most=None):
        [player] = self._select(selector, context)
        assert most in (None, "0")
        take = player.items.get if most else player.items.pop
        return sum(map(take, items_matching(player, wanted)))

    def _do_loot(self, context, verb, x, y, z, source, table):
        assert (verb, source) == ("spawn", "loot")
        self.loot.append((cell_at(context, x, y, z), self.resource("loot_table", table)))

    def _do_tag(self, context, selector, verb, tag):
        [entity] = self._select(selector, context)
        entity.nbt["Tags"] = [each for each in entity.tags if each != tag] + [tag] * (verb == "add")

    def _do_gamemode(self, context, mode, selector):
        [player] = self._select(selector, context)
        player.gamemode = mode

    def _do_advancement(self, context, verb, selector, _only, name):
        [player] = self._select(selector, context)
        assert self.resource("advancement", name)
        (player.advancements.add if verb == "grant" else player.advancements.discard)(name)

    def _do_attribute(self, context, selector, attribute, _modifier, verb, name, *_):
        [player] = self._select(selector, context)
        (player.modifiers.add if verb == "add" else player.modifiers.discard)((attribute, name))

    def _do_title(self, context, selector, _where, text):
        self._do_tellraw(context, selector, text)

    def _do_tellraw(self, context, selector, text):
        [player] = self._select(selector, context)
        player.read.append(self._words(text))

    def _do_bossbar(self, context, verb, name, *rest):
        match verb, rest:
            case "add", [title]:
                self.bars.setdefault(name, {"name": self._words(title)})
            case "remove", []:
                del self.bars[name]
            case "set", ["players", selector]:
                self.bars[name]["players"] = self._select(selector, context)
            case "set", [key, value]:
                self.bars[name][key] = self._words(value) if key == "name" else value

    def _do_time(self, _context, *words):
        assert words == ("query", "gametime")
        return self.time

    def _do_difficulty(self, _context):
        return self.difficulty
