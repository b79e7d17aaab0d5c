from itertools import product
from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import OPEN, Difficulty, Size, apply_changes, as_grid, open_cells
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.validation import blank_marks
from puzzles.genres.shakashaka import GENRE, rules
from puzzles.genres.shakashaka.solver import search
from puzzles.genres.shakashaka.techniques.tables import Memo
from tests.corpus import read_corpus
from tests.genres.shakashaka.boards import loose_board, plenty
from tests.genres.shakashaka.sat_model import sat_solutions

EVERY = 10**6


@pytest.fixture(params=["depth-first", "clause-learning"])
def each_search(request, monkeypatch):
    monkeypatch.setattr(
        search, "QUICK_SEARCH_UNITS", 10**8 if request.param == "depth-first" else 0
    )


def empty(rows, cols):
    return as_grid([OPEN * cols] * rows)


@pytest.mark.parametrize("board", [".. ..", "... ..#", ".. .. ..", "#.. .1. #.#", "2.. ..# #.#"])
def test_the_solver_and_the_checker_agree_on_every_marking(board):
    grid = as_grid(board.split())
    cells, blank = list(open_cells(grid)), blank_marks(GENRE, grid)
    markings = (
        apply_changes(blank, [(*cell, mark) for cell, mark in zip(cells, marks, strict=True)])
        for marks in product("o1234", repeat=len(cells))
    )

    accepted = [
        tuple(row.replace("o", ".") for row in marks)
        for marks in markings
        if not any(rules.bad_shapes(marks)) and not any(rules.bad_numbers(grid, marks))
    ]

    assert sorted(GENRE.solutions(grid, EVERY, plenty())) == sorted(accepted)


@pytest.mark.parametrize("seed", range(12))
def test_the_checker_takes_every_solution_and_a_neighbour_only_if_it_is_one(seed):
    _, grid = loose_board(seed)
    found = GENRE.solutions(grid, EVERY, plenty())
    cells, rng = list(open_cells(grid)), Random(seed)

    for solution in found[:5]:
        assert GENRE.check(grid, solution) == []
        for _ in range(5):
            near = apply_changes(solution, [(*rng.choice(cells), rng.choice(".1234"))])
            assert (GENRE.check(grid, near) == []) == (near in found)


@pytest.mark.parametrize(
    ("size", "pictures"),
    {"2x2": 2, "3x3": 3, "3x4": 5, "4x4": 23, "4x5": 34, "5x5": 89, "6x6": 1354}.items(),
)
def test_an_empty_board_has_its_known_count_of_pictures(each_search, size, pictures):
    found = GENRE.solutions(empty(*Size.parse(size)), EVERY, plenty())

    assert len(set(found)) == len(found) == pictures


@pytest.mark.parametrize(("size", "pictures"), {"6x8": 18_609, "7x7": 20_039}.items())
def test_depth_first_search_finds_the_known_count_of_pictures_on_a_large_empty_board(
    monkeypatch, size, pictures
):
    monkeypatch.setattr(search, "QUICK_SEARCH_UNITS", 10**8)

    assert len(set(GENRE.solutions(empty(*Size.parse(size)), EVERY, plenty()))) == pictures


@pytest.mark.parametrize("seed", range(20))
def test_all_solutions_of_a_loose_board_are_those_of_the_sat_model(each_search, seed):
    _, grid = loose_board(seed)

    assert sorted(GENRE.solutions(grid, EVERY, plenty())) == sorted(sat_solutions(grid, EVERY))


def test_every_published_puzzle_has_just_its_stored_solution():
    for entry in read_corpus("shakashaka"):
        assert analyse(GENRE, as_grid(entry["grid"])).solutions == (tuple(entry["solution"]),)


def test_published_puzzles_with_clues_changed_count_as_the_sat_model_does():
    rng, counts = Random(1), set()
    small = [e["grid"] for e in read_corpus("shakashaka") if Size.of(e["grid"]).area <= 200]
    for rows in rng.sample(small, 60):
        tokens = [list(row) for row in rows]
        numbers = [(r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t.isdigit()]
        for row, col in rng.sample(numbers, min(len(numbers), 2)):
            tokens[row][col] = rng.choice("######.12")
        grid = as_grid(tokens)

        count = len(analyse(GENRE, grid).solutions)

        assert count == len(sat_solutions(grid))
        counts.add(count)
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("board", ["1# ##", "4. ..", "0. 2.", "#3# ### ..."])
def test_a_number_that_cannot_be_met_leaves_no_solution(board):
    assert analyse(GENRE, as_grid(board.split())).solutions == ()


def test_a_board_with_no_white_cell_is_solved_as_it_stands():
    assert analyse(GENRE, as_grid(["0#", "##"])).puzzle.grading.difficulty == Difficulty.EASY


def test_the_largest_empty_board_gets_an_answer_within_the_budget():
    assert len(analyse(GENRE, empty(50, 50)).solutions) == 2


def test_clause_learning_stops_at_its_budget():
    with pytest.raises(BudgetError):
        GENRE.solutions(empty(9, 9), EVERY, Budget(2000))


def test_a_memo_never_outgrows_its_bound():
    table = Memo(str, limit=10)

    assert [table[key] for key in range(25)] == [str(key) for key in range(25)]
    assert len(table) <= 10
