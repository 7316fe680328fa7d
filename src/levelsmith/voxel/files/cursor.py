"""Reading a binary file from front to back, with a refusal where it ends too soon."""

import struct
from typing import Any

from levelsmith.core.errors import InputError


class Cursor:
    """A place in some bytes. `subject` names them in messages, as in "its header"."""

    def __init__(self, data: bytes | memoryview, subject: str) -> None:
        self.rest = memoryview(data)
        self.subject = subject

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.rest):
            raise InputError(
                f"it is cut short or damaged: {self.subject} asks for {count:,} bytes "
                f"where {len(self.rest):,} are left"
            )
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def unpack(self, layout: str) -> tuple[Any, ...]:
        """The next values, in a layout of the `struct` module."""
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def number(self, layout: str) -> int:
        return int(self.unpack(layout)[0])

    def text(self, length_layout: str) -> str:
        """Text that follows its own length."""
        return str(self.take(self.number(length_layout)), "utf-8", "replace")
