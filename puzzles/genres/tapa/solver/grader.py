"""Grade a board by its solve path. Hints walk the same path."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.guide import Technique
from puzzles.engine.reasoning import Grading
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.state.lattice import first
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import (
    ConflictError,
    bridge,
    no_pool,
    ring,
    ring_pair,
    unreachable,
)
from puzzles.genres.tapa.techniques.lookahead import what_if

ONE_CELL_AT_A_TIME = (
    (guide.NO_POOL, no_pool),
    (guide.UNREACHABLE, unreachable),
    (guide.BRIDGE, bridge),
    (guide.RING_PAIR, ring_pair),
)

EFFORT = {"ring": 1, "no-pool": 1, "unreachable": 2, "bridge": 3, "ring-pair": 6, "what-if": 8}
EFFORT_PER_ROUND = 3


class Move(NamedTuple):
    """The cells that one use of a technique marks. Only a what-if has a depth."""

    technique: Technique
    shade: int
    dot: int
    depth: int = 0

    @property
    def effort(self) -> int:
        return EFFORT[self.technique.name] + EFFORT_PER_ROUND * self.depth


def next_move(position: Position, budget: Budget) -> Move | None:
    """The simplest deduction.

    All but `ring` mark one cell, as a hint does, since that cell may open a simpler way to the
    rest. So a board is graded by exactly the techniques that its hints use.
    """
    if found := ring(position, budget):
        return Move(guide.RING, *found)
    for technique, apply in ONE_CELL_AT_A_TIME:
        if found := apply(position, budget):
            shade, dot = found
            return Move(technique, first(shade), 0 if shade else first(dot))
    if wrong := what_if(position, budget):
        return Move(guide.WHAT_IF, wrong.dot, wrong.shade, wrong.depth)
    return None


def moves(position: Position, budget: Budget) -> Iterator[Move]:
    """Mark the position until it is finished or no technique applies."""
    while move := next_move(position, budget):
        position.mark(move.shade, move.dot)
        yield move


def grade(grid: Grid, budget: Budget) -> tuple[Grading, Marks | None]:
    position = Position.of(grid)
    path: list[Move] = []
    with suppress(ConflictError):
        path.extend(moves(position, budget))
        if not position.blank:
            return grading_of(path, position), position.solution()
    return grading_of(path, position, Difficulty.EXPERT), None


def grading_of(
    path: list[Move], position: Position, at_least: Difficulty = Difficulty.EASY
) -> Grading:
    names = {move.technique.name for move in path}
    used = [technique for technique in guide.TECHNIQUES if technique.name in names]
    difficulty = max([at_least, *(t.grade for t in used)], key=lambda grade: grade.rank)
    effort = sum(move.effort for move in path) / position.lattice.size.area
    return Grading(difficulty, tuple(technique.name for technique in used), round(effort, 3))
