"""Grow a wall, put a clue on every other cell, then take clues away."""

from random import Random

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.generation import thin
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa.clues import clues_by_window
from puzzles.genres.tapa.deduction import grading_of, moves
from puzzles.genres.tapa.frame import Frame, bits, frame_of
from puzzles.genres.tapa.position import Clue, Position
from puzzles.genres.tapa.solver import completions
from puzzles.genres.tapa.techniques import Found, ring_pair, settle
from puzzles.genres.tapa.walls import grow_wall, reaches_everywhere
from puzzles.genres.tapa.what_if import refutations

DEEPEST_WHAT_IF = 4
"""In rounds. A board that needs a longer chain is too much to hold in one's head."""


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    frame = frame_of(recipe.size)
    wall = grow_wall(frame, rng, budget)
    if not reaches_everywhere(frame, wall):
        return None
    trials = Trials(frame, wall, recipe.difficulty, budget)
    if not trials.finish(list(trials.clues)):
        return None
    position = trials.start(thin(trials.clues, trials.finish, rng))
    path = list(moves(position, budget))
    deepest = max(move.depth for move in path)
    if recipe.difficulty == Difficulty.HARD and not 0 < deepest <= DEEPEST_WHAT_IF:
        return None
    return GradedPuzzle(position.grid(), position.marks(), grading_of(path, position))


class Trials:
    """Tells whether a grade's techniques find one wall from ever fewer of its clues.

    The techniques end in the same place whatever their order, so this takes the quickest one,
    and uses its knowledge of the wall to stop early.
    """

    def __init__(self, frame: Frame, wall: int, grade: Difficulty, budget: Budget) -> None:
        self.frame, self.wall, self.grade, self.budget = frame, wall, grade, budget
        texts = clues_by_window(frame.stride)
        self.clues = {
            bit: Clue.at(frame, bit, texts[wall >> frame.corner(bit) & frame.ring])
            for bit in bits(frame.everything ^ wall)
        }
        self.last_enough = frame.everything

    def start(self, kept: list[int]) -> Position:
        self.budget.spend(1 + len(kept) // self.frame.pace)
        return Position(self.frame, {bit: self.clues[bit] for bit in kept})

    def finish(self, kept: list[int]) -> bool:
        """`kept` must be a part of the last clues that were enough."""
        position = self.start(kept)
        # A dropped clue tells only of these cells, so once they are known the rest will follow.
        lost = self.frame.around(self.last_enough ^ position.clue_cells)
        settle(position, self.budget, medium=False)
        if position.blank & lost and self.grade != Difficulty.EASY:
            settle(position, self.budget)
        if position.blank & lost and self.grade == Difficulty.HARD:
            self._think_hard(position, lost)
        if position.blank & lost:
            return False
        self.last_enough = position.clue_cells
        return True

    def _think_hard(self, position: Position, lost: int) -> None:
        if self._has_rival(position, self.frame.around(lost)):
            return
        while position.blank & lost and (found := self._hard_step(position)):
            position.mark(*found)
            settle(position, self.budget)

    def _has_rival(self, position: Position, window: int) -> bool:
        """Is there another solution that differs from the wall only within `window`?"""
        outside = position.blank & ~window
        rest = position.assuming(outside & self.wall, outside & ~self.wall)
        return len(completions(rest, 2, self.budget)) > 1

    def _hard_step(self, position: Position) -> Found | None:
        if found := ring_pair(position, self.budget):
            return found
        # Only an assumption that is wrong can fail.
        blank, wall = position.blank, self.wall
        wrong = next(refutations(position, blank & ~wall, blank & wall, self.budget), None)
        return (wrong.dot, wrong.shade) if wrong else None
