"""The line on which each key of a TOML file stands. `tomllib` reads the values, and keeps none."""

import collections
import functools
import tomllib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

# Only a theme that has a mistake needs the parser.
if TYPE_CHECKING:
    from tree_sitter import Node

Keys = tuple[str | int, ...]


def line_of(text: str, keys: Sequence[str | int]) -> int:
    """The line of a key or a list's item. For one that is not there, that of what would hold it."""
    lines = _lines(text)
    ways = (tuple(keys[:length]) for length in range(len(keys), 0, -1))
    return next((lines[way] for way in ways if way in lines), 1)


@functools.lru_cache(16)
def _lines(text: str) -> dict[Keys, int]:
    import tree_sitter_toml
    from tree_sitter import Language, Parser

    document = Parser(Language(tree_sitter_toml.language())).parse(text.encode()).root_node
    lines: dict[Keys, int] = {}
    for keys, node in _entries_of_document(document):
        row, _ = node.start_point
        lines[keys] = row + 1
        for length in range(1, len(keys)):
            lines.setdefault(keys[:length], row + 1)
    return lines


def _entries_of_document(document: "Node") -> Iterator[tuple[Keys, "Node"]]:
    yield from _entries_in(document, ())
    # How many [[headers]] each array of tables has had. A header below one means its last table.
    counts: collections.Counter[Keys] = collections.Counter()
    for table in _children(document):
        if table.type in ("table", "table_array_element"):
            *outer, last = _keys(_children(table)[0])
            keys: Keys = ()
            for key in outer:
                keys = _last_table((*keys, key), counts)
            counts[*keys, last] += table.type == "table_array_element"
            keys = _last_table((*keys, last), counts)
            yield keys, table
            yield from _entries_in(table, keys)


def _last_table(keys: Keys, counts: collections.Counter[Keys]) -> Keys:
    return (*keys, counts[keys] - 1) if counts[keys] else keys


def _entries_in(node: "Node", keys: Keys) -> Iterator[tuple[Keys, "Node"]]:
    for number, child in enumerate(_children(node)):
        if node.type == "array":
            yield (*keys, number), child
            yield from _entries_in(child, (*keys, number))
        elif child.type == "pair":
            key, *_, value = _children(child)
            inner = *keys, *_keys(key)
            yield inner, child
            yield from _entries_in(value, inner)


def _children(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def _keys(key: "Node") -> list[str]:
    """The parts of a key, without their quotes and escapes."""
    table, parts = tomllib.loads(f"{(key.text or b'').decode()} = 0"), []
    while table:
        ((part, table),) = table.items()
        parts.append(part)
    return parts
