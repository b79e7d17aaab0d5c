"""A small position for each technique."""

from random import Random

from puzzles.engine.board import Difficulty, Size, apply_changes
from puzzles.engine.budget import Budget
from puzzles.engine.guide import Illustration
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa.generator import draft
from puzzles.genres.tapa.hints import deduce


def illustrate(technique: str) -> Illustration:
    rng, budget = Random(1), Budget(10**7)
    while True:
        if puzzle := draft(Recipe(Size(5, 5), Difficulty.HARD), rng, budget):
            marks: tuple[str, ...] = (".....",) * 5
            while hint := deduce(puzzle.grid, marks, budget):
                if hint.technique == technique:
                    return Illustration(puzzle.grid, marks, hint)
                marks = apply_changes(marks, [(*hint.cell, hint.mark)])
