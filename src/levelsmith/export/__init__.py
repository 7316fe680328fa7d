"""Saving levels: one table of formats, and one writer a file.

A writer is a module, imported only when it is used. Its `write(levels, file)` or
`write(region, file, options)` fills an open binary file. A voxel writer may also have
`check(preview, options)`, which refuses what it could not write before the region is made. A puzzle
writer's `check_ahead(count, boards)` does the same before the levels are.
"""

import functools
import importlib
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from levelsmith.core.collector import collector_paused
from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, check_writable, safe_writes

Subject = Literal["puzzles", "voxels"]


class Format(NamedTuple):
    subject: Subject
    name: str
    extension: str
    writer: str
    """A module of this folder, or the full name of one that lives beside what it bundles."""
    options: tuple[str, ...] = ()
    """The `VoxelOptions` that it heeds, beside `desert`."""
    whole_chunks: bool = False
    """Whether it holds a world out to the borders of its chunks."""


Output = tuple[Format, PathLike]
# Takes a world or a region, and raises an error if it cannot be played.
Proof = Callable[[Any], None]

# Where formats share an extension, the first is the one that the extension picks.
FORMATS = (
    Format("puzzles", "json", ".json", "puzzles.json"),
    Format("puzzles", "jsonl", ".jsonl", "puzzles.jsonl"),
    Format("puzzles", "code", ".codes", "puzzles.codes"),
    Format("puzzles", "unity", ".txt", "puzzles.unity"),
    Format("puzzles", "png", ".png", "puzzles.pictures.png"),
    Format("puzzles", "svg", ".svg", "puzzles.pictures.svg"),
    Format("puzzles", "pdf", ".pdf", "puzzles.pictures.pdf"),
    Format("puzzles", "game", ".zip", "levelsmith.studio.puzzles.game_zip"),
    Format("voxels", "npz", ".npz", "voxels.npz"),
    Format("voxels", "glb", ".glb", "voxels.glb", ("scale", "textures", "baked_light")),
    Format("voxels", "voxpack", ".voxpack", "voxels.voxpack", whole_chunks=True),
    Format("voxels", "schem", ".schem", "voxels.blocks.schem", ("block_map",)),
    Format("voxels", "mts", ".mts", "voxels.blocks.mts", ("block_map",)),
    Format("voxels", "vox", ".vox", "voxels.vox"),
    Format("voxels", "png", ".png", "voxels.sheet"),
)


def choose_format(subject: Subject, path: PathLike, name: str | None = None) -> Format:
    """The format that `name`, or else the extension, asks for. Refuses an unwritable path."""
    formats = [each for each in FORMATS if each.subject == subject]
    if name is None:
        chosen = [each for each in formats if each.extension == Path(path).suffix.lower()]
        endings = ", ".join(dict.fromkeys(each.extension for each in formats))
        problem = f"cannot tell a format from the name {path}; end it in one of {endings}"
    else:
        chosen = [each for each in formats if each.name == name.lower()]
        names = ", ".join(each.name for each in formats)
        problem = f"there is no format {quoted(name)}; choose from {names}"
    if not chosen:
        raise InputError(problem)
    check_writable(path)
    return chosen[0]


def save(thing: Any, path: PathLike, format: str | None = None, **options: Any) -> None:
    """Write a puzzle level, a sequence of them, a world or a region. The extension picks how.

    Voxels take the options `desert`, `scale`, `textures`, `baked_light` and `block_map`.
    """
    if hasattr(thing, "palette"):
        save_voxels(thing, [(choose_format("voxels", path, format), path)], options)
    elif options:
        raise InputError(f"puzzles take no option such as {next(iter(options))}")
    else:
        levels = thing if isinstance(thing, Iterable) and not isinstance(thing, str) else [thing]
        for each in levels if isinstance(levels, list | tuple) else ():
            if not hasattr(each, "pieces"):
                raise InputError(f"{quoted(each)} is no puzzle level, world or region")
        save_all(levels, [(choose_format("puzzles", path, format), path)])


