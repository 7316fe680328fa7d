"""Reading users' files, and writing files that appear whole or not at all."""

import contextlib
import io
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from levelsmith.core.errors import InputError, quoted

PathLike = str | os.PathLike[str]

_BYTES_BETWEEN_HINTS = 2**25


def user_path(path: PathLike) -> Path:
    """A path with a leading `~` as the home folder. A name such as `~old.json` stays as it is."""
    if "\0" in os.fspath(path):
        raise InputError(f"{quoted(os.fspath(path))} is no path; it holds a null character")
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_there(path: PathLike) -> bool:
    """Whether a path names anything. Text that is too long or odd to be a path does not."""
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111


def read_bytes(path: PathLike, largest: int) -> bytes:
    """The content of a file of up to `largest` bytes."""
    with _explained("read", path), user_path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        too_large = size > largest
        # A read reserves all that it is asked for. A pipe has no size.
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
        raise InputError(f"{name} is not UTF-8 text (byte {error.start}); save it so") from None


def check_writable(path: PathLike) -> Path:
    """Refuse a path that `safe_write` could not write, before work is spent on its content."""
    with _explained("write", path):
        target = Path(os.path.realpath(user_path(path)))
        if not target.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is a folder or a device, not a file")
        for place in (target.parent, target):
            if place.exists() and not os.access(place, os.W_OK):
                raise InputError(f"cannot write {path}: {place} is read-only")
    return target


class _Draft(io.FileIO):
    """Has the disk begin on a long file while the rest is made, so the last wait is short."""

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
    target = check_writable(path)
    draft = target.with_name(f".levelsmith-{secrets.token_hex(6)}.part")
    with _explained("write", path):
        try:
            with io.BufferedWriter(_Draft(draft, "xb")) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _explained(verb: str, path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {path}: {error.strerror or error}") from None
