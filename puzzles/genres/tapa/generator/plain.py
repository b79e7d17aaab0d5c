"""Grow a wall, put a clue on every other cell, then take clues away."""

from random import Random

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.generation import thin
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa.generator.layout import grow_wall, reaches_everywhere
from puzzles.genres.tapa.solver.grader import grading_of, moves
from puzzles.genres.tapa.solver.search import completions
from puzzles.genres.tapa.state.clues import clues_by_window
from puzzles.genres.tapa.state.lattice import Lattice, bits, lattice_of
from puzzles.genres.tapa.state.position import Clue, Position
from puzzles.genres.tapa.techniques.direct import Found, propagate, ring_pair
from puzzles.genres.tapa.techniques.lookahead import probe

DEEPEST_WHAT_IF = 4
"""The most rounds that a what-if may take. A longer chain is too much to hold in mind."""


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    lattice = lattice_of(recipe.size)
    wall = grow_wall(lattice, rng, budget)
    if not reaches_everywhere(lattice, wall):
        return None
    solvability = Solvability(lattice, wall, recipe.difficulty, budget)
    if not solvability.is_enough(list(solvability.clues)):
        return None
    position = solvability.start(thin(solvability.clues, solvability.is_enough, rng))
    path = list(moves(position, budget))
    deepest = max(move.depth for move in path)
    if recipe.difficulty == Difficulty.HARD and not 0 < deepest <= DEEPEST_WHAT_IF:
        return None
    return GradedPuzzle(position.grid(), position.solution(), grading_of(path, position))


class Solvability:
    """Tells whether a grade's techniques find one wall from ever fewer of its clues.

    The techniques end in the same place whatever their order, so this takes the quickest one,
    and uses its knowledge of the wall to stop early.
    """

    def __init__(self, lattice: Lattice, wall: int, grade: Difficulty, budget: Budget) -> None:
        self.lattice, self.wall, self.grade, self.budget = lattice, wall, grade, budget
        texts = clues_by_window(lattice.stride)
        self.clues = {
            bit: Clue.at(lattice, bit, texts[wall >> lattice.corner(bit) & lattice.ring])
            for bit in bits(lattice.everything ^ wall)
        }
        self.last_enough = lattice.everything

    def start(self, kept: list[int]) -> Position:
        self.budget.spend(1 + len(kept) // self.lattice.pace)
        return Position(self.lattice, {bit: self.clues[bit] for bit in kept})

    def is_enough(self, kept: list[int]) -> bool:
        """Whether these clues, which must be among the last that were enough, find the wall."""
        position = self.start(kept)
        # A dropped clue tells only of these cells, so once they are known the rest will follow.
        lost = self.lattice.around(self.last_enough ^ position.clue_cells)
        propagate(position, self.budget, medium=False)
        if position.blank & lost and self.grade != Difficulty.EASY:
            propagate(position, self.budget)
        if position.blank & lost and self.grade == Difficulty.HARD:
            self._apply_hard_techniques(position, lost)
        if position.blank & lost:
            return False
        self.last_enough = position.clue_cells
        return True

    def _apply_hard_techniques(self, position: Position, lost: int) -> None:
        if self._has_second_solution(position, self.lattice.around(lost)):
            return
        while position.blank & lost and (found := self._hard_step(position)):
            position.mark(*found)
            propagate(position, self.budget)

    def _has_second_solution(self, position: Position, window: int) -> bool:
        """Is there another solution that differs from the wall only within `window`?"""
        outside = position.blank & ~window
        rest = position.assuming(outside & self.wall, outside & ~self.wall)
        return len(completions(rest, 2, self.budget)) > 1

    def _hard_step(self, position: Position) -> Found | None:
        if found := ring_pair(position, self.budget):
            return found
        # Only marks that differ from the wall are probed, since no other can fail.
        blank, wall = position.blank, self.wall
        wrong = next(probe(position, blank & ~wall, blank & wall, self.budget), None)
        return (wrong.dot, wrong.shade) if wrong else None
