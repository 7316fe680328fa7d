"""The dressing of the tomb: props and paint, none of which stands in anyone's way."""

from levelsmith.pyramid.feature import Feature

DRESSING: tuple[Feature, ...] = ()
