"""Exhaustive search, which branches where clues are tight and where it has failed before."""

from dataclasses import dataclass
from typing import Self

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.search import find_solutions
from puzzles.genres.tapa.state.lattice import bits, first
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import ConflictError, propagate

ACTIVITY_GROWTH = 1.03
MAX_INCREMENT = 1e100
"""The largest increment, which keeps the scores finite however long a search runs."""


class Activity:
    """How often each clue has been close to a conflict. Recent ones count for more."""

    def __init__(self, position: Position) -> None:
        self.scores = dict.fromkeys(position.clues, 1.0)
        self.increment = 1.0

    def bump(self, clue_cells: int) -> None:
        for bit in bits(clue_cells):
            self.scores[bit] += self.increment
        self.increment = min(self.increment * ACTIVITY_GROWTH, MAX_INCREMENT)


@dataclass(slots=True)
class SearchNode:
    """A position in the search, and the clue whose ring was filled to reach it."""

    position: Position
    activity: Activity
    branched_on: int = 0

    def propagate(self, budget: Budget) -> bool:
        position = self.position
        budget.spend(len(position.clues) // position.lattice.pace)
        try:
            propagate(position, budget)
        except ConflictError as error:
            nearby = position.lattice.around(error.cells) & position.clue_cells
            self.activity.bump(nearby | self.branched_on)
            return False
        return True

    def cases(self) -> list[Self]:
        position = self.position
        lattice, blank = position.lattice, position.blank
        if not blank:
            return []
        if unfinished := lattice.around(blank) & position.clue_cells:
            bit = _most_promising(position, unfinished, self.activity)
            clue = position.clues[bit]
            cells, ways = clue.ring & blank, position.arrangements(clue)
        else:
            bit, cells = 0, first(lattice.beside(position.shaded) & blank or blank)
            ways = [cells, 0]
        return [
            type(self)(position.assuming(cells & way, cells & ~way), self.activity, bit)
            for way in ways
        ]

    def marks(self) -> Marks:
        return self.position.solution()


def _most_promising(position: Position, unfinished: int, activity: Activity) -> int:
    """An active clue with few arrangements, whose blanks bear on much else."""
    around, known = position.lattice.around, ~position.blank
    best, choice = 0.0, 0
    for bit in bits(unfinished):
        clue = position.clues[bit]
        blanks = clue.ring & position.blank
        near = around(blanks)
        bearing = blanks.bit_count() * (near & unfinished).bit_count() * (near & known).bit_count()
        promise = activity.scores[bit] * bearing / (len(position.local_arrangements(clue)) - 1)
        if promise > best:
            best, choice = promise, bit
    return choice


def completions(position: Position, limit: int, budget: Budget) -> list[Marks]:
    return find_solutions(SearchNode(position, Activity(position)), limit, budget)


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    return completions(Position.of(grid), limit, budget)
