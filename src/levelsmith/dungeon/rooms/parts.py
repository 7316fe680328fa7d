"""The parts that a room's cells play. A room is planned in parts, and gets its materials last."""

import numpy as np
from numpy.typing import NDArray

# An array of parts, indexed [y, z, x].
Parts = NDArray[np.uint8]

# TAKEN is air in which a prop, a torch, a pickup or a creature will be. DOORWAY is wall that will
# be cut, so nothing may hang on it.
AIR, LADDER, TAKEN, WATER, LAVA, DOORWAY = range(6)
# Every part from WALL on is firm. INLAY is the second colour of a floor, and RUNNER its carpet.
WALL, FLOOR, CEILING, TRIM, PILLAR, STAIR, INLAY, RUNNER, FRIEZE = range(6, 15)
COUNT = 15
