"""Unpacking gzip and zlib streams piece by piece, so that a small file cannot fill the memory."""

import io

from zlib_ng import zlib_ng

from levelsmith.core.errors import InputError

GZIP_MARK = b"\x1f\x8b"

_GZIP_OR_ZLIB = zlib_ng.MAX_WBITS | 32
_PIECE = 2**20
# Input that a call leaves unread is copied, so it is given in small helpings.
_HELPING = 2**16


def inflated(packed: bytes | memoryview, largest: int, excess: str) -> io.BytesIO:
    """The stream's content. Past `largest` bytes it is refused, with `excess` as the message."""
    # A build is mostly long runs, which zlib-ng unpacks several times as fast as zlib.
    stream, content = zlib_ng.decompressobj(_GZIP_OR_ZLIB), io.BytesIO()
    unread = memoryview(packed)
    try:
        while not stream.eof:
            helping: bytes | memoryview = stream.unconsumed_tail
            if not helping:
                helping, unread = unread[:_HELPING], unread[_HELPING:]
            piece = stream.decompress(helping, _PIECE)
            if not piece and not helping:
                raise InputError("it is cut short: its compressed data has no end")
            if content.tell() + len(piece) > largest:
                raise InputError(excess)
            content.write(piece)
    # The library's stubs declare this class as an instance.
    except zlib_ng.error as error:  # type: ignore[misc]
        raise InputError(f"its compressed data is damaged ({error})") from None
    content.seek(0)
    return content
