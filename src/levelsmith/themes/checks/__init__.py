"""The mistakes that show only across tables, or in a finished sculpture.

Each check takes a definition that may lack the tables which have mistakes of their own.
"""

from collections.abc import Iterator

from levelsmith.themes.checks import blocks, hand_made, passages, placing, rules, sculptures
from levelsmith.themes.definition import Definition
from levelsmith.themes.tables import MistakeError


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    for check in (blocks, rules, placing, passages, sculptures, hand_made):
        yield from check.mistakes_in(definition)
