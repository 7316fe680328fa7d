"""The two switchback stairs, as planned: plaza to top floor, and lowest floor to burial chamber.

. . . v v v v v v v v v . . .     Flights run in two lanes between two landings.
. . . # # # # # # # # # . . .     The first starts from the west landing.
. . . v v v v v v v v v . . .
"""

import math
from typing import NamedTuple

from levelsmith.pyramid.plan import Plan

FLIGHT_RUN = 9
# A side is the sign of x there.
WEST_SIDE, EAST_SIDE = -1, 1

_CRYPT_ROW = 2


class Switchback(NamedTuple):
    row: int
    """The row of the grids that it stands in, over the three middle columns."""
    top_y: int
    bottom_y: int

    @property
    def landings(self) -> list[tuple[int, int]]:
        """The side and height of each landing, from the top down."""
        drop = self.top_y - self.bottom_y
        flights = max(2, math.ceil(drop / (FLIGHT_RUN - 1)))
        return [
            (EAST_SIDE if i % 2 else WEST_SIDE, self.top_y - drop * i // flights)
            for i in range(flights + 1)
        ]


def descent(plan: Plan) -> Switchback:
    return Switchback(0, plan.ground_y, plan.floors[-1])


def crypt_stair(plan: Plan) -> Switchback:
    return Switchback(_CRYPT_ROW, plan.floors[0], plan.chamber_y)
