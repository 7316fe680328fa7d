"""Teaches `nbtlib` the text of Minecraft's files, which is Java's modified UTF-8.

Java writes an emoji as two surrogates of three bytes each, and a zero as two bytes. The library
takes that for damage, and would garble a sign. It has no setting for this.
"""

import re
from typing import BinaryIO

from nbtlib import tag

_SURROGATE_PAIR = re.compile(rb"\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]")
_PAST_16_BITS = re.compile("[\U00010000-\U0010ffff]")
_ZERO, _JAVAS_ZERO = b"\0", b"\xc0\x80"


def use_javas_text() -> None:
    """Little-endian files are Bedrock's, whose plain UTF-8 is still written as it was."""
    tag.read_string, tag.write_string = _read, _write


def _read(file: BinaryIO, byteorder: str = "big") -> str:
    data = file.read(tag.read_numeric(tag.USHORT, file, byteorder))
    if not data.isascii():
        data = _SURROGATE_PAIR.sub(_joined, data).replace(_JAVAS_ZERO, _ZERO)
    return data.decode(errors="replace")


def _write(text: str, file: BinaryIO, byteorder: str = "big") -> None:
    data = text.encode()
    if byteorder == "big":
        data = _PAST_16_BITS.sub(_parted, text).encode(errors="surrogatepass")
        data = data.replace(_ZERO, _JAVAS_ZERO)
    tag.write_numeric(tag.USHORT, len(data), file, byteorder)
    file.write(data)


def _joined(pair: re.Match[bytes]) -> bytes:
    halves = pair[0].decode(errors="surrogatepass")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16").encode()


def _parted(character: re.Match[str]) -> str:
    high, low = divmod(ord(character[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
