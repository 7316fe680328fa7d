"""Zip files whose bytes depend on neither the day nor the system."""

import contextlib
import stat
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

_UNIX = 3


@contextlib.contextmanager
def steady_zip(file: BinaryIO, level: int | None = None) -> Iterator[zipfile.ZipFile]:
    """Add members with `open(name, "w")` or a bare `ZipInfo`, which both have a fixed date."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=level) as archive:
        yield archive
        for member in archive.infolist():
            member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
