"""The files that a theme may read. One from a stranger must reach nothing outside its folder."""

import os
from pathlib import Path, PureWindowsPath

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import user_path


def path_within(folder: Path, name: str) -> Path:
    """What a theme in `folder` means by a path. A backslash parts folders on every system."""
    written = PureWindowsPath(name)
    path = folder / written.as_posix()
    # A path with a drive is refused unseen, since Windows would ask the network for a share.
    if written.anchor or not _real(path).is_relative_to(_real(folder)):
        raise InputError(
            f"{quoted(name)} leads out of the theme's folder; copy it there, and name it from there"
        )
    return path


def file_within(folder: Path, name: str) -> Path:
    """The same for what must be a plain file. Reading a pipe or a device might never end."""
    path = path_within(folder, name)
    if os.path.isfile(path):  # noqa: PTH113
        return path
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{quoted(name)} is a folder; name a file in it")
    home = _real(path).parent
    beside = home.glob("*") if os.path.isdir(home) else ()  # noqa: PTH112
    alike = sorted(each.name for each in beside if each.is_file() and each.suffix != ".toml")
    advice = f"; {suggestion(path.name, alike)}" if alike else ""
    raise InputError(f"there is no file {quoted(name)} in the theme's folder{advice}")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(user_path(path.absolute())))
