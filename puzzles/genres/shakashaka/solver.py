"""Exhaustive search, for the boards that no technique settles."""

from dataclasses import dataclass
from itertools import islice

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.search import search
from puzzles.genres.shakashaka.options import SPLIT
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, holds


@dataclass(slots=True)
class Branch:
    position: Position
    guess: list[Fact]

    def settle(self, budget: Budget) -> bool:
        self.position = self.position.copy()
        budget.spend(len(self.position.options) // 200)
        return self.position.ban(self.guess, MEDIUM, budget)

    def cases(self) -> list["Branch"]:
        options = self.position.options
        cell = min(self.position.open_cells(), key=lambda c: len(SPLIT[options[c]]), default=None)
        if cell is None:
            return []
        return [Branch(self.position, [holds(cell, o)]) for o in reversed(SPLIT[options[cell]])]

    def marks(self) -> Marks:
        return self.position.solution()


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    position = Position.of(grid)
    if not position.settle(MEDIUM, budget):
        return []
    return list(islice(search(Branch(position, []), budget), limit))
