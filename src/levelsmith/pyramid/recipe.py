"""The recipe: every feature of the tomb, in the order in which it is painted."""

from levelsmith.pyramid.features import (
    approach,
    burial_chamber,
    descent,
    entrance,
    galleries,
    hazards,
    mass,
    portico,
    rooms,
    secrets,
    shell,
    stairs,
    weathering,
)
from levelsmith.pyramid.features.dressing import DRESSING

RECIPE = (
    # 1. Fill the mass.
    mass.strata,
    mass.casing,
    weathering.accent_bands,
    weathering.ruin,
    # 2. Carve the interior.
    galleries.slab,
    galleries.corridors,
    rooms.rooms,
    stairs.stairwells,
    descent.descent,
    descent.crypt_stair,
    burial_chamber.burial_chamber,
    hazards.drop_pits,
    hazards.rubble,
    secrets.secret_passages,
    # 4. Open the entrance.
    approach.approach,
    portico.portico,
    entrance.hall,
    entrance.plaza,
    # 5 and 6. Seal the shell and line the galleries.
    shell.seal,
    shell.liner,
    # 9. Dress it.
    *DRESSING,
)
