"""Arrays of records, whose fields are integers that a class names.

A kernel passes a record as one pointer, and reads a field with one instruction. So `room.width`
compiles in half the time of `rooms[room, WIDTH]`, and one array can stand in for several.
"""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

Record = TypeVar("Record")

_layouts: dict[type, np.dtype[Any]] = {}


class Records(Protocol[Record]):
    """A NumPy array, described so that the type checker knows its fields."""

    shape: tuple[int, ...]
    size: int

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Record]: ...

    @overload
    def __getitem__(self, index: int | tuple[int, ...]) -> Record: ...

    @overload
    def __getitem__(self, index: str) -> NDArray[np.int64]: ...

    def __setitem__(self, index: int, record: Record) -> None: ...

    def tolist(self) -> list[tuple[int, ...]]: ...


def records_of(fields: type[Record], rows: Sequence[tuple[int, ...]]) -> Records[Record]:
    return cast("Records[Record]", np.array(rows, _layout_of_class(fields)))


def blank_records(fields: type[Record], shape: int | tuple[int, ...]) -> Records[Record]:
    return cast("Records[Record]", np.zeros(shape, _layout_of_class(fields)))


def layout_of(names: Iterable[str]) -> np.dtype[Any]:
    """All fields are equally wide, since a function is compiled anew for each width of integer."""
    return np.dtype((np.record, [(name, np.int64) for name in names]), align=True)


def _layout_of_class(fields: type) -> np.dtype[Any]:
    if fields not in _layouts:
        _layouts[fields] = layout_of(inspect.get_annotations(fields))
    return _layouts[fields]
