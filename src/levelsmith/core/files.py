"""Reading users' files, and writing files that appear whole or not at all."""

import contextlib
import contextvars
import io
import json
import os
import re
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Literal

from levelsmith.core.errors import InputError, quoted

PathLike = str | os.PathLike[str]

_BYTES_BETWEEN_HINTS = 2**25
# Windows takes these names for a device or a hidden stream, or drops their last letter.
_RESERVED_ON_WINDOWS = re.compile(
    r"^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)|[<>:\"|?*]|[^.][. ]$", re.IGNORECASE
)

Use = Literal["input", "output"]
# Within `inputs_protected`, how each file has been used. The key is its device and inode.
_uses: contextvars.ContextVar[dict[tuple[int, int], Use]] = contextvars.ContextVar("uses")


@contextlib.contextmanager
def inputs_protected() -> Iterator[None]:
    """Within the block, a file that is both read and to be written is refused, in either order."""
    token = _uses.set({})
    try:
        yield
    finally:
        _uses.reset(token)


def note_use(path: PathLike, use: Use) -> None:
    """Tell `inputs_protected` of a file. Reading and writing through this module does so."""
    uses = _uses.get(None)
    if uses is not None and user_path(path).is_file():
        status = user_path(path).stat()
        if uses.setdefault((status.st_dev, status.st_ino), use) != use:
            raise InputError(f"{path} is an input, which would be lost; choose another output")


def user_path(path: PathLike) -> Path:
    """A path with a leading `~` as the home folder. A name such as `~old.json` stays as it is."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{quoted(path)} is no path")
    if "\0" in os.fspath(path):
        raise InputError(f"{quoted(os.fspath(path))} is no path; it holds a null character")
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise InputError(
            f"{quoted(os.fspath(path))} has a character that no path may hold"
        ) from None
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_there(path: PathLike) -> bool:
    """Whether a path names anything. Text that is too long or odd to be a path does not."""
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111


def read_bytes(path: PathLike, largest: int) -> bytes:
    """The content of a file of up to `largest` bytes."""
    with _explained("read", path), user_path(path).open("rb") as file:
        note_use(path, "input")
        size = os.fstat(file.fileno()).st_size
        too_large = size > largest
        # A read reserves memory for all that it is asked for, and a pipe reports no size.
        data = b"" if too_large else file.read(-1 if size else largest + 1)
    if too_large or len(data) > largest:
        raise InputError(f"{path} is too large; the limit is {largest / 2**20:g} MB")
    return data


def read_text(path: PathLike, largest: int) -> str:
    """The text of a Unicode file, with or without a byte-order mark."""
    return text_of(read_bytes(path, largest), path)


def text_of(data: bytes, name: PathLike) -> str:
    """The text of a Unicode file's content. `name` is for messages only."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is no text file, or is not saved as UTF-8 (byte {error.start})"
        ) from None


def check_writable(path: PathLike) -> Path:
    """Refuse a path that `safe_write` could not write, before work is spent on its content."""
    if sys.platform == "win32" and _RESERVED_ON_WINDOWS.search(user_path(path).name):
        raise InputError(f"cannot write {path}: Windows does not allow that name for a file")
    with _explained("write", path):
        target = Path(os.path.realpath(user_path(path)))
        if not target.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is a folder or a device, not a file")
        for place in (target.parent, target):
            if place.exists() and not os.access(place, os.W_OK):
                raise InputError(f"cannot write {path}: {place} is read-only")
        if target.exists():
            # Windows cannot replace a file that a viewer holds, and refuses this as well.
            target.open("r+b").close()
        note_use(path, "output")
    return target


class _Draft(io.FileIO):
    """Starts writing a long file to the disk early, so that the wait at its end is short."""

    _unhinted = 0

    def write(self, data: Any) -> int:
        count = super().write(data)
        self._unhinted += count
        if self._unhinted > _BYTES_BETWEEN_HINTS and hasattr(os, "posix_fadvise"):
            self._unhinted = 0
            os.posix_fadvise(self.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return count


@contextlib.contextmanager
def safe_write(path: PathLike) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` only if the block ends without an error."""
    with safe_writes() as draft_for, draft_for(path) as file:
        yield file


@contextlib.contextmanager
def safe_writes() -> Iterator[Callable[[PathLike], contextlib.AbstractContextManager[BinaryIO]]]:
    """A `safe_write` for several files. None takes its place until all are whole on the disk."""
    drafts: list[tuple[Path, Path, PathLike]] = []

    @contextlib.contextmanager
    def draft_for(path: PathLike) -> Iterator[BinaryIO]:
        target = check_writable(path)
        draft = target.with_name(f".levelsmith-{secrets.token_hex(6)}.part")
        drafts.append((draft, target, path))
        with _explained("write", path):
            with io.BufferedWriter(_Draft(draft, "xb")) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            # Some disks, such as a FAT stick, keep no modes.
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)

    try:
        yield draft_for
        for draft, target, path in drafts:
            with _explained("write", path):
                draft.replace(target)
    finally:
        for draft, _, _ in drafts:
            with contextlib.suppress(OSError):
                draft.unlink()


@contextlib.contextmanager
def _explained(verb: str, path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = os.fspath(path)
        if re.search(r"[\a\b\t-\r]", name):
            name = f"{name!r} (a backslash was read as an escape; use / between folders)"
        raise InputError(f"cannot {verb} {name}: {error.strerror or error}") from None
