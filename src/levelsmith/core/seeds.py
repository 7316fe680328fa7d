"""Seeds as users give them: any integer or word."""

import operator
import re
import secrets
import unicodedata
from collections.abc import Iterable

from levelsmith.core.errors import InputError, quoted

Seed = int | str

LONGEST_SEED = 256
MOST_SEEDS = 10**9
_INTEGER = re.compile(r"[+-]?[0-9]+")
_RANGE = re.compile(r"\s*([+-]?[0-9]{1,18})\s*\.\.\s*([+-]?[0-9]{1,18})\s*")


def seed_text(seed: Seed) -> str:
    """The one spelling of a seed, as files store it: 7, "7" and " 007" all give "7"."""
    if isinstance(seed, str):
        text = unicodedata.normalize("NFC", seed.strip())
    elif hasattr(seed, "__index__") and not isinstance(seed, bool):
        if abs(operator.index(seed)) >= 10**LONGEST_SEED:
            raise InputError(f"the seed is too long; it may have up to {LONGEST_SEED} digits")
        text = str(operator.index(seed))
    else:
        raise InputError(f"seed {quoted(seed)} is neither an integer nor a word")
    if not 1 <= len(text) <= LONGEST_SEED or not text.isprintable():
        raise InputError(f"seed {quoted(seed)} must be 1 to {LONGEST_SEED} printable characters")
    return str(int(text)) if _INTEGER.fullmatch(text) else text


def fresh_seed() -> str:
    """A seed nobody chose, short enough to write down."""
    return str(secrets.randbelow(10**9))


def is_seed_range(text: str) -> bool:
    """Whether a text has the form `FIRST..LAST`."""
    return bool(_RANGE.fullmatch(text))


def seed_range(text: str) -> range:
    """The seeds that `FIRST..LAST` names, both ends included."""
    match = _RANGE.fullmatch(text)
    if not match or int(match[1]) > int(match[2]):
        raise InputError(f"seeds {quoted(text)} must be FIRST..LAST, lowest first, as in 0..999")
    first, last = int(match[1]), int(match[2])
    if last - first >= MOST_SEEDS:
        raise InputError(f"seeds {quoted(text)} are too many; a range holds up to {MOST_SEEDS:,}")
    return range(first, last + 1)


def many_seeds(seeds: Seed | Iterable[Seed]) -> Iterable[Seed]:
    """The seeds of a batch, which may be given as one seed or as `FIRST..LAST`."""
    if isinstance(seeds, str) and is_seed_range(seeds):
        return seed_range(seeds)
    return seeds if isinstance(seeds, Iterable) and not isinstance(seeds, str) else [seeds]
