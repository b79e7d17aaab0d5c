"""Draw an idea, set clues that keep to it, and take away those that the board can spare."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from random import Random

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.flow import flows
from puzzles.engine.generation import thin
from puzzles.engine.genre import Composer, Genre
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa.generator.annealer import Annealer
from puzzles.genres.tapa.generator.ideas import CLUE_VALUES, SYMMETRY, Idea, draw_idea
from puzzles.genres.tapa.generator.plain import Solvability
from puzzles.genres.tapa.generator.sketch import Reasoner, Sketch
from puzzles.genres.tapa.guide import WHAT_IF
from puzzles.genres.tapa.solver.grader import grading_of, moves
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Position

VERSION = 1
TRIES_PER_IDEA = 3
"""With fewer, the ideas that come easily would crowd out the others."""


def composer_for(genre: Genre) -> Composer:
    return Composer(VERSION, partial(draft, genre), (SYMMETRY, CLUE_VALUES))


def draft(genre: Genre, recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    idea = draw_idea(recipe, rng)
    reasoner = Reasoner(idea.lattice, recipe.difficulty, budget)
    annealer = Annealer(idea, reasoner, rng)
    # Where few clues are asked for, most failures are the fault of the clues that were drawn.
    for _ in range(1 if CLUE_VALUES.name in recipe.options else TRIES_PER_IDEA):
        if (trial := annealer.run()) is None:
            continue
        board = Board(idea, trial.sketch, reasoner)
        groups = thin(trial.groups, board.is_enough, rng)
        if recipe.difficulty != Difficulty.HARD:
            return board.puzzle(groups)
        puzzle = board.puzzle(board.thin_while_it_flows(genre, groups, rng))
        if WHAT_IF.name in puzzle.grading.techniques:
            return puzzle
    return None


@dataclass(frozen=True, slots=True)
class Board:
    """A finished sketch, seen with its shape and only some of its groups of clues."""

    idea: Idea
    sketch: Sketch
    reasoner: Reasoner

    def puzzle(self, groups: Iterable[int]) -> GradedPuzzle:
        position = self._start(groups)
        grading = grading_of(list(moves(position, self.reasoner.budget)), position)
        name = self.idea.name(clue.text for clue in position.clues.values())
        return GradedPuzzle(position.grid(), position.solution(), grading, name)

    def is_enough(self, groups: list[int]) -> bool:
        """Whether the grade's reasoning finishes the board, with only short what-ifs."""
        start, reasoner = self._start(groups), self.reasoner
        sketch = reasoner.solve(start.clue_cells, start.clues, self.sketch.what_ifs)
        return not reasoner.explore(sketch, sketch.end.blank, self.sketch.end.shaded).end.blank

    def thin_while_it_flows(self, genre: Genre, groups: list[int], rng: Random) -> list[int]:
        """A longer what-if may spare a further group, and still make a short hint."""
        lattice, budget = self.idea.lattice, self.reasoner.budget
        solvability = Solvability(lattice, self.sketch.end.shaded, Difficulty.HARD, budget)
        solvability.last_enough = self._cells(groups)

        def still_flows(rest: list[int]) -> bool:
            is_solvable = solvability.is_enough(list(bits(self._cells(rest))))
            return is_solvable and flows(genre, self.puzzle(rest), budget)

        # One pass is not enough, since a board may flow again once another group has gone.
        while (fewer := thin(groups, still_flows, rng)) != groups:
            groups = fewer
        return groups

    def _cells(self, groups: Iterable[int]) -> int:
        return self.idea.plan.shape + sum(groups)

    def _start(self, groups: Iterable[int]) -> Position:
        clues = {cell: self.sketch.clues[cell] for cell in bits(self._cells(groups))}
        return Position(self.idea.lattice, clues)
