"""Uploaded heightmaps, kept in memory by their digest."""

import threading

from cachetools import LRUCache

from levelsmith.core.errors import InputError
from levelsmith.voxel.terrain.heightmap import HeightImage, decode_heightmap

MOST_KEPT = 16
MOST_BYTES = 2**28


class HeightmapGoneError(InputError):
    """The upload was forgotten, or was made to a studio that has since stopped."""


class Heightmaps:
    """Past its limits, it forgets the image that has gone unused the longest."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # No image counts as less than an equal share of the bytes, so their number is bounded too.
        self._images: LRUCache[str, HeightImage] = LRUCache(
            MOST_BYTES, lambda image: max(image.shades.nbytes, MOST_BYTES // MOST_KEPT)
        )

    def add(self, data: bytes, name: str) -> HeightImage:
        return self.keep(decode_heightmap(data, name or "in the body"))

    def keep(self, image: HeightImage) -> HeightImage:
        with self._lock:
            return self._images.setdefault(image.sha256, image)

    def get(self, digest: str) -> HeightImage:
        with self._lock:
            if digest not in self._images:
                raise HeightmapGoneError(
                    "heightmap: the studio holds none of this digest; upload it again"
                )
            return self._images[digest]


def heightmap_name(digest: str) -> str:
    """What settings and outputs call an upload, and what it downloads as."""
    return f"heightmap-{digest[:12]}.png"
