"""Draw an idea, set clues that keep to it, and take away those that the board can spare."""

from random import Random

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.flow import are_spread
from puzzles.engine.generation import thin
from puzzles.engine.genre import Composer
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa.generator.annealer import Annealer, Trial
from puzzles.genres.tapa.generator.ideas import CLUE_VALUES, SYMMETRY, Idea, draw_idea
from puzzles.genres.tapa.generator.sketch import Reasoner
from puzzles.genres.tapa.guide import WHAT_IF
from puzzles.genres.tapa.solver.grader import Move, grading_of, moves
from puzzles.genres.tapa.state.position import Position

TRIES_PER_IDEA = 3
"""With fewer, the ideas that come easily would crowd out the others."""


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    idea = draw_idea(recipe, rng)
    reasoner = Reasoner(idea.lattice, recipe.difficulty, budget)
    annealer = Annealer(idea, reasoner, rng)
    # Where few clues are asked for, most failures are the fault of the clues that were drawn.
    for _ in range(1 if CLUE_VALUES.name in recipe.options else TRIES_PER_IDEA):
        trial = annealer.run()
        if trial is None:
            continue
        position = _thinned(trial, idea, reasoner, rng)
        path = list(moves(position, budget))
        if recipe.difficulty != Difficulty.HARD or _is_hard_twice(path, position):
            name = idea.name(clue.text for clue in position.clues.values())
            return GradedPuzzle(
                position.grid(), position.solution(), grading_of(path, position), name
            )
    return None


def _thinned(trial: Trial, idea: Idea, reasoner: Reasoner, rng: Random) -> Position:
    """A blank board with the shape, and only the groups that the reasoning needs."""
    full = trial.sketch

    def start(groups: list[int]) -> Position:
        cells = idea.plan.shape + sum(groups)
        return Position(idea.lattice, {c: clue for c, clue in full.clues.items() if c & cells})

    def is_enough(groups: list[int]) -> bool:
        position = start(groups)
        sketch = reasoner.solve(position.clue_cells, position.clues, full.what_ifs)
        return not reasoner.explore(sketch, sketch.end.blank, full.end.shaded).end.blank

    return start(thin(trial.groups, is_enough, rng))


def _is_hard_twice(path: list[Move], position: Position) -> bool:
    hard = [move for move in path if move.technique.grade == Difficulty.HARD]
    cells = [position.lattice.cells(move.shade | move.dot)[0] for move in hard]
    return any(move.technique is WHAT_IF for move in hard) and are_spread(cells)


COMPOSER = Composer(version=1, draft=draft, options=(SYMMETRY, CLUE_VALUES))
