"""The chunks of a `.vox`, and the values that they are made of."""

from collections import defaultdict

from levelsmith.core.collector import collector_paused
from levelsmith.core.errors import InputError
from levelsmith.voxel.files.cursor import Cursor
from levelsmith.voxel.files.limits import MOST_SCENE_NODES

# A scene needs a chunk for each node and two for each model, beside its materials and layers.
_MOST_CHUNKS = 3 * MOST_SCENE_NODES
# MagicaVoxel writes about twenty for a material, and fewer for anything else.
_MOST_PROPERTIES = 64


class Chunk(Cursor):
    def integer(self) -> int:
        return self.number("<i")

    def count(self, most: int, things: str) -> int:
        if not 0 <= (count := self.integer()) <= most:
            raise InputError(f"{self.subject} claims {count:,} {things}; the limit is {most:,}")
        return count

    def properties(self) -> dict[str, str]:
        count = self.count(_MOST_PROPERTIES, "properties")
        return {self.text("<i"): self.text("<i") for _ in range(count)}


Chunks = defaultdict[bytes, list[Chunk]]


@collector_paused()
def chunks_in(file: Cursor) -> Chunks:
    """The chunks under MAIN by their names, each kind in the order of the file."""
    name, own_size, size = file.unpack("<4sii")
    if name != b"MAIN":
        raise InputError("it is damaged: its first chunk is not MAIN")
    file.take(own_size)
    main = Cursor(file.take(size), "a chunk")
    chunks: Chunks = defaultdict(list)
    for _ in range(_MOST_CHUNKS):
        if not main.rest:
            return chunks
        name, own_size, size = main.unpack("<4sii")
        chunks[name].append(Chunk(main.take(own_size), f"a chunk {name.decode('latin-1')}"))
        main.take(size)
    raise InputError(f"it has more than the limit of {_MOST_CHUNKS:,} chunks")
