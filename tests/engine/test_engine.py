from random import Random

import pytest

from puzzles.engine.board import Difficulty, Size, apply_changes, as_grid, changes_between
from puzzles.engine.errors import GridError, RecipeError, UnknownGenreError
from puzzles.engine.generation import generate, thin
from puzzles.engine.genre import violation_text
from puzzles.engine.recipe import Recipe
from puzzles.engine.symmetry import grid_fingerprint, solution_fingerprint
from puzzles.engine.validation import validate_grid
from puzzles.engine.words import counted
from puzzles.genres import get_genre

SHAKASHAKA = get_genre("shakashaka")


@pytest.mark.parametrize("text", ["6x8", "6X8", " 6 × 8 "])
def test_a_size_is_rows_then_columns(text):
    assert Size.parse(text) == Size(rows=6, cols=8)


@pytest.mark.parametrize("text", ["", "6", "6x", "-6x8", "6x8x2", "٦x٨"])
def test_text_that_is_not_rows_by_columns_is_refused_as_a_size(text):
    with pytest.raises(GridError, match="ROWSxCOLS"):
        Size.parse(text)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "no rows"),
        (["...", "..", "..."], "row 2 is short"),
        (["...", ".", "..."], "it has 1 cell, not 3"),
        (["..", "..."], "row 2 is long"),
        (["..."], "under the size limit"),
        (["." * 51] * 2, "over the size limit"),
        (["..", ".7"], "row 2, column 2: .* is not a Shakashaka"),
    ],
)
def test_a_malformed_grid_is_told_its_cause(rows, cause):
    with pytest.raises(GridError, match=cause):
        validate_grid(SHAKASHAKA, rows)


def test_the_changes_between_two_boards_turn_one_into_the_other():
    before, after = ("o.#", "12."), ("..#", "14o")

    assert changes_between(before, after) == [(0, 0, "."), (1, 1, "4"), (1, 2, "o")]
    assert apply_changes(before, changes_between(before, after)) == after


def test_thinning_keeps_just_the_clues_that_are_needed():
    assert thin(range(10), lambda kept: {3, 7} <= set(kept), Random(1)) == [3, 7]


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (Recipe(Size(3, 9), Difficulty.EASY), "from 4 to 20 cells a side"),
        (Recipe(Size(7, 7), Difficulty.EXPERT), "only a grade for imported puzzles"),
        (Recipe(Size(7, 7), Difficulty.EASY, "probe"), "has no technique 'probe'"),
        (Recipe(Size(7, 7), Difficulty.EASY, options={"colour": True}), "no option colour"),
        (Recipe(Size(7, 7), Difficulty.EASY, options={"diamond-share": 2.0}), "must be from"),
    ],
)
def test_a_recipe_outside_the_genre_is_refused(recipe, cause):
    with pytest.raises(RecipeError, match=cause):
        generate(SHAKASHAKA, recipe, "seed")


def test_an_unknown_genre_is_told_the_known_ones():
    with pytest.raises(UnknownGenreError, match="choose from shakashaka, tapa"):
        get_genre("__init__")


def test_stored_fingerprints_keep_their_values():
    assert (
        grid_fingerprint(SHAKASHAKA, as_grid(["1.#", "3.."])) == "d2df146df328e7793362362160f8aef5"
    )
    assert solution_fingerprint(SHAKASHAKA, ("12#", "34.")) == "05d106ce4a2fd3817ad216fe5869844f"


def test_an_added_black_cell_does_not_disguise_a_solution():
    fingerprints = {solution_fingerprint(SHAKASHAKA, ("12#", last)) for last in ("34.", "34#")}

    assert len(fingerprints) == 1


def test_a_violation_reads_as_the_sentence_of_its_rule():
    [violation] = SHAKASHAKA.clashes(as_grid(["2.", ".."]), ("#o", ".."))[:1]

    assert violation_text(SHAKASHAKA, violation) == "A number is short of triangles."


@pytest.mark.parametrize(
    ("number", "digits", "prose"),
    [(1, "1 way", "one way"), (10, "10 ways", "ten ways"), (1200, "1,200 ways", "1200 ways")],
)
def test_a_count_is_in_digits_unless_it_is_small_and_in_prose(number, digits, prose):
    assert counted(number, "way") == digits
    assert counted(number, "way", prose=True) == prose
