"""Markers: the parts of a world that are not voxels, such as places, torches and spawns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from levelsmith.voxel.box import Cell


class Marker(NamedTuple):
    """Something of a `kind` at a cell. Its further data reads as attributes: `torch.facing`."""

    kind: str
    position: Cell
    data: Mapping[str, Any] = {}

    def __getattr__(self, name: str) -> Any:
        if name in self.data:
            return self.data[name]
        raise AttributeError(name)

    def __hash__(self) -> int:
        return hash((self.kind, self.position))

    def as_json(self) -> dict[str, Any]:
        """The marker as files hold it."""
        return {"kind": self.kind, "position": list(self.position), **self.data}
