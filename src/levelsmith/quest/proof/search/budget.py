"""The limit on the work of one proof."""

# In steps of the search, each about one look at one passage. It takes a few seconds to spend.
BUDGET = 500_000_000
# So many steps are not worth compiling for. Plain Python takes a tenth of a second at most.
FEW_STEPS = 30_000


class OutOfBudgetError(Exception):
    """The plays are too many to search."""


class Budget:
    def __init__(self, steps: int = BUDGET) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError
