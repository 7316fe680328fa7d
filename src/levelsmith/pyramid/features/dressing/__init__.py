"""The dressing of the tomb: props and paint, none of which stands in anyone's way."""

from levelsmith.pyramid.features.dressing import floors, paintwork, undercroft, way_in
from levelsmith.pyramid.phases import Feature

DRESSING: tuple[Feature, ...] = (
    paintwork.friezes,
    paintwork.mosaics,
    floors.floor_props,
    way_in.portico_dressing,
    way_in.hall_dressing,
    way_in.plaza_dressing,
    undercroft.burial_dressing,
    undercroft.vault_dressing,
)
