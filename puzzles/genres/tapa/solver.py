"""Exhaustive search, which branches where clues are tight and where it has failed before."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.search import search
from puzzles.genres.tapa.frame import bits, first
from puzzles.genres.tapa.position import Clue, Position
from puzzles.genres.tapa.techniques import LOWER, BrokenRuleError, settle

MEMORY = 0.97


class Trouble:
    """How often each clue has been close to a dead end. Recent ones count for more."""

    def __init__(self, position: Position) -> None:
        self.scores = dict.fromkeys(position.clues, 1.0)
        self.step = 1.0

    def blame(self, clue_cells: int) -> None:
        for bit in bits(clue_cells):
            self.scores[bit] += self.step
        self.step = min(self.step / MEMORY, 1e100)


@dataclass(slots=True)
class Node:
    position: Position
    trouble: Trouble
    branched_on: int = 0

    def settle(self, budget: Budget) -> bool:
        position = self.position
        try:
            settle(position, LOWER, budget)
        except BrokenRuleError as error:
            nearby = position.frame.around(error.args[0]) & position.clue_cells
            self.trouble.blame(nearby | self.branched_on)
            return False
        return True

    def cases(self) -> list[Self]:
        position = self.position
        frame, blank = position.frame, position.blank
        if not blank:
            return []
        if unfinished := frame.around(blank) & position.clue_cells:
            clue = max(bits(unfinished), key=lambda bit: self._promise(bit, unfinished))
            cell = self._evenest_cell(position.clues[clue], unfinished)
        else:
            clue, cell = 0, first(frame.beside(position.shaded) & blank or blank)
        return [
            type(self)(position.assuming(*marks), self.trouble, clue)
            for marks in ((cell, 0), (0, cell))
        ]

    def marks(self) -> Marks:
        return self.position.marks()

    def _promise(self, bit: int, unfinished: int) -> float:
        """High for a clue with few arrangements, whose blanks bear on much else."""
        position = self.position
        clue = position.clues[bit]
        blanks = clue.ring & position.blank
        nearby = position.frame.around(blanks)
        clues, known = nearby & unfinished, nearby & ~position.blank
        bearing = blanks.bit_count() * clues.bit_count() * known.bit_count()
        return self.trouble.scores[bit] * bearing / (len(position.local_arrangements(clue)) - 1)

    def _evenest_cell(self, clue: Clue, unfinished: int) -> int:
        """The blank that comes closest to halving a clue's arrangements, favouring shared ones."""
        position = self.position
        ways = position.arrangements(clue)

        def lopsidedness(bit: int) -> int:
            shading = len([way for way in ways if way & bit])
            clues = position.frame.around(bit) & unfinished
            return abs(2 * shading - len(ways)) - 2 * clues.bit_count()

        return min(bits(clue.ring & position.blank), key=lopsidedness)


def completions(position: Position, limit: int, budget: Budget) -> list[Marks]:
    return list(islice(search(Node(position, Trouble(position)), budget), limit))


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    return completions(Position.of(grid), limit, budget)
