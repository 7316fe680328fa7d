"""Saving several levels in one file, such as a pack that places them as a map is generated."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, BinaryIO

from levelsmith.core.errors import InputError, quoted
from levelsmith.export.formats import FORMATS, Format, writer_of

if TYPE_CHECKING:
    from levelsmith.quest import Survey

MOST_LEVELS = 256
_VOXELS_BETWEEN_COLLECTIONS = 10_000_000


def check_several(chosen: Format, count: int) -> None:
    """Refuse a format that cannot hold this many levels."""
    if not chosen.holds_several:
        names = " or ".join(each.name for each in FORMATS if each.holds_several)
        raise InputError(f"the format {chosen.name} holds one level; for several, choose {names}")
    if count > MOST_LEVELS:
        raise InputError(f"one file holds up to {MOST_LEVELS} levels, and there are {count:,}")


def write_several(
    sources: Iterable[Any],
    chosen: Format,
    file: BinaryIO,
    choices: Mapping[str, Any],
    proved: bool = True,
    progress: Callable[[int], None] = lambda done: None,
) -> str | None:
    """Paint, prove and write each world or region in turn. Returns the writer's advice."""
    from levelsmith.export.voxels.preparing import PreparedVoxels, options_for
    from levelsmith.voxel.region import Region

    options = options_for([chosen], choices)
    number = 0

    def region_of(source: Any) -> Region:
        prepared = PreparedVoxels(source, [chosen], choices)
        prepared.walk(_proof_of(source) if proved else None)
        return prepared.region_for(chosen)

    def regions() -> Iterator[Region]:
        nonlocal number
        lingering = 0
        for number, source in enumerate(sources, 1):
            check_several(chosen, number)
            if not hasattr(source, "palette"):
                raise InputError(f"{quoted(source)} is no world or region")
            yield region_of(source)
            # A region and what was worked out from it refer to each other, so they linger. A
            # search for them takes longer than a small level does.
            lingering += (source.box if isinstance(source, Region) else source.whole_box).volume
            if lingering > _VOXELS_BETWEEN_COLLECTIONS:
                gc.collect()
                lingering = 0
            progress(number)
        if number == 0:
            raise InputError("there are no levels to write")
        number = 0

    try:
        advice: str | None = writer_of(chosen).write(regions(), file, options)
    except InputError as error:
        if number == 0:
            raise
        raise type(error)(f"level {number} cannot be written, so none was: {error}") from None
    return advice


def _proof_of(source: Any) -> Callable[["Survey"], None]:
    """A world knows its generator's own rules. A region has those of every quest."""
    from levelsmith.quest.proof import verdict_on

    judge = getattr(source, "verdict_on", verdict_on)
    return lambda survey: judge(survey).require()
