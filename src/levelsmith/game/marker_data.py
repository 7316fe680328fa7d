"""Reading a marker's data. A plugin may put anything under any name, so nothing is assumed."""

from pydantic import TypeAdapter, ValidationError

from levelsmith.voxel.box import Cell
from levelsmith.voxel.markers import Marker

_CELL = TypeAdapter(Cell)


def cell_in(marker: Marker, name: str) -> Cell | None:
    """The cell that a marker holds under a name, if what it holds there is a cell."""
    try:
        return _CELL.validate_python(marker.data.get(name))
    except ValidationError:
        return None
