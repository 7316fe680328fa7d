"""Hand-made rooms that cannot be read or walked."""

from collections.abc import Iterator

from levelsmith.core.errors import InputError
from levelsmith.themes.definition import Definition
from levelsmith.themes.tables import MistakeError

# Walking so many takes some seconds, at every load of the theme.
_MOST_CELLS = 4_000_000


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    cells = 0
    for name, kind in definition.kinds.items():
        for file in kind.file:
            try:
                cells += kind.build_of(file).region.box.volume
            except InputError as error:
                yield MistakeError(f"{file.name}: {error}", "kinds", name, "file")
            if cells > _MOST_CELLS:
                cause = f"a theme's hand-made rooms may have {_MOST_CELLS:,} cells in all"
                yield MistakeError(cause, "kinds", name, "file")
                return
