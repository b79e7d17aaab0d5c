"""Exhaustive search, which branches where it has failed before.

It first fills in a whole clue at a time, which is quickest on most boards. Where the wall's
connection matters more than the clues, that multiplies cases, so it takes turns with a
search cell by cell.
"""

from dataclasses import dataclass
from typing import ClassVar, Self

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
    """How often each cell has been close to a conflict. With `growth`, recent ones weigh more."""

    def __init__(self, scores: dict[int, float], growth: float) -> None:
        self.scores, self.growth = scores, growth
        self.cells = sum(scores)
        self.increment = 1.0

    def bump(self, cells: int) -> None:
        for bit in bits(cells & self.cells):
            self.scores[bit] += self.increment
        self.increment = min(self.increment * self.growth, MAX_INCREMENT)


@dataclass(slots=True)
class ClueNode:
    """A position in the search, and the clue whose ring was filled to reach it."""

    SCORES_PER_PASS: ClassVar[int] = 1
    """How many scores `cases` weighs in the time of one pass over the board."""

    position: Position
    activity: Activity
    branched_on: int = 0

    def propagate(self, budget: Budget) -> bool:
        position = self.position
        budget.spend(len(self.activity.scores) // self.SCORES_PER_PASS // position.lattice.pace)
        try:
            propagate(position, budget)
        except ConflictError as error:
            self.activity.bump(position.lattice.around(error.cells) | self.branched_on)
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


class CellNode(ClueNode):
    """A position in the search, and the cell that was marked to reach it."""

    SCORES_PER_PASS = 8

    def cases(self) -> list[Self]:
        """The most active blank, shaded and dotted. One in a narrow passage counts double."""
        position, activity = self.position, self.activity
        lattice, blank = position.lattice, position.blank
        if not blank:
            return []
        narrow = lattice.narrows(lattice.extent ^ (position.shaded | blank))
        best, bit = 0.0, 0
        for cell, score in activity.scores.items():
            if cell & blank and (promise := 2 * score if cell & narrow else score) > best:
                best, bit = promise, cell
        return [
            type(self)(position.assuming(shade, dot), activity, bit)
            for shade, dot in ((bit, 0), (0, bit))
        ]


def _by_clues(position: Position) -> ClueNode:
    activity = Activity(dict.fromkeys(position.clues, 1.0), ACTIVITY_GROWTH)
    return ClueNode(position.assuming(0, 0), activity)


def _by_cells(position: Position) -> ClueNode:
    around, clues = position.lattice.around, position.clue_cells
    scores = {bit: 1.0 + (around(bit) & clues).bit_count() for bit in bits(position.blank)}
    return CellNode(position.assuming(0, 0), Activity(scores, growth=1))


TURNS = ((_by_clues, 10), (_by_cells, 60), (_by_clues, 240))
"""Each start, and its units of work for each cell. The search by cells then has the rest."""


def completions(position: Position, limit: int, budget: Budget) -> list[Marks]:
    for start, units in TURNS:
        with budget.portion(units * position.lattice.size.area) as part:
            return find_solutions(start(position), limit, part)
    return find_solutions(_by_cells(position), limit, budget)


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    return completions(Position.of(grid), limit, budget)
