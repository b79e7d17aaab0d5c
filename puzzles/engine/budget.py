from puzzles.engine.errors import BudgetError


class Budget:
    """A stock of work, counted and never timed, so one seed ends the same way on any machine.

    Genres scale their charges so that a unit is about ten microseconds on one current core.
    """

    __slots__ = ("left",)

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise BudgetError("the search ran out of its work budget before it had an answer")
