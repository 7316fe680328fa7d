"""A level as one line of JSON, for both `.json` and `.jsonl`.

A line is an opening, then each piece's opening and cells, then a closing. Packs without grades
look those fragments up for whole arrays, and never build a `Level`.
"""

import functools
import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.puzzle.colors import PALETTE
from levelsmith.puzzle.json_format import FORMAT_NAME, FORMAT_VERSION
from levelsmith.puzzle.level import WHOLE, Level, Rgba
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.parts import PIECE, QUARTERS, X, Y
from levelsmith.puzzle.stream import Stream
from levelsmith.puzzle.unity_format import UnityColor

HEADER = {"format": FORMAT_NAME, "version": FORMAT_VERSION}

_CANDIDATE = b',"candidate":%d'
_PIECES = b',"pieces":['
_PIECE_CLOSING = b"]}"
_LEVEL_CLOSING = b"]}"


def compact(value: Any) -> bytes:
    """JSON without spaces."""
    return json.dumps(value, separators=(",", ":")).encode()


def unclosed(members: dict[str, Any]) -> bytes:
    """A JSON object that more members can follow."""
    return compact(members)[:-1]


def color_record(color: Rgba) -> UnityColor:
    """A colour as Unity stores it."""
    return UnityColor(r=color[0], g=color[1], b=color[2], a=color[3])


def joined(texts: Iterable[bytes], separator: bytes) -> Iterator[bytes]:
    """The texts of levels with a separator between them. A file of no levels is refused."""
    before = None
    for text in texts:
        yield before or b""
        yield text
        before = separator
    if before is None:
        raise InputError("there are no levels to save")


def level_lines(levels: Iterable[Level], separator: bytes) -> Iterator[bytes]:
    """The JSON of the levels, a little at a time."""
    if isinstance(levels, Pack | Stream) and not levels.settings.steered:
        return joined(_pack_texts(levels, separator), separator)
    return joined(map(_level_text, levels), separator)


def _level_text(level: Level) -> bytes:
    pieces = [
        _piece_opening(piece.color, piece.unity_color)
        + b",".join([_cell_text(*cell) for cell in piece.cells])
        + _PIECE_CLOSING
        for piece in level.pieces
    ]
    candidate = _CANDIDATE % level.origin.candidate if level.origin else b""
    return _level_opening(level) + candidate + _PIECES + b",".join(pieces) + _LEVEL_CLOSING


def _level_opening(level: Level) -> bytes:
    members: dict[str, Any] = {
        "width": level.width,
        "height": level.height,
        "blocked": [{"x": x, "y": y} for x, y in level.blocked],
        "moves": level.moves,
    }
    if level.difficulty:
        members["difficulty"] = level.difficulty
    if level.unique:
        members["unique"] = True
    if level.grade:
        members["grade"] = level.grade._asdict()
    if level.origin:
        members["seed"] = level.origin.seed
        members["generator_version"] = level.origin.generator_version
        members["settings"] = level.origin.settings.stored()
    return unclosed(members)


@functools.lru_cache(maxsize=1024)
def _piece_opening(color: str | None, unity_color: Rgba | None = None) -> bytes:
    members = {"color": color, "unity_color": unity_color and color_record(unity_color)}
    given = {key: value for key, value in members.items() if value}
    return compact({**given, "cells": []}).removesuffix(_PIECE_CLOSING)


def _cell_text(x: int, y: int, quarters: int) -> bytes:
    return b'{"x":%d,"y":%d,"quarters":%d}' % (x, y, quarters)


def _pack_texts(levels: Pack | Stream, separator: bytes) -> Iterator[bytes]:
    board = levels.settings.silhouette
    cell_shape = (board.width, board.height, WHOLE + 1)
    # Filled as cells turn up, since a large grid uses few of its possible triangles.
    cell_texts = np.empty(cell_shape, object).reshape(-1)
    known = np.zeros(len(cell_texts), bool)
    cell_texts[:: WHOLE + 1], known[:: WHOLE + 1] = b"", True
    openings = [_piece_opening(color) for color in PALETTE]
    first_openings = np.array([_PIECES + text for text in openings], object)
    later_openings = np.array([_PIECE_CLOSING + b"," + text for text in openings], object)
    level_opening = b""

    for batch in levels.batches():
        level_opening = level_opening or _level_opening(batch[0])
        parts, rows = batch.parts, np.arange(len(batch))[:, None]
        # Spare rows belong to piece 0 and have no text, so they may sort in among its cells.
        order = np.argsort(parts[..., PIECE], axis=1, kind="stable")
        pieces = parts[rows, order, PIECE]
        cells = np.ravel_multi_index(
            (parts[..., X], parts[..., Y], parts[..., QUARTERS]), cell_shape
        )
        cells = cells[rows, order]
        for cell in set(cells[~known[cells]].tolist()):
            x, y = divmod(cell // (WHOLE + 1), board.height)
            cell_texts[cell], known[cell] = _cell_text(x, y, cell & WHOLE), True

        fragments = np.empty((len(batch), 2 * cells.shape[1] + 2), object)
        fragments[:, 0] = [level_opening + _CANDIDATE % each for each in batch.candidates.tolist()]
        before_cells = fragments[:, 1:-1:2]
        before_cells[...] = np.array([b"", b","], object)[np.sign(cells & WHOLE)]
        shades = batch.shades()
        before_cells[:, 0] = first_openings[shades[:, 0]]
        before_cells[:, 1:][pieces[:, 1:] != pieces[:, :-1]] = later_openings[shades[:, 1:].ravel()]
        fragments[:, 2:-1:2] = cell_texts[cells]
        fragments[:, -1] = _PIECE_CLOSING + _LEVEL_CLOSING
        yield separator.join(map(b"".join, fragments.tolist()))
