"""A small set of clues that cannot all hold.

Taking a clue away can change its cell's nature, and so break a board as well as mend one. A
conflict therefore has no solution whatever the cells of the other clues become.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import dist

from puzzles.engine.board import Cell, Grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.setting.analyst import Analyst, clues_in

SHARES_OF_BUDGET = 12
"""One hard question may use up only one of these."""
CENTRES_TRIED = 3


def find_conflict(analyst: Analyst, grid: Grid, budget: Budget) -> tuple[list[Cell], bool]:
    """Return a conflict of a grid with no solution, and whether each clue was shown necessary."""
    search = _ConflictSearch(analyst, grid, budget)
    with suppress(BudgetError):
        search.narrow(list(clues_in(grid)))
        # A grid has many conflicts, and one that lies close together is smaller and easier to see.
        for centre in search.best[::-1][:CENTRES_TRIED]:
            search.narrow(sorted(clues_in(grid), key=partial(dist, centre)))
    return sorted(search.best), search.is_minimal


class _ConflictSearch:
    def __init__(self, analyst: Analyst, grid: Grid, budget: Budget) -> None:
        self.analyst, self.grid, self.budget = analyst, grid, budget
        self.units_each = budget.left // SHARES_OF_BUDGET
        self.best, self.is_minimal = list(clues_in(grid)), False
        self.undecided = 0

    def narrow(self, clues: list[Cell]) -> None:
        self.undecided = 0
        needed = self._needed([], clues)
        if (len(needed), bool(self.undecided)) < (len(self.best), not self.is_minimal):
            self.best, self.is_minimal = needed, not self.undecided

    def _needed(self, taken: list[Cell], clues: list[Cell]) -> list[Cell]:
        """Junker's QuickXplain: those of `clues` that `taken` needs to fail, preferring the first.

        All of them together are known to fail.
        """
        if len(clues) <= 1:
            return clues
        early, late = clues[: len(clues) // 2], clues[len(clues) // 2 :]
        if self._fails(taken + early):
            return self._needed(taken, early)
        late = self._needed(taken + early, late)
        return late if self._fails(taken + late) else self._needed(taken + late, early) + late

    def _fails(self, clues: Sequence[Cell]) -> bool:
        with self.budget.portion(self.units_each) as part:
            if self.analyst.can_hold(self.grid, clues, part):
                return False
            if len(clues) < len(self.best):
                self.best, self.is_minimal = list(clues), False
            return True
        self.undecided += 1
        return False
