"""Who runs a command and where, and the places that its coordinates then name."""

import math
import operator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Context:
    me: object = None
    position: tuple = (0, 0, 0)
    yaw: float = 0


def context_at(context, entity):
    yaw = entity.nbt.get("Rotation", [0])[0]
    return replace(context, position=tuple(entity.nbt["Pos"]), yaw=yaw)


def point_at(context, *words):
    if all(word.startswith("^") for word in words):
        left, up, ahead = (float(word[1:] or 0) for word in words)
        sine, cosine = math.sin(math.radians(context.yaw)), math.cos(math.radians(context.yaw))
        moved = left * cosine - ahead * sine, up, left * sine + ahead * cosine
        return tuple(map(operator.add, context.position, moved))
    # A whole x or z means the middle of its block.
    return tuple(
        now + float(word[1:] or 0) if word.startswith("~") else int(word) + middle
        for word, now, middle in zip(words, context.position, (0.5, 0, 0.5), strict=True)
    )


def cell_at(context, *words):
    return tuple(map(math.floor, point_at(context, *words)))
