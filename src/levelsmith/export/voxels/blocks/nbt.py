"""Just enough of Minecraft's NBT to write a schematic as a stream."""

import struct
from typing import Any

END = b"\0"
BYTE_ARRAY, COMPOUND = 7, 10


class Short(int):
    """A 16-bit tag. A plain `int` has 32 bits."""


# A tuple is an array of ints.
_TAGS: dict[type, int] = {Short: 2, int: 3, str: 8, list: 9, dict: COMPOUND, tuple: 11}


def header(tag: int, name: str) -> bytes:
    return bytes([tag]) + _payload(name)


def fields(values: dict[str, Any]) -> bytes:
    """The named tags of a compound, without its end. Text must be ASCII."""
    return b"".join(header(_TAGS[type(v)], name) + _payload(v) for name, v in values.items())


def _payload(value: Any) -> bytes:
    match value:
        case Short():
            return struct.pack(">h", value)
        case int():
            return struct.pack(">i", value)
        case str():
            return struct.pack(">H", len(value)) + value.encode("ascii")
        case tuple():
            return struct.pack(f">i{len(value)}i", len(value), *value)
        case list():
            tag = _TAGS[type(value[0])] if value else COMPOUND
            return struct.pack(">bi", tag, len(value)) + b"".join(map(_payload, value))
        case _:
            return fields(value) + END
