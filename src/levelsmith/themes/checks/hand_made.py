"""Hand-made rooms that cannot be read or walked."""

from collections.abc import Iterator

from levelsmith.core.errors import InputError
from levelsmith.themes.definition import Definition
from levelsmith.themes.tables import MistakeError


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    for name, kind in definition.kinds.items():
        for file in kind.file:
            try:
                kind.build_of(file)
            except InputError as error:
                yield MistakeError(f"{file.name}: {error}", "kinds", name, "file")
