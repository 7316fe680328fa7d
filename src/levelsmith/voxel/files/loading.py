"""`load`: any voxel file as a region. The content says which reader it needs."""

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, read_bytes, user_path
from levelsmith.core.level_json import LEVEL_JSON, is_level_json
from levelsmith.core.progress import stage
from levelsmith.voxel.files.archive import read_archive
from levelsmith.voxel.files.limits import LARGEST_FILE
from levelsmith.voxel.region import Region

# What the manual calls builds: files from other tools, which hold no quest.
BUILD_EXTENSIONS = (".vox", ".schem", ".litematic", ".nbt", ".mts")

_ZIP_MARK = b"PK"


def load(path: PathLike) -> Region:
    """The region in a `.vox`, `.schem`, `.litematic`, structure `.nbt`, `.mts` or `.npz`.

    An `.npz` that `levelsmith.save` wrote has its markers, models and coordinates. Any other file
    starts at (0, 0, 0), with x east, y up and z south.
    """
    data = read_bytes(path, LARGEST_FILE)
    try:
        with stage(f"Reading {user_path(path).name}"):
            return region_in(data, user_path(path).suffix.lower())
    except InputError as error:
        raise InputError(f"cannot load {path}: {error}") from None


def region_in(data: bytes, extension: str) -> Region:
    """The same for a file's content."""
    # Most programs load no build, and are spared these imports.
    from levelsmith.voxel.files import minecraft, mts, vox

    if data.startswith(vox.MARK):
        return vox.read(data)
    if data.startswith(mts.MARK):
        return mts.read(data)
    if extension == ".mcstructure":
        raise InputError(
            "it is a structure of Minecraft's Bedrock Edition; only Java Edition's files are read"
        )
    if data.startswith(minecraft.MARKS):
        return minecraft.read(data, extension)
    if extension == ".npz" or (data.startswith(_ZIP_MARK) and b"meta.npy" in data):
        return read_archive(data)
    raise InputError(_what_it_is_not(data, extension))


def _what_it_is_not(data: bytes, extension: str) -> str:
    if not data:
        return "it is empty"
    if is_level_json(data):
        return f"it is {LEVEL_JSON}, and holds no voxels; save the level as .npz too, and use that"
    if data.startswith(_ZIP_MARK):
        return "it is a zip; unpack it, and load the build that is inside"
    if data.startswith(b"version https://git-lfs"):
        return "it is only a pointer of Git LFS; `git lfs pull` fetches the file itself"
    if data[:100].lstrip().lower().startswith((b"<!doctype", b"<html")):
        return "it is a web page; download the file itself, not the page that shows it"
    if extension in (*BUILD_EXTENSIONS, ".schematic"):
        return f"it is damaged or no {extension}: it does not start as one does"
    return f"it is no {', '.join(BUILD_EXTENSIONS)} or .npz"
