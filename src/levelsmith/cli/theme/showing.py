"""`theme show`: it builds a theme's rooms, and hands them to the sheet."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from levelsmith.cli.common import note
from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import check_writable, safe_write
from levelsmith.core.progress import stage
from levelsmith.core.randomness import seed_key
from levelsmith.core.seeds import seed_text
from levelsmith.dungeon.rooms.room import Design
from levelsmith.dungeon.samples import designs_of, sample_of, unplaced_props
from levelsmith.export.themes import SECTIONS, ShownRoom, holdings_of, kind_sheet, theme_sheet
from levelsmith.export.voxels.sheet.head import counted
from levelsmith.export.voxels.sheet.png import write_png
from levelsmith.themes import Theme, built_in_themes, load_theme
from levelsmith.themes.sources import THEME_FILE, theme_file
from levelsmith.themes.uses import unused_props

_ENDINGS = (".png", ".jpg", ".jpeg")
_LINE_WIDTH = 100


def describe(name: str, wants_sheet: bool) -> None:
    if wants_sheet:
        raise InputError("--kind and --only choose what a sheet shows; name one with -o sheet.png")
    theme = _checked(name)
    print(f"The theme {theme.name} has no mistakes. It holds:")
    for heading, names in holdings_of(theme).items():
        _print_list(heading, names)
    if unused := unused_props(theme.definition):
        print("Props that nothing asks for:")
        _print_list(counted(len(unused), "prop"), unused)
    kinds = {name: kind for name, kind in theme.kinds.items() if kind.at_most != 0}
    with stage("Furnishing trial rooms"):
        unplaced = {name: unplaced_props(kind, theme) for name, kind in kinds.items()}
    if any(unplaced.values()):
        print("Furniture that found no place in any trial room of its kind:")
        for kind in filter(unplaced.get, unplaced):
            _print_list(kind, unplaced[kind])


def _print_list(heading: str, names: Sequence[str]) -> None:
    line = f"{heading}: {', '.join(names)}" if names else heading
    print(textwrap.fill(line, _LINE_WIDTH, initial_indent="  ", subsequent_indent="    "))


def draw(name: str, output: Path, kind: str | None, only: Sequence[str], seed: str) -> None:
    if output.suffix.lower() not in _ENDINGS:
        raise InputError(f"cannot write {output}: a sheet is a .png or a .jpg")
    if kind is not None and only:
        raise InputError("give --kind or --only, not both")
    for section in only:
        if section not in SECTIONS:
            raise InputError(f"a sheet has no {quoted(section)}; {suggestion(section, SECTIONS)}")
    theme, key = _checked(name), seed_key(seed_text(seed))
    check_writable(output)
    sections = only or SECTIONS
    if kind is None:
        kinds = [each for each in theme.kinds.values() if each.at_most != 0]
        designs = [designs_of(each)[0] for each in kinds if "rooms" in sections]
    elif kind in theme.kinds:
        designs = list(designs_of(theme.kinds[kind]))
    else:
        raise InputError(
            f"{theme.name} has no kind {quoted(kind)}; {suggestion(kind, theme.kinds)}"
        )
    with stage("Furnishing rooms"):
        rooms = [_shown(design, theme, key) for design in designs]
    with safe_write(output) as file, stage(f"Drawing {output.name}"):
        sheet = theme_sheet(theme, rooms, sections) if kind is None else kind_sheet(theme, rooms)
        if output.suffix.lower() == ".png":
            write_png(sheet, file, {})
        else:
            sheet.save(file, "JPEG", quality=85)
    print(f"Wrote {output}")


@stage("Checking the theme")
def _checked(name: str) -> Theme:
    """By its path, even a built-in theme gets every check."""
    if name in built_in_themes() and Path(name, THEME_FILE).is_file():
        note(f"This is the built-in {name}. For the folder of that name, write ./{name}")
    return load_theme(theme_file(name))


def _shown(design: Design, theme: Theme, key: int) -> ShownRoom:
    room, region = sample_of(design, theme, key)
    facts = ["{} x {}".format(*design.size), design.shape, design.ceiling, design.feature]
    facts = ["hand-made"] if design.plot else facts
    return ShownRoom(room.name, ", ".join(filter(None, facts)), region, room.doorways[0].cell)
