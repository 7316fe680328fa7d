"""The errors for input that Levelsmith refuses, and help in wording them."""

import difflib
from collections.abc import Iterable

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """A bad or impossible setting, file or path. The message names the cause."""


class UnplayableError(InputError):
    """A level that was to be written fails its proof. The message lists the failures."""


def quoted(value: object) -> str:
    """A user's value as it appears in a message: escaped, and cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def suggestion(word: str, known: Iterable[str]) -> str:
    """Advice on an unknown name: the nearest known one, or else all of them."""
    names = list(known)
    nearest = difflib.get_close_matches(word.lower(), names, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(names)}"
