import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from statistics import mean, median

import pytest

from puzzles.engine.board import GRADES, OPEN, Difficulty, Size
from puzzles.genres.tapa import GENRE
from tests.genres.tapa.boards import budget, clue_cells, made, with_token
from tests.genres.tapa.sat_model import sat_solutions

ODD_SIZES = [Size(4, 4), Size(4, 5), Size(5, 5), Size(4, 20), Size(20, 4), Size(13, 9)]


@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize("size", [*GENRE.lineup.sizes, *ODD_SIZES, Size(20, 20)], ids=str)
def test_a_board_is_unique_by_search_and_by_sat_and_has_its_grade(size, difficulty):
    puzzle = made(size, difficulty)

    assert Size.of(puzzle.grid) == size
    assert GENRE.check(puzzle.grid, puzzle.solution) == []
    assert GENRE.solutions(puzzle.grid, 2, budget()) == [puzzle.solution]
    assert sat_solutions(puzzle.grid) == [puzzle.solution]
    assert GENRE.grade(puzzle.grid, budget()) == (puzzle.grading, puzzle.solution)
    assert puzzle.grading.difficulty == difficulty
    assert ("what-if" in puzzle.grading.techniques) == (difficulty == Difficulty.HARD)
    assert not any("?" in token for row in puzzle.grid for token in row)


@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize("size", [*GENRE.lineup.sizes, Size(4, 7)], ids=str)
def test_without_any_one_clue_the_grade_no_longer_finishes_the_board(size, difficulty):
    grid = made(size, difficulty).grid
    for cell in clue_cells(grid):
        grading, _ = GENRE.grade(with_token(grid, cell, OPEN), budget())
        assert grading.difficulty.rank > difficulty.rank


def ten_by_tens():
    return [made((10, 10), difficulty, seed) for difficulty in GRADES[1:] for seed in range(20)]


def test_boards_have_few_clues_and_many_with_several_numbers():
    clues = [[t for row in puzzle.grid for t in row if t != OPEN] for puzzle in ten_by_tens()]

    assert median(map(len, clues)) <= 18
    assert mean("," in clue for board in clues for clue in board) >= 0.35


def test_the_wall_touches_every_edge_and_enters_every_three_by_three_block():
    for wall in (puzzle.solution for puzzle in ten_by_tens()):
        assert all("#" in line for line in (*wall, *zip(*wall, strict=True)))
        for row, col in product(range(8), repeat=2):
            assert any("#" in line[col : col + 3] for line in wall[row : row + 3])


def test_effort_rises_with_the_grade():
    efforts = [mean(made((10, 10), d, seed).grading.effort for seed in range(10)) for d in GRADES]

    assert efforts[0] < efforts[1] < efforts[2]


SCRIPT = """
from puzzles.engine.generation import generate
from puzzles.engine.hints import solve_path
from puzzles.engine.recipe import Recipe
from puzzles.genres.tapa import GENRE

puzzle = generate(GENRE, Recipe(*GENRE.lineup.levels[-1].kind), "seed")
print(puzzle, list(solve_path(GENRE, puzzle.grid, puzzle.solution)))
"""


def test_puzzles_and_hints_do_not_depend_on_hash_order():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", SCRIPT],
            cwd=Path(__file__).parents[3],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }

    assert len(outputs) == 1
