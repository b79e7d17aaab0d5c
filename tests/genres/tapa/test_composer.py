import os
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

from puzzles.engine.board import GRADES, OPEN, Difficulty, Size
from puzzles.engine.errors import GenerationError
from puzzles.engine.flow import flows
from puzzles.engine.generation import generate
from puzzles.engine.messages import Message
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe, Style
from puzzles.genres.tapa import GENRE
from puzzles.genres.tapa.generator.ideas import SYMMETRY_NAMES, draw_idea
from puzzles.genres.tapa.generator.shapes import SHAPES
from puzzles.genres.tapa.generator.themes import POPULARITY, theme_name
from puzzles.genres.tapa.state.clues import clues_by_window
from tests.genres.tapa.boards import budget, clue_cells, with_token
from tests.genres.tapa.sat_model import sat_solutions

EASY, MEDIUM, HARD = GRADES
TEN = Size(10, 10)


def recipe(size, difficulty, technique=None, **options):
    options = {name.replace("_", "-"): value for name, value in options.items()}
    return Recipe(Size(*size), difficulty, technique, options, Style.COMPOSED)


@cache
def composed(size, difficulty, seed=0, **conditions):
    return generate(GENRE, recipe(size, difficulty, **conditions), str(seed))


def sample():
    return [composed(TEN, MEDIUM, seed) for seed in range(40)]


def clues_of(puzzle):
    return [puzzle.grid[row][col] for row, col in clue_cells(puzzle.grid)]


def keeps(puzzle, move):
    """Whether a move takes the cells with clues to themselves. It may count from the far sides."""
    (rows, cols), cells = Size.of(puzzle.grid), set(clue_cells(puzzle.grid))
    return cells == {move(row, col, rows - 1 - row, cols - 1 - col) for row, col in cells}


def half_turn(row, col, far_row, far_col):
    return far_row, far_col


def quarter_turn(row, col, far_row, far_col):
    return col, far_row


def mirror(row, col, far_row, far_col):
    return row, far_col


@pytest.mark.parametrize(
    ("size", "difficulty"),
    [
        *product([Size(6, 6), Size(9, 9), Size(7, 12)], GRADES),
        (Size(20, 6), EASY),
        (Size(20, 20), MEDIUM),
        (Size(13, 13), HARD),
    ],
    ids=str,
)
def test_a_composed_board_is_unique_by_sat_and_has_its_grade(size, difficulty):
    puzzle = composed(size, difficulty)

    assert Size.of(puzzle.grid) == size
    assert GENRE.check(puzzle.grid, puzzle.solution) == []
    assert sat_solutions(puzzle.grid) == [puzzle.solution]
    assert GENRE.grade(puzzle.grid, budget()) == (puzzle.grading, puzzle.solution)
    assert puzzle.grading.difficulty == difficulty
    assert ("what-if" in puzzle.grading.techniques) == (difficulty == HARD)


@pytest.mark.parametrize(
    "level",
    [level for level in GENRE.lineup.levels if level.technique],
    ids=lambda at: at.technique,
)
def test_a_composed_board_can_teach_each_levels_technique(level):
    assert level.technique in composed(*level.kind, technique=level.technique).grading.techniques


@pytest.mark.parametrize("size", [Size(6, 6), Size(9, 9), Size(7, 10)], ids=str)
def test_symmetry_asks_for_clue_cells_that_a_half_turn_keeps(size):
    assert all(keeps(composed(size, MEDIUM, seed, symmetry=True), half_turn) for seed in range(4))


@pytest.mark.parametrize(("difficulty", "most"), [(EASY, 3), (MEDIUM, 2), (HARD, 5)])
@pytest.mark.parametrize("symmetry", [False, True])
def test_clue_values_limits_the_different_clues(difficulty, most, symmetry):
    puzzle = composed((8, 8), difficulty, clue_values=most, symmetry=symmetry)

    assert len(set(clues_of(puzzle))) <= most
    assert puzzle.grading.difficulty == difficulty
    assert keeps(puzzle, half_turn) or not symmetry


def test_a_request_that_outlasts_its_budget_fails_with_its_conditions():
    with pytest.raises(GenerationError, match="hard 20x20 Tapa with clue-values 1 turned up"):
        generate(GENRE, recipe((20, 20), HARD, clue_values=1.0), "seed", units=50_000)


@pytest.mark.parametrize("difficulty", GRADES)
def test_a_clue_that_no_symmetry_or_shape_needs_is_needed_by_the_grade_or_the_flow(difficulty):
    puzzles = [composed((8, 8), difficulty, seed) for seed in range(8)]
    loose = [p for p in puzzles if not (keeps(p, half_turn) or keeps(p, mirror))]

    assert loose
    for puzzle in loose:
        for cell in clue_cells(puzzle.grid):
            grid = with_token(puzzle.grid, cell, OPEN)
            grading, solution = GENRE.grade(grid, budget())
            if grading.difficulty.rank <= difficulty.rank:
                assert difficulty == HARD
                assert not flows(GENRE, GradedPuzzle(grid, solution, grading), budget())


