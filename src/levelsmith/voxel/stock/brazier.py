"""The brazier: a dark cup on a stand, and over it the coals that give its light."""

from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import BRONZE

_IRON = "#2f2a2b"
_FIRE = {"R": "#c8321a", "O": "#ff8a1e", "Y": "#ffd84d"}
_FLAME = """
    ....O...
    ....O...
    ...OO...
    ...OO..O
    O..OOO.O
    O.OOYO.O
    OOOYYOOO
    OOYYYYOO
    OOYYYYOO
"""


def fire_on_a_stand() -> Sculpture:
    it = Sculpture(height=2)
    stand = [(4, 1, _IRON), (2, 1, BRONZE), (1, 4, _IRON), (2, 1, BRONZE), (1, 3, _IRON)]
    it.tiers(0, [*stand, (4, 2, _IRON), (6, 3, _IRON), (7, 1, BRONZE)])
    it.tiers(16, [(6, 1, _FIRE["R"]), (4, 1, _FIRE["R"])])
    # Two crossed sheets look like a fire from every side.
    it.picture(_FLAME, _FIRE, (4, 18, 7), depth=2)
    it.profile(_FLAME, _FIRE, (7, 18, 4), width=2)
    return it