@collector_paused()
def save_voxels(
    source: Any, outputs: Sequence[Output], choices: Mapping[str, Any], prove: Proof | None = None
) -> None:
    """Write a region, or the whole of a world, to every output, unless `prove` refuses it."""
    region_for, options = _prepared(source, [chosen for chosen, _ in outputs], choices, prove)
    _write_all(region_for, outputs, options)


@collector_paused()
def write_voxels(
    source: Any,
    chosen: Format,
    file: BinaryIO,
    choices: Mapping[str, Any],
    prove: Proof | None = None,
) -> None:
    """`save_voxels` into an open file."""
    region_for, options = _prepared(source, [chosen], choices, prove)
    _writer(chosen).write(region_for(chosen), file, options)


def _prepared(
    source: Any, formats: Sequence[Format], choices: Mapping[str, Any], prove: Proof | None
) -> tuple[Callable[[Format], Any], Any]:
    """What gives each format its region, and the options, once no format has refused them."""
    from levelsmith.export.voxels.options import Preview, VoxelOptions, without_desert
    from levelsmith.voxel.world import checked_box

    options = VoxelOptions.parse(choices)
    heeded = {"desert", *(name for chosen in formats for name in chosen.options)}
    for name in options.model_dump(exclude_defaults=True).keys() - heeded:
        endings = " and ".join(each.extension for each in FORMATS if name in each.options)
        raise InputError(f"the option {name} is for {endings}, and no output is such a file")
    is_world = hasattr(source, "whole")

    def box_for(chosen: Format) -> Any:
        if not is_world:
            return source.box
        box = source.whole_box
        return checked_box(*(box.in_whole_chunks() if chosen.whole_chunks else box))

    @functools.lru_cache(maxsize=1)
    def region_of(box: Any) -> Any:
        if is_world:
            region = source.region(*box)
        else:
            region = source if box == source.box else source.part(box)
        region.validate()
        return region if options.desert else without_desert(region)

    for chosen in formats:
        preview = Preview(box_for(chosen), source.palette, region_of)
        if check := getattr(_writer(chosen), "check", None):
            check(preview, options)
    # The proof comes after the formats' refusals, which are quicker.
    if prove is not None:
        prove(source)
    return lambda chosen: region_of(box_for(chosen)), options


def choose_outputs(
    subject: Subject, paths: Sequence[PathLike], first_format: str | None = None
) -> list[Output]:
    """Each path with its format. `first_format` overrides the first path's extension."""
    return [
        (choose_format(subject, path, None if index else first_format), path)
        for index, path in enumerate(paths)
    ]


def check_ahead(count: int, boards: Sequence[Any], outputs: Sequence[Output]) -> None:
    """Refuse a pack that is yet to be made. `boards` has a level without pieces for each board."""
    for chosen, _ in outputs:
        if check := getattr(_writer(chosen), "check_ahead", None):
            check(count, boards)


def save_all(levels: Any, outputs: Sequence[Output]) -> None:
    """Write puzzle levels to every output."""
    _write_all(lambda chosen: levels, outputs)


def _write_all(
    thing_for: Callable[[Format], Any], outputs: Sequence[Output], *options: Any
) -> None:
    """All of the files appear, or none."""
    # The formats with limits come last in the table, and a refusal should come before long work.
    ordered = sorted(outputs, key=lambda output: FORMATS.index(output[0]), reverse=True)
    with safe_writes() as draft_for:
        for chosen, path in ordered:
            with draft_for(path) as file:
                _writer(chosen).write(thing_for(chosen), file, *options)


def to_bytes(levels: Any, chosen: Format) -> bytes:
    """What `save_all` would put in a file of that format."""
    file = io.BytesIO()
    _writer(chosen).write(levels, file)
    return file.getvalue()


def _writer(chosen: Format) -> Any:
    name = chosen.writer
    return importlib.import_module(
        name if name.startswith("levelsmith.") else f"levelsmith.export.{name}"
    )
