"""The recipe: every feature of the tomb, in the order in which it is painted."""

from levelsmith.pyramid.features import (
    approach,
    descent,
    entrance,
    galleries,
    gold,
    hazards,
    mass,
    portico,
    rooms,
    seals,
    secrets,
    shell,
    stairs,
    weathering,
)
from levelsmith.pyramid.features.dressing import DRESSING
from levelsmith.pyramid.features.lights import braziers, torches
from levelsmith.pyramid.features.undercroft import burial_chamber, cavern, river, vault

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
    cavern.cavern,
    hazards.drop_pits,
    hazards.rubble,
    secrets.secret_passages,
    seals.seals,
    gold.gold_veins,
    gold.hoards,
    # 3. Carve the river grotto.
    river.grotto,
    river.bridge,
    river.portal,
    vault.vault,
    gold.great_hoard,
    # 4. Open the entrance.
    approach.approach,
    portico.portico,
    entrance.hall,
    entrance.plaza,
    # 5 and 6. Seal the shell and line the galleries.
    shell.plug_the_shell,
    shell.liner,
    # 7. Add the fluids.
    cavern.lake,
    cavern.lava,
    rooms.basin_water,
    river.river_water,
    # 8. Light it.
    torches.corridor_torches,
    torches.room_torches,
    torches.stair_torches,
    torches.landmark_torches,
    braziers.room_braziers,
    braziers.landmark_braziers,
    # 9. Dress it.
    rooms.furnished_rooms,
    *DRESSING,
    seals.seal_keys,
)