def test_a_symmetric_board_keeps_no_twins_that_it_could_lose_together():
    puzzles = [puzzle for puzzle in sample() if puzzle.idea == "Half-turn symmetry"]

    assert puzzles
    for puzzle in puzzles:
        for row, col in clue_cells(puzzle.grid):
            grid = with_token(with_token(puzzle.grid, (row, col), OPEN), (9 - row, 9 - col), OPEN)
            assert GENRE.grade(grid, budget())[0].difficulty.rank > MEDIUM.rank


@pytest.mark.parametrize(
    ("clues", "name"),
    [
        ("1,3 1,3", "Every clue is 1,3"),
        ("3 3,3", "Only 3s"),
        ("5 3 3,3", "Only 3s and 5s"),
        ("1,2 7 2", "Only 1s, 2s and 7s"),
        ("1,2 3 4 3", "Only 3 different clues"),
        ("1 3 5 7 1,3", "Only odd numbers"),
        ("0 2 4 6 2,2", "Only even numbers"),
        ("1 1,2 1,3 1,4 1,1,1", "A 1 in every clue"),
        ("1,2 1,3 2,4 3,3 1,5", "Two numbers in every clue"),
        ("1 2 3 4 5", "One number in every clue"),
        ("1 2 3 4 1,5", ""),
    ],
)
def test_a_theme_is_named_for_what_all_the_clues_share(clues, name):
    assert theme_name(clues.split()) == name


def is_in_pairs(puzzle, steps):
    cells = set(clue_cells(puzzle.grid))
    ring = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
    touching = [[(r, c) for r, c in ring if (row + r, col + c) in cells] for row, col in cells]
    return all(len(others) == 1 and sum(map(abs, others[0])) == steps for others in touching)


def has_shape(puzzle, shape):
    cells = set(clue_cells(puzzle.grid))
    return any(cells.issuperset(shape.cells(TEN, Random(seed))) for seed in range(50))


LAYOUTS = {
    "Half-turn symmetry": lambda puzzle: keeps(puzzle, half_turn),
    "Quarter-turn symmetry": lambda puzzle: keeps(puzzle, quarter_turn),
    "Mirror symmetry": lambda puzzle: keeps(puzzle, mirror),
    "Symmetry in two mirrors": lambda puzzle: keeps(puzzle, mirror) and keeps(puzzle, half_turn),
    "Clues in pairs": lambda puzzle: is_in_pairs(puzzle, 1),
    "Clues in slanting pairs": lambda puzzle: is_in_pairs(puzzle, 2),
    **{shape.name: lambda puzzle, shape=shape: has_shape(puzzle, shape) for shape in SHAPES},
}


def test_a_boards_idea_is_a_message_that_is_true_of_it():
    for puzzle in sample():
        assert isinstance(puzzle.idea, Message) or not puzzle.idea
        if puzzle.idea in LAYOUTS:
            assert LAYOUTS[puzzle.idea](puzzle)
        else:
            assert puzzle.idea == theme_name(clues_of(puzzle))


def test_boards_differ_in_their_ideas():
    ideas = {puzzle.idea for puzzle in sample()}

    assert "" in ideas
    assert len(ideas & set(SYMMETRY_NAMES.values()) - {""}) >= 2
    assert ideas & {shape.name for shape in SHAPES}
    assert len(ideas - set(LAYOUTS) - {""}) >= 3


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)
def test_a_shape_lies_on_the_board_and_a_half_turn_keeps_it(shape):
    for rows, cols in product(range(shape.least_side, 21), repeat=2):
        cells = set(shape.cells(Size(rows, cols), Random(rows * cols)))

        assert len(cells) >= 6
        assert cells <= set(product(range(rows), range(cols)))
        assert cells == {(rows - 1 - row, cols - 1 - col) for row, col in cells}


def test_any_clue_may_be_drawn_and_every_idea_has_some():
    ideas = [draw_idea(recipe(TEN, Difficulty.MEDIUM), Random(seed)) for seed in range(300)]

    assert all(idea.prices and idea.groups() for idea in ideas)
    assert {clue for idea in ideas for clue in idea.prices} == set(POPULARITY)
    assert set(POPULARITY) == set(clues_by_window(11).values())


def test_each_quarter_of_a_large_board_has_its_share_of_wall_and_of_clues():
    puzzle = composed(Size(20, 20), MEDIUM)
    for rows, cols in product((range(10), range(10, 20)), repeat=2):
        cells = list(product(rows, cols))
        clues = [puzzle.grid[row][col] for row, col in cells if puzzle.grid[row][col] != OPEN]

        assert sum(puzzle.solution[row][col] == "#" for row, col in cells) >= 35
        assert len(clues) >= 8
        assert len(set(clues)) >= len(set(clues_of(puzzle))) / 3


SCRIPT = """
from puzzles.engine.board import GRADES, Size
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe, Style
from puzzles.genres.tapa import GENRE

for seed, grade in enumerate(GRADES * 2):
    print(generate(GENRE, Recipe(Size(8, 8), grade, style=Style.COMPOSED), str(seed)))
"""


def test_composed_boards_do_not_depend_on_hash_order():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", SCRIPT],
            cwd=Path(__file__).parents[3],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }

    assert len(outputs) == 1
