"""Handing puzzles or voxels to the writers of the chosen formats."""

import contextlib
import io
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from levelsmith.core.collector import collector_paused
from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, safe_write, safe_writes
from levelsmith.core.jobs import available_workers
from levelsmith.core.progress import stage
from levelsmith.core.threads import side_by_side
from levelsmith.export.choosing import Output, choose_format
from levelsmith.export.formats import FORMATS, Format, writer_of
from levelsmith.export.several import check_several, write_several

if TYPE_CHECKING:
    from levelsmith.export.voxels.preparing import PreparedVoxels

# Takes the `Survey` of a level, and raises an error if the level cannot be played.
Proof = Callable[[Any], None]
# Fills the file that is to have a path, and returns any that must lie beside it.
_Writing = Callable[[Format, BinaryIO, PathLike], Mapping[Path, bytes] | None]


def save(thing: Any, path: PathLike, format: str | None = None, **options: Any) -> None:
    """Write a puzzle level, a sequence of them, a world or a region. The extension picks how.

    Voxels take the options `terrain`, `scale`, `textures`, `baked_light`, `block_map` and
    `spacing`. Several worlds go into one file of a format that holds several, and each is proved.
    Puzzles take `game` for a .zip and `book` for a .pdf, each the path of a TOML file.
    """
    # Asking for the type would import the voxel engine, which puzzles need not wait for.
    if hasattr(thing, "palette"):
        save_voxels(thing, [(choose_format("voxels", path, format), path)], options)
        return
    if _are_voxels(thing, format):
        chosen = choose_format("voxels", path, format)
        check_several(chosen, len(thing) if isinstance(thing, Sized) else 1)
        with safe_write(path) as file:
            write_several(thing, chosen, file, options)
        return
    is_many = isinstance(thing, Iterable) and not isinstance(thing, str)
    levels = thing if is_many else [thing]
    # Any other iterable may be a stream, which can be read only once.
    if isinstance(levels, list | tuple):
        for each in levels:
            if not hasattr(each, "pieces"):
                raise InputError(f"{quoted(each)} is no puzzle level, world or region")
    save_all(levels, [(choose_format("puzzles", path, format), path)], **options)


def _are_voxels(things: Any, format: str | None) -> bool:
    """A stream can be read only once, so there the format has to tell."""
    if isinstance(things, list | tuple) and things and hasattr(things[0], "palette"):
        return True
    names = {each.name for each in FORMATS if each.holds_several}
    return isinstance(things, Iterable) and str(format).lower() in names


def check_ahead(
    count: int, boards: Sequence[Any], outputs: Sequence[Output], /, **options: Any
) -> None:
    """Refuse a pack that is yet to be made. `boards` has a level without pieces for each board."""
    _check_heeded(options, outputs)
    for chosen, _ in outputs:
        if check := getattr(writer_of(chosen), "check_ahead", None):
            check(count, boards, **_heeded(options, chosen))


def save_all(levels: Any, outputs: Sequence[Output], /, **options: Any) -> None:
    """Write puzzle levels to every output."""
    _check_heeded(options, outputs)
    _write_all(
        outputs,
        lambda chosen, file, _: writer_of(chosen).write(levels, file, **_heeded(options, chosen)),
    )


def _heeded(options: Mapping[str, Any], chosen: Format) -> dict[str, Any]:
    return {name: options[name] for name in chosen.options if options.get(name) is not None}


def _check_heeded(options: Mapping[str, Any], outputs: Sequence[Output]) -> None:
    """Refuse an option of puzzles that would change none of the outputs."""
    for name, value in options.items():
        heeding = [each for each in FORMATS if each.subject == "puzzles" and name in each.options]
        if not heeding:
            raise InputError(f"puzzles take no option such as {name}")
        if value is not None and not any(chosen in heeding for chosen, _ in outputs):
            raise InputError(
                f"the option {name} is for a {heeding[0].extension}, and no output is one"
            )


def to_bytes(levels: Any, chosen: Format) -> bytes:
    """What `save_all` would put in a file of that format."""
    file = io.BytesIO()
    writer_of(chosen).write(levels, file)
    return file.getvalue()


@collector_paused()
def save_voxels(
    source: Any, outputs: Sequence[Output], choices: Mapping[str, Any], prove: Proof | None = None
) -> list[str]:
    """Write a region, or the whole of a world, to every output, unless `prove` refuses it.

    Returns what the writers have to tell the user.
    """
    prepared = _prepared(source, [chosen for chosen, _ in outputs], choices)
    with _sheet_begun(prepared, outputs) as write:
        _write_all(outputs, write, lambda: prepared.walk(prove))
    return prepared.advice


@collector_paused()
def write_voxels(
    source: Any,
    chosen: Format,
    file: BinaryIO,
    choices: Mapping[str, Any],
    prove: Proof | None = None,
) -> None:
    """`save_voxels` into an open file."""
    prepared = _prepared(source, [chosen], choices)
    prepared.walk(prove)
    prepared.write(chosen, file)


def _prepared(
    source: Any, formats: Sequence[Format], choices: Mapping[str, Any]
) -> "PreparedVoxels":
    from levelsmith.export.voxels.preparing import PreparedVoxels

    return PreparedVoxels(source, formats, choices)


@contextlib.contextmanager
def _sheet_begun(prepared: "PreparedVoxels", outputs: Sequence[Output]) -> Iterator[_Writing]:
    """Gives `prepared.write`. A sheet beside other outputs is drawn ahead, in another process.

    As threads, the two would spend much of their time waiting for each other's Python.
    """
    sheet = next((chosen for chosen, _ in outputs if _is_sheet(chosen)), None)
    if sheet is None or len(outputs) == 1 or available_workers() == 1:
        yield prepared.write
        return
    from levelsmith.core.jobs.pools import forked

    def draw() -> bytes:
        prepared.write(sheet, file := io.BytesIO())
        return file.getvalue()

    def write(chosen: Format, file: BinaryIO, path: PathLike) -> Mapping[Path, bytes] | None:
        if chosen != sheet or drawn is None:
            return prepared.write(chosen, file, path)
        file.write(drawn())
        return None

    with forked(draw) as drawn:
        yield write


def _is_sheet(chosen: Format) -> bool:
    return (chosen.subject, chosen.name) == ("voxels", "png")


def _write_all(
    outputs: Sequence[Output], write: _Writing, prove: Callable[[], None] = lambda: None
) -> None:
    """All of the files appear, or none, as when `prove` raises an error."""
    # The formats with limits come last in the table, and a refusal should come before long work.
    ordered = sorted(outputs, key=lambda output: FORMATS.index(output[0]), reverse=True)
    # A sheet only reads the region, so it is drawn beside all else. The other writers share the
    # proof's survey, and each may need much memory, so they take turns.
    sheets = [each for each in ordered if _is_sheet(each[0])]
    with safe_writes() as draft_for:

        def write_in_turn(lane: Sequence[Output]) -> None:
            for chosen, path in lane:
                with draft_for(path) as file, stage(f"Writing {Path(path).name}"):
                    companions = write(chosen, file, path)
                for companion, content in (companions or {}).items():
                    with draft_for(companion) as file:
                        file.write(content)

        def write_the_rest() -> None:
            prove()
            write_in_turn([each for each in ordered if each not in sheets])

        if sheets:
            side_by_side(operator.call, [write_the_rest, lambda: write_in_turn(sheets)])
        else:
            write_the_rest()
