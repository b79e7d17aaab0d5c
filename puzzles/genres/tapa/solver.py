"""Exhaustive search."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.search import search
from puzzles.genres.tapa.deduction import settle
from puzzles.genres.tapa.position import Position


@dataclass(slots=True)
class Node:
    position: Position

    def settle(self, budget: Budget) -> bool:
        return settle(self.position, budget)

    def cases(self) -> list[Self]:
        position = self.position
        rings = [c for c in position.clues.values() if c.ring & position.blank]
        if rings:
            clue = min(rings, key=lambda clue: len(position.arrangements(clue)))
            splits = [(way, clue.ring & ~way) for way in position.arrangements(clue)]
        else:
            bit = position.blank & -position.blank
            splits = [(0, bit), (bit, 0)] if bit else []
        return [type(self)(position.assuming(*split)) for split in splits]

    def marks(self) -> Marks:
        return self.position.marks()


def solutions(grid: Grid, limit: int, budget: Budget) -> list[Marks]:
    return list(islice(search(Node(Position.of(grid)), budget), limit))
