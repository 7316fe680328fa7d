"""Making a world or a region ready for its writers. It is painted once and walked at most once."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike
from levelsmith.core.progress import stage
from levelsmith.export.choosing import companion_of
from levelsmith.export.formats import FORMATS, Format, writer_of
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.export.voxels.terrain import is_buried, without_terrain
from levelsmith.quest import Survey, quest_of
from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region
from levelsmith.voxel.world import World, checked_box


class PreparedVoxels:
    """Voxels that every format has accepted. Only a sheet may be begun before `walk` is done."""

    def __init__(
        self, source: World | Region, formats: Sequence[Format], choices: Mapping[str, Any]
    ) -> None:
        self._source, self._options = source, options_for(formats, choices)
        self.advice: list[str] = []
        """What the writers have to tell the user."""
        # The formats refuse more quickly than the proof, so they are asked first.
        for chosen in formats:
            if check := getattr(writer_of(chosen), "check", None):
                box = self._box(chosen.whole_chunks)
                part = functools.partial(self._preview_of, chosen)
                check(Preview(box, source.palette, part), self._options)

        self._region = self._region_of(self._box(any(chosen.whole_chunks for chosen in formats)))
        self._is_surveyed = any(chosen.surveyed for chosen in formats)
        self._survey: Survey | None = None

    def walk(self, prove: Callable[[Survey], None] | None) -> None:
        """Survey the level, if the proof or a writer needs that."""
        # The walker needs the terrain to stand on, whether or not the files keep it.
        level = _within(self._region, self._box(whole_chunks=False))
        if prove is not None:
            with stage("Proving the level"):
                self._survey = Survey(level)
                prove(self._survey)
        elif self._is_surveyed and holds_its_quest(level):
            self._survey = Survey(level)

    def write(self, chosen: Format, file: BinaryIO, path: PathLike = "level") -> dict[Path, bytes]:
        """Fill the file that is to be `path`. Returns any file that must lie beside it."""
        region = self.region_for(chosen)
        if chosen.holds_several:
            if advice := writer_of(chosen).write(iter([region]), file, self._options):
                self.advice.append(advice)
            return {}
        extras: dict[str, Any] = {}
        if chosen.marks_roofs and is_buried(region) and not self._keeps_terrain(chosen):
            extras["in_the_ground"] = self._region
        survey = [self._survey] if chosen.surveyed else []
        if companion := companion_of(chosen, path):
            extras["companion"] = companion.name
        content = writer_of(chosen).write(region, file, self._options, *survey, **extras)
        return {companion: content} if companion else {}

    def region_for(self, chosen: Format) -> Region:
        whole = self._region if self._keeps_terrain(chosen) else self._bare_region
        return _within(whole, self._box(chosen.whole_chunks))

    @functools.cached_property
    def _bare_region(self) -> Region:
        return without_terrain(self._region)

    def _keeps_terrain(self, chosen: Format) -> bool:
        """A model of a buried level would be a closed block of rock, so by default it has none."""
        if self._options.terrain is None:
            return not (chosen.is_model and is_buried(self._source))
        return self._options.terrain

    def _box(self, whole_chunks: bool) -> Box:
        if isinstance(self._source, Region):
            return self._source.box
        box = self._source.whole_box
        return checked_box(*(box.in_whole_chunks() if whole_chunks else box))

    @stage("Making the level")
    def _region_of(self, box: Box) -> Region:
        source = self._source
        region = _within(source, box) if isinstance(source, Region) else source.region(*box)
        region.validate()
        return region

    def _preview_of(self, chosen: Format, box: Box) -> Region:
        region = self._region_of(box)
        return region if self._keeps_terrain(chosen) else without_terrain(region)


def options_for(formats: Sequence[Format], choices: Mapping[str, Any]) -> VoxelOptions:
    """Refuses an option that none of the formats would heed."""
    options = VoxelOptions.parse(choices)
    heeded = {"terrain", *(name for chosen in formats for name in chosen.options)}
    for name in options.model_dump(exclude_defaults=True):
        if name not in heeded:
            takers = [each for each in FORMATS if name in each.options]
            endings = " and ".join(
                each.name if each.extension == ".zip" else each.extension for each in takers
            )
            raise InputError(f"the option {name} is for {endings}, and no output is such a file")
    return options


def _within(region: Region, box: Box) -> Region:
    """For its own box it is the region itself, which keeps the markers that it has found."""
    return region if box == region.box else region.part(box)


def holds_its_quest(region: Region) -> bool:
    """A part that was cut from a level inherits the quest, though it may hold little of it."""
    if (quest := quest_of(region)) is None:
        return False
    cells = [quest.start, quest.goal, *(pickup.position for pickup in quest.pickups)]
    holds_gates = all(region.box.contains(gate.box) for gate in quest.gates)
    return holds_gates and all(region.box.holds(cell) for cell in cells)
