"""Markers: the places and things of a world that are not voxels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from levelsmith.voxel.box import Cell


@dataclass(frozen=True, slots=True)
class Marker:
    """Something of a `kind` at a cell. Its further data reads as attributes: `torch.facing`."""

    kind: str
    position: Cell
    data: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __getattr__(self, name: str) -> Any:
        if name != "data" and name in self.data:
            return self.data[name]
        raise AttributeError(name)

    def as_json(self) -> dict[str, Any]:
        """The marker as files hold it."""
        return {"kind": self.kind, "position": list(self.position), **self.data}
