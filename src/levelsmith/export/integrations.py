"""The code that users copy into their games: the repository's folder `integrations`."""

import os
from pathlib import Path

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import PathLike, safe_writes, user_path

INTEGRATIONS = ("godot", "unity", "voxpack", "luanti")

_PACKAGE = Path(__file__).parents[1]
# Building a wheel copies the folder into the package. A checkout has it beside `src`.
_SHIPPED, _IN_A_CHECKOUT = _PACKAGE / "integrations", _PACKAGE.parents[1] / "integrations"


def integration_files(name: str) -> dict[str, bytes]:
    """The content of each file of one integration, by its path within it."""
    if name not in INTEGRATIONS:
        raise InputError(
            f"there are no scripts for {quoted(name)}; {suggestion(name, INTEGRATIONS)}"
        )
    home = (_SHIPPED if _SHIPPED.is_dir() else _IN_A_CHECKOUT) / name
    paths = sorted(each.relative_to(home).as_posix() for each in home.rglob("*") if each.is_file())
    return {path: (home / path).read_bytes() for path in paths}


def write_integration(name: str, folder: PathLike) -> list[Path]:
    """Write an integration into a folder, and give its files. None that differs is replaced."""
    home = user_path(folder)
    files = {home / path: content for path, content in integration_files(name).items()}
    if home.is_file():
        raise InputError(f"{home} is a file; name a folder for the scripts")
    for path, content in files.items():
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
            raise InputError(
                f"{path} is there already and differs, so nothing was written; "
                "remove it, or name another folder"
            )
    with safe_writes() as draft_for:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft_for(path) as file:
                file.write(content)
    return list(files)
