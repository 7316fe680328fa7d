"""Telling what validation found: in which file and line, and in the words of a theme's author."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from levelsmith.core.errors import quoted, suggestion
from levelsmith.themes.lines import Keys
from levelsmith.themes.mistakes import MOST_TOLD, Mistake, Unread
from levelsmith.themes.sources import Source
from levelsmith.themes.tables import MistakeError, MistakesError, UnknownKey

# Pydantic speaks of Python's types, and a theme's author knows TOML's.
_WANTED = {
    "tuple_type": "a list, in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
    "string_type": "text, in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
}
# So many keys name one thing, as `props.urn` does.
_KEYS_OF_A_THING = 2


def located(found: Iterable[MistakeError], sources: Sequence[Source]) -> list[Mistake]:
    """Each mistake in the file that is to blame for it."""
    mistakes = []
    for each in itertools.islice(found, MOST_TOLD + 1):
        source = _source_of(sources, each.where)
        mistake = source.mistake(each.where, each.cause)
        mistakes.append(_at_the_change(mistake, sources) if source.is_built_in else mistake)
    return mistakes


def _at_the_change(mistake: Mistake, sources: Sequence[Source]) -> Mistake:
    """A built-in line goes wrong only when an heir changes the material or prop that it names."""
    for source in (each for each in sources[::-1] if not each.is_built_in):
        for keys in itertools.product(("materials", "props"), re.findall(r"\w+", mistake.cause)):
            if isinstance(things := source.values.get(keys[0]), dict) and keys[1] in things:
                return source.mistake(keys, f"the inherited {mistake.key} uses it: {mistake.cause}")
    return mistake


def explained(error: ValidationError, values: dict[str, Any]) -> Iterator[MistakeError]:
    """The mistakes in the values, without those that only follow from another."""
    problems = error.errors(include_url=False)
    misspelt = {
        (*problem["loc"][:-1], problem["input"].meant)
        for problem in problems
        if isinstance(problem["input"], UnknownKey)
    }
    spoiled = {problem["loc"][:end] for problem in problems for end in range(len(problem["loc"]))}
    # Without a parent, every name that was to be inherited is unknown.
    lacks_parent = not values.keys() & {"extends", "gates"}
    for problem in problems:
        keys: Keys = tuple(key for key in problem["loc"] if key != "[key]")
        is_told = (
            isinstance(problem["input"], Unread)
            or (lacks_parent and len(keys) > 1)
            or (lacks_parent and ("extends",) in misspelt and problem["type"] == "missing")
            or (problem["type"] == "missing" and keys in misspelt)
            # Pydantic counts a list without its bad items.
            or (problem["type"] == "too_short" and keys in spoiled)
            or _is_inherited_role(keys, values)
        )
        if not is_told:
            yield from _mistakes_of(problem, keys)


def _is_inherited_role(keys: Keys, values: dict[str, Any]) -> bool:
    """Each kind has a copy of the theme's roles, and so of the mistakes in them."""
    is_role = keys[:1] == ("kinds",) and keys[2:3] == ("roles",) and len(keys) > 3
    return is_role and _reach(values, keys) < len(keys)


def _mistakes_of(problem: Any, keys: Keys) -> Iterator[MistakeError]:
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, MistakeError | MistakesError):
        for each in cause.mistakes if isinstance(cause, MistakesError) else [cause]:
            yield MistakeError(each.cause, *keys, *each.where)
    elif problem["type"] == "missing" and isinstance(keys[-1], int):
        yield MistakeError(f"{quoted(problem['input'])} has too few values", *keys[:-1])
    elif problem["type"] == "missing" and len(keys) == 1:
        yield MistakeError('it is missing; write it, or begin with extends = "crypt"', *keys)
    else:
        yield MistakeError(str(cause) if cause else _cause_of(problem), *keys)


def _cause_of(problem: Any) -> str:
    kind, value = problem["type"], problem["input"]
    if isinstance(value, UnknownKey):
        return f"there is no such key; {suggestion(value.key, value.known)}"
    if kind == "missing":
        return "it is missing"
    if kind == "literal_error":
        choices = re.findall("'(.*?)'", problem["ctx"]["expected"])
        return f"it cannot be {quoted(value)}; {suggestion(str(value), choices)}"
    if kind == "too_short" and not value:
        return "it must not be empty"
    if kind == "too_long":
        return f"it has {len(value)} values, and may have {problem['ctx']['max_length']}"
    if kind in _WANTED:
        return f"it is {quoted(value)}; it must be {_WANTED[kind]}"
    return f"it is {quoted(value)}; {re.sub('^(Input|String) should', 'it must', problem['msg'])}"


def _source_of(sources: Sequence[Source], keys: Keys) -> Source:
    """The last file of those that hold the most of the way to a key.

    A built-in theme is sound, so a file that changes one of its things takes the blame for it.
    """

    def blame(source: Source) -> tuple[bool, int]:
        reach = _reach(source.values, keys)
        return not source.is_built_in and reach >= min(len(keys), _KEYS_OF_A_THING), reach

    return max(sources[::-1], key=blame)


def _reach(values: Any, keys: Keys) -> int:
    for depth, key in enumerate(keys):
        if not isinstance(values, dict):
            break
        if key not in values:
            return depth
        values = values[key]
    return len(keys)
