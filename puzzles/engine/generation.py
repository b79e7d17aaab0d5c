"""Seeded, budgeted generation. A request is met exactly, or it fails."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import TypeVar

from puzzles.engine.board import GRADES
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError, GenerationError, RecipeError
from puzzles.engine.flow import flows
from puzzles.engine.genre import Composer, Genre, composer_of
from puzzles.engine.reasoning import GradedPuzzle, Grading
from puzzles.engine.recipe import Recipe, Style

T = TypeVar("T")

BASE_BUDGET = 500_000
BUDGET_PER_CELL = 10_000
COMPOSED_BUDGET_FACTOR = 5


def generate(
    genre: Genre,
    recipe: Recipe,
    seed: str,
    units: int | None = None,
    budget_class: type[Budget] = Budget,
) -> GradedPuzzle:
    """Make the one puzzle that `seed` stands for. A `budget_class` can watch the work."""
    validate_recipe(genre, recipe)
    rng = Random(seed)
    maker, composed = _maker(genre, recipe), recipe.style == Style.COMPOSED
    if units is None:
        units = BASE_BUDGET + BUDGET_PER_CELL * recipe.size.area
        units *= COMPOSED_BUDGET_FACTOR if composed else 1
    budget = budget_class(units)
    with suppress(BudgetError):
        while True:
            budget.spend()
            puzzle = maker.draft(recipe, rng, budget)
            if puzzle is None or not _meets(recipe, puzzle.grading):
                continue
            if not composed or flows(genre, puzzle, budget):
                return puzzle
    raise GenerationError(
        f"no {_describe(genre, recipe)} turned up within the work budget: "
        "try another seed, another size or fewer conditions"
    )


def thin(clues: Iterable[T], still_works: Callable[[list[T]], bool], rng: Random) -> list[T]:
    """Drop clues in random order, keeping only those without which the board stops working.

    One pass leaves every clue needed, since fewer clues never make a board easier.
    """
    kept = list(clues)
    for clue in rng.sample(kept, len(kept)):
        rest = [other for other in kept if other != clue]
        if still_works(rest):
            kept = rest
    return kept


def validate_recipe(genre: Genre, recipe: Recipe) -> None:
    maker = _maker(genre, recipe)
    name = f"composed {genre.title}" if recipe.style == Style.COMPOSED else genre.title
    if any(side not in maker.sides for side in recipe.size):
        raise RecipeError(
            f"{name} is generated from {maker.sides[0]} to {maker.sides[-1]} cells a side, "
            f"so {recipe.size} is out of range"
        )
    if recipe.difficulty not in GRADES:
        raise RecipeError(f"{recipe.difficulty} is only a grade for imported puzzles")
    within_grade = [t.name for t in genre.techniques if t.grade.rank <= recipe.difficulty.rank]
    if recipe.technique is not None and recipe.technique not in within_grade:
        raise RecipeError(
            f"{recipe.difficulty} {genre.title} has no technique {recipe.technique!r}: "
            f"choose from {', '.join(within_grade)}"
        )
    options = {option.name: option for option in maker.options}
    for key, value in recipe.options.items():
        if key not in options:
            composer = composer_of(genre)
            styles = {Style.PLAIN: genre.options, Style.COMPOSED: composer and composer.options}
            others = [style for style, own in styles.items() if key in {o.name for o in own or ()}]
            advice = f" in this style: ask for the style {others[0]}" if others else ""
            raise RecipeError(f"{genre.title} has no option {key}{advice}")
        if (limits := options[key].bounds) and not limits[0] <= value <= limits[1]:
            raise RecipeError(f"{key} must be from {limits[0]} to {limits[1]}, not {value:g}")
        if options[key].whole and value != int(value):
            raise RecipeError(f"{key} must be a whole number, not {value:g}")


def _maker(genre: Genre, recipe: Recipe) -> Genre | Composer:
    maker = composer_of(genre) if recipe.style == Style.COMPOSED else genre
    if maker is None:
        raise RecipeError(f"{genre.title} has no composed style")
    return maker


def _meets(recipe: Recipe, grading: Grading) -> bool:
    uses_technique = recipe.technique is None or recipe.technique in grading.techniques
    return grading.difficulty == recipe.difficulty and uses_technique


def _describe(genre: Genre, recipe: Recipe) -> str:
    conditions = [
        name if value is True else f"{name} {value:g}"
        for name, value in recipe.options.items()
        if value is not False
    ]
    if recipe.technique:
        conditions.append(f"the technique {recipe.technique}")
    suffix = f" with {' and '.join(conditions)}" if conditions else ""
    style = "composed " if recipe.style == Style.COMPOSED else ""
    return f"{style}{recipe.difficulty} {recipe.size} {genre.title}{suffix}"
