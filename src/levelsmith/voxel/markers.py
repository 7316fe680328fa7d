"""Markers: the parts of a world that are not voxels, such as places, torches and spawns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from levelsmith.voxel.box import Cell, turned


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

    def turned(self, turn: int, offset: Cell) -> "Marker":
        """After quarter turns about the column at x=0, z=0, and then a move."""
        (x, y, z), (dx, dy, dz) = self.position, offset
        x, z = turned(x, z, turn)
        data = dict(self.data)
        match data.get("facing"):
            case (east, south):
                data["facing"] = turned(east, south, turn)
        return Marker(self.kind, (x + dx, y + dy, z + dz), data)

    def as_json(self) -> dict[str, Any]:
        """The marker as files hold it."""
        return {"kind": self.kind, "position": list(self.position), **self.data}
