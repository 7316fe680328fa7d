"""Uploaded heightmaps, kept in memory by their digest."""

import threading
from collections import OrderedDict

from levelsmith.core.errors import InputError
from levelsmith.voxel.heightmap import HeightImage, decode_heightmap

MOST_KEPT = 16
MOST_BYTES = 2**28


class Heightmaps:
    """Past its limits, it forgets the image that has gone unused the longest."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._images: OrderedDict[str, HeightImage] = OrderedDict()

    def add(self, data: bytes) -> HeightImage:
        image = decode_heightmap(data, "in the body")
        with self._lock:
            image = self._images.setdefault(image.sha256, image)
            self._images.move_to_end(image.sha256)
            while len(self._images) > MOST_KEPT or self._size() > MOST_BYTES:
                self._images.popitem(last=False)
        return image

    def get(self, digest: str) -> HeightImage:
        with self._lock:
            if digest not in self._images:
                raise InputError("heightmap: the studio holds none of this digest; upload it again")
            self._images.move_to_end(digest)
            return self._images[digest]

    def _size(self) -> int:
        return sum(image.shades.nbytes for image in self._images.values())


def file_name(digest: str) -> str:
    """What settings and outputs call an upload, and what it downloads as."""
    return f"heightmap-{digest[:12]}.png"
