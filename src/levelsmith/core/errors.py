"""The errors for input that Levelsmith refuses, and help in wording them."""

import difflib
from collections.abc import Iterable

_LONGEST_QUOTE = 60
_LONGEST_LIST = 24
_CLOSEST_SHOWN = 3


class InputError(ValueError):
    """A bad or impossible setting, file or path. The message names the cause."""


class UnplayableError(InputError):
    """A level that was to be written fails its proof. The message lists the failures."""


def quoted(value: object) -> str:
    """A user's value as it appears in a message: escaped, and cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def suggestion(word: str, known: Iterable[str]) -> str:
    """Advice on an unknown name: the nearest known one, or else a short list to choose from."""
    names = list(known)
    if nearest := difflib.get_close_matches(word.lower(), names, n=1):
        return f"did you mean {nearest[0]}?"
    if len(names) <= _LONGEST_LIST:
        return f"choose from {', '.join(names)}"
    closest = difflib.get_close_matches(word.lower(), names, n=_CLOSEST_SHOWN, cutoff=0)
    return f"of the {len(names):,} that there are, the closest are {', '.join(closest)}"
