"""Saving levels: one table of formats, and one writer for each."""

from levelsmith.export.choosing import Output, choose_format, choose_outputs
from levelsmith.export.formats import FORMATS, Format
from levelsmith.export.writing import (
    Proof,
    check_ahead,
    save,
    save_all,
    save_voxels,
    to_bytes,
    write_voxels,
)

__all__ = [
    "FORMATS",
    "Format",
    "Output",
    "Proof",
    "check_ahead",
    "choose_format",
    "choose_outputs",
    "save",
    "save_all",
    "save_voxels",
    "to_bytes",
    "write_voxels",
]
