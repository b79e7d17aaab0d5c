"""Exhaustive search, which branches where clues are tight and where it has failed before."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.search import search
from puzzles.genres.tapa.frame import bits, first
from puzzles.genres.tapa.position import Position
from puzzles.genres.tapa.techniques import BrokenRuleError, settle

GROWTH = 1.03
CEILING = 1e100
"""Keeps the scores finite, however long a search runs."""


class Trouble:
    """How often each clue has been close to a dead end. Recent ones count for more."""

    def __init__(self, position: Position) -> None:
        self.scores = dict.fromkeys(position.clues, 1.0)
        self.step = 1.0

    def blame(self, clue_cells: int) -> None:
        for bit in bits(clue_cells):
            self.scores[bit] += self.step
        self.step = min(self.step * GROWTH, CEILING)


@dataclass(slots=True)
class Node:
    """A position in the search, and the clue whose ring was filled to reach it."""

    position: Position
    trouble: Trouble
    branched_on: int = 0

    def settle(self, budget: Budget) -> bool:
        position = self.position
        budget.spend(len(position.clues) // position.frame.pace)
        try:
            settle(position, budget)
        except BrokenRuleError as error:
            nearby = position.frame.around(error.cells) & position.clue_cells
            self.trouble.blame(nearby | self.branched_on)
            return False
        return True

    def cases(self) -> list[Self]:
        position = self.position
        frame, blank = position.frame, position.blank
        if not blank:
            return []
        if unfinished := frame.around(blank) & position.clue_cells:
            bit = _most_promising(position, unfinished, self.trouble)
            clue = position.clues[bit]
            cells, ways = clue.ring & blank, position.arrangements(clue)
        else:
            bit, cells = 0, first(frame.beside(position.shaded) & blank or blank)
            ways = [cells, 0]
        return [
            type(self)(position.assuming(cells & way, cells & ~way), self.trouble, bit)
            for way in ways
        ]

    def marks(self) -> Marks:
        return self.position.marks()


def _most_promising(position: Position, unfinished: int, trouble: Trouble) -> int:
    """A troublesome clue with few arrangements, whose blanks bear on much else."""
    around, known = position.frame.around, ~position.blank
    best, choice = 0.0, 0
    for bit in bits(unfinished):
        clue = position.clues[bit]
        blanks = clue.ring & position.blank
        near = around(blanks)
        bearing = blanks.bit_count() * (near & unfinished).bit_count() * (near & known).bit_count()
        promise = trouble.scores[bit] * bearing / (len(position.local_arrangements(clue)) - 1)
        if promise > best:
            best, choice = promise, bit
    return choice


def completions(position: Position, limit: int, budget: Budget) -> list[Marks]:
    return list(islice(search(Node(position, Trouble(position)), budget), limit))


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    return completions(Position.of(grid), limit, budget)
