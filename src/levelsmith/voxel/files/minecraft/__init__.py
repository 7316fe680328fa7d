"""Minecraft's files of builds. All are NBT, and their top tags tell them apart."""

from collections.abc import Callable

import nbtlib

from levelsmith.core.errors import InputError
from levelsmith.voxel.files.inflating import GZIP_MARK
from levelsmith.voxel.files.minecraft import litematic, schem, structure
from levelsmith.voxel.files.minecraft.outline import COMPOUND
from levelsmith.voxel.files.minecraft.tags import Tags, parse
from levelsmith.voxel.region import Region

# NBT is nearly always gzipped. Where it is not, it starts with the type of its root.
MARKS = (GZIP_MARK, bytes([COMPOUND, 0]))

_MCEDIT_REFUSAL = (
    "it is an MCEdit .schematic, whose numbered blocks date from before Minecraft 1.13; "
    "open it with WorldEdit (//schem load, then //schem save) or Litematica, "
    "and save it as a .schem or a .litematic"
)


def read(data: bytes, extension: str) -> Region:
    """The build in an NBT file. Its extension decides only if its tags fit several formats."""
    root = parse(data)
    if root.has("Schematic", nbtlib.Compound):
        root = root.compound("Schematic")
    fitting = _fitting_readers(root)
    if extension in fitting:
        return fitting[extension](root)
    if not fitting:
        raise InputError(
            "it is NBT, but holds no build: a .schem has the tag Palette or Blocks, "
            "a .litematic has Regions, and a structure has size and blocks"
        )
    if len(fitting) > 1:
        raise InputError(f"it has the tags of {' and '.join(fitting)}; rename it to what it is")
    (reader,) = fitting.values()
    return reader(root)


def _fitting_readers(root: Tags) -> dict[str, Callable[[Tags], Region]]:
    readers: dict[str, Callable[[Tags], Region]] = {}
    if root.has("Palette") or root.has("BlockData") or root.has("Blocks", nbtlib.Compound):
        readers[".schem"] = schem.read
    if root.has("Regions"):
        readers[".litematic"] = litematic.read
    if root.has("size") and root.has("blocks"):
        readers[".nbt"] = structure.read
    if root.has("Blocks", nbtlib.ByteArray):
        readers[".schematic"] = _refuse_mcedit
    return readers


def _refuse_mcedit(root: Tags) -> Region:
    raise InputError(_MCEDIT_REFUSAL)
