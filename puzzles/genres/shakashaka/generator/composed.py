"""Draw an idea, anneal a board towards it, and mend the board wherever its hints do not flow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.flow import LONGEST_WALKTHROUGH, OPENING_HINTS, UNITS_PER_HINT, are_spread
from puzzles.engine.genre import Composer, Genre
from puzzles.engine.hints import solve_path, techniques_shown
from puzzles.engine.reasoning import GradedPuzzle, Hint
from puzzles.engine.recipe import Recipe
from puzzles.genres.shakashaka.generator.annealer import Annealer, Sketch
from puzzles.genres.shakashaka.generator.criteria import SYMMETRY
from puzzles.genres.shakashaka.generator.ideas import Idea
from puzzles.genres.shakashaka.guide import GRADE_OF
from puzzles.genres.shakashaka.state.options import IS_OPEN, holds
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

VERSION = 1
WALKS_PER_DRAFT = 12


def composer_for(genre: Genre) -> Composer:
    return Composer(VERSION, partial(draft, genre), options=(SYMMETRY,))


def draft(genre: Genre, recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    idea = Idea.draw(recipe, rng)
    annealer = Annealer(idea, recipe.size, recipe.difficulty, rng, budget)
    for sketch in islice(annealer.sketches(), WALKS_PER_DRAFT):
        picture, numbers = sketch.picture, sketch.numbers
        grid, solution = picture.grid(numbers), picture.lattice.solution(picture.options)
        hints = []
        for hint in solve_path(genre, grid, solution, recipe.difficulty):
            budget.spend(UNITS_PER_HINT)
            hints.append(hint)
        techniques = techniques_shown(genre, hints)
        if snags := _snags(sketch, recipe.difficulty, hints, budget):
            if not sum(map(annealer.mend, snags)):
                break
        elif recipe.technique in (None, *techniques):
            grading = replace(genre.grade(grid, budget)[0], techniques=techniques)
            return GradedPuzzle(grid, solution, grading, idea.name(picture, numbers))
    return None


def _snags(sketch: Sketch, grade: Difficulty, hints: Sequence[Hint], budget: Budget) -> list[int]:
    """The cells at which the hints fail to flow."""
    lattice = sketch.picture.lattice
    cells = [lattice.index(*hint.cell) for hint in hints]
    snags = [cell for n, cell in enumerate(cells) if not _is_easily_followed(hints[n], n)]
    if grade is Difficulty.HARD:
        stalls = _stalls(sketch, cells, budget)
        if not are_spread([lattice.cell(stall) for stall in stalls]):
            snags += stalls[:1]
    return snags


def _is_easily_followed(hint: Hint, number: int) -> bool:
    grade, steps = GRADE_OF.get(hint.technique), len(hint.walkthrough)
    if number < OPENING_HINTS:
        return steps == 1 and grade in (Difficulty.EASY, Difficulty.MEDIUM)
    return grade is not None and steps <= LONGEST_WALKTHROUGH


def _stalls(sketch: Sketch, cells: Sequence[int], budget: Budget) -> list[int]:
    """Those of the hints' cells that medium could not have settled from the marks before them."""
    position, stalls = sketch.picture.puzzle(sketch.numbers), []
    position.propagate(MEDIUM, budget)
    for cell in cells:
        if IS_OPEN[position.options[cell]]:
            stalls.append(cell)
            position.prune([holds(cell, sketch.picture.options[cell])], MEDIUM, budget)
    return stalls
