"""Grow a wall, clue every other cell, then thin the clues."""

from random import Random

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.generation import thin
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa.clues import clues_by_window
from puzzles.genres.tapa.deduction import grade, steps
from puzzles.genres.tapa.frame import bits, frame_of
from puzzles.genres.tapa.position import Clue, Position


def draft(recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
    frame = frame_of(recipe.size)
    wall = rng.choice(list(bits(frame.everything)))
    while wall.bit_count() < 0.55 * recipe.size.area:
        wall |= rng.choice(
            list(bits(frame.beside(wall) & ~wall & ~frame.fourth_cells(wall))) or [0]
        )
        budget.spend()
    texts = clues_by_window(frame.stride)
    clues = {
        bit: Clue.at(frame, bit, texts[wall >> frame.corner(bit) & frame.ring])
        for bit in bits(frame.everything ^ wall)
    }

    def works(kept: list[int]) -> bool:
        position = Position(frame, {bit: clues[bit] for bit in kept})
        list(steps(position, budget, recipe.difficulty))
        return not position.blank

    if not works(list(clues)):
        return None
    grid = Position(frame, {bit: clues[bit] for bit in thin(clues, works, rng)}).grid()
    grading, solution = grade(grid, budget)
    if grading.difficulty == Difficulty.HARD and "what-if" not in grading.techniques:
        return None
    return GradedPuzzle(grid, solution, grading) if solution else None
