"""The tables of a typed flow, whose every mistake is named with the room or link that has it."""

import numbers
import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from levelsmith.core.errors import InputError, quoted, suggestion

_LONGEST_NAME = 64
# Control characters and line breaks, and what no XML file may hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_ENDS = ("start", "goal")


class Table:
    def __init__(self, subject: str, values: object, keys: Sequence[str]) -> None:
        """`subject` names it in messages. A key whose value is null counts as left out."""
        self.subject = subject
        if not isinstance(values, Mapping):
            raise InputError(
                f"{subject} is {quoted(values)}; it must be a table of keys and values"
            )
        self.values = {key: value for key, value in values.items() if value is not None}
        for key in values:
            if key not in keys:
                advice = _at_the_top(key) if key in _ENDS else suggestion(str(key), keys)
                self.refuse(f"there is no key {quoted(key)}; {advice}")

    def refuse(self, problem: str) -> NoReturn:
        raise InputError(f"{self.subject}: {problem}")

    def name(self, key: str, is_optional: bool = False) -> str:
        """Text without the spaces around it. An optional name that is left out is empty."""
        if key not in self.values and not is_optional:
            self.refuse(f"{key} is missing" + (f"; {_at_the_top(key)}" if key in _ENDS else ""))
        value = self.values.get(key, "")
        if not isinstance(value, str):
            self.refuse(f"{key} is {quoted(value)}; it must be one name, in quotes")
        name = value.strip()
        if not (name or is_optional) or len(name) > _LONGEST_NAME or _UNPRINTABLE.search(name):
            self.refuse(
                f"{key} is {quoted(value)}; it must have 1 to {_LONGEST_NAME} printable characters"
            )
        return name

    def word(self, key: str, known: Sequence[str]) -> Any:
        """One of the known words, in any case, or else empty."""
        word = self.name(key, is_optional=True).lower()
        if word and word not in known:
            self.refuse(f"{key} is {quoted(self.values[key])}; {suggestion(word, known)}")
        return word

    def number(self, key: str, least: int, most: int) -> int | None:
        value = self.values.get(key)
        if value is not None and not is_whole(value, least, most):
            self.refuse(
                f"{key} is {quoted(value)}; it must be a whole number from {least} to {most:,}"
            )
        return None if value is None else int(value)

    def switch(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            self.refuse(f"{key} is {quoted(value)}; it must be true or false, without quotes")
        return value

    def tables(self, key: str) -> Sequence[object]:
        value = self.values.get(key)
        if not value or not isinstance(value, list | tuple):
            problem = f"{key} must be a list" if value else f"it has no {key}"
            self.refuse(f"{problem}; in TOML, begin each with [[{key}]]")
        return value


def is_whole(value: Any, least: int, most: int) -> bool:
    """Some tools write every number of a JSON file with a point, so 2.0 is whole."""
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return is_number and least <= value <= most and value == int(value)


def _at_the_top(key: str) -> str:
    """In TOML, a key that is written after a room or a link belongs to that."""
    return f'write {key} = "a room\'s name" at the top of the file, before the first room'
