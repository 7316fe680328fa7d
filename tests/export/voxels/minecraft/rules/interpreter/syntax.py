"""The parts of a command: its words, ranges of numbers, and paths into NBT."""

import functools
import re


@functools.cache
def words_of(command, separator=" "):
    """Split at each separator that is in no string and no brackets."""
    words, depth = [""], 0
    for piece in re.findall(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|.""", command):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == separator and not depth:
            words.append("")
        else:
            words[-1] += piece
    assert not depth, command
    return tuple(words)


def is_within(number, span):
    least, dots, most = span.partition("..")
    most = most if dots else least
    return float(least or "-inf") <= number <= float(most or "inf")


def value_at(root, path):
    for key in re.findall(r"\w+", path):
        root = root[int(key)] if key.isdigit() else root.get(key)
    return root


def set_value(root, path, value):
    *parents, last = path.split(".")
    functools.reduce(lambda at, key: at.setdefault(key, {}), parents, root)[last] = value
