from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import OPEN, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.formats.reader import read_puzzles
from puzzles.genres.tapa import GENRE
from puzzles.genres.tapa.solver import search
from puzzles.genres.tapa.state.clues import clues_by_window
from tests.corpus import read_corpus
from tests.genres.tapa.boards import (
    accepted_by_the_checker,
    budget,
    clue_cells,
    drawn,
    with_token,
)
from tests.genres.tapa.sat_model import sat_solutions

CLUES = [*sorted(set(clues_by_window(4).values())), "?", "?,?", "1,?", "3,?", "1,?,?", "?,?,?,?"]
NO_LIMIT = 10**6


def assert_all_three_agree(grid):
    accepted = accepted_by_the_checker(grid)
    assert sorted(GENRE.solutions(grid, NO_LIMIT, budget())) == sorted(accepted)
    assert set(sat_solutions(grid, NO_LIMIT)) == accepted


@pytest.mark.parametrize("cell", [(0, 0), (0, 1), (1, 2), (2, 2), (1, 1)])
def test_every_clue_in_a_corner_on_an_edge_and_in_the_middle_agrees_with_enumeration(cell):
    for clue in CLUES:
        assert_all_three_agree(with_token(as_grid(["..."] * 3), cell, clue))


@pytest.mark.parametrize(
    "picture",
    [
        ". . . . / . . . . / . . . .",
        "2 2 . . / . . . . / . . . .",
        ". . . . / . 3 1,2 . / . . . .",
        ". . . . / . 7 . . / . . ? .",
        "0 . . . / . . 2,? . / . . . .",
        ". . . . . . / . ? ? . . 1",
        "? ? / ? ?",
        "0 0 / 0 0",
    ],
)
def test_clues_beside_clues_agree_with_enumeration(picture):
    assert_all_three_agree(drawn(picture)[0])


def test_random_small_boards_agree_with_enumeration():
    rng = Random(1)
    for _ in range(30):
        rows, cols = rng.choice([(3, 4), (4, 3), (2, 6), (6, 2)])
        grid = as_grid([OPEN * cols] * rows)
        for cell in rng.sample([(r, c) for r in range(rows) for c in range(cols)], 3):
            grid = with_token(grid, cell, rng.choice(["?", "?", "?,?", "1,1", "1", "2", "3"]))
        assert_all_three_agree(grid)


def test_four_runs_of_one_join_up_where_there_is_room():
    grid = with_token(as_grid([OPEN * 5] * 5), (2, 2), "1,1,1,1")

    found = GENRE.solutions(grid, NO_LIMIT, budget())

    assert found
    assert sorted(found) == sorted(sat_solutions(grid, NO_LIMIT))
    assert not any(GENRE.check(grid, marks) for marks in found)


def test_every_published_puzzle_is_proved_to_have_just_its_solution():
    for record in read_corpus("tapa"):
        grid, solution = as_grid(record["grid"]), tuple(record["solution"])
        assert GENRE.check(grid, solution) == [], record["id"]
        assert GENRE.solutions(grid, 2, budget()) == [solution], record["id"]
        assert analyse(GENRE, grid).solutions == (solution,), record["id"]


def test_published_puzzles_with_a_clue_removed_or_changed_count_as_the_sat_model_does():
    rng, counts = Random(1), set()
    for record in read_corpus("tapa"):
        grid = as_grid(record["grid"])
        token = rng.choice([OPEN, "?", rng.choice(CLUES)])
        grid = with_token(grid, rng.choice(clue_cells(grid)), token)
        found = analyse(GENRE, grid).solutions
        assert len(found) == len(sat_solutions(grid)), record["id"]
        assert not any(GENRE.check(grid, marks) for marks in found)
        counts.add(len(found))

    assert counts == {0, 1, 2}


def test_the_search_cell_by_cell_agrees_with_enumeration(monkeypatch):
    monkeypatch.setattr(search, "TURNS", ())

    for clue in CLUES:
        grid = with_token(as_grid(["..."] * 3), (0, 1), clue)
        found = GENRE.solutions(grid, NO_LIMIT, budget())
        assert sorted(found) == sorted(accepted_by_the_checker(grid))


def test_no_published_board_takes_much_work_to_prove():
    for record in read_corpus("tapa"):
        assert GENRE.solutions(as_grid(record["grid"]), 2, Budget(100_000)), record["id"]


def test_a_board_that_rests_on_the_walls_connection_is_proved_with_little_work():
    [entry] = read_puzzles("tapa/10/10/ga8ha8ha8zibmhafh6zjbmhaehalzia8ha8ha8g")

    assert GENRE.solutions(entry.grid, 2, Budget(5_000)) == list(sat_solutions(entry.grid))


def test_the_largest_empty_board_has_several_solutions():
    assert len(analyse(GENRE, as_grid([OPEN * 50] * 50)).solutions) == 2


def test_a_large_open_board_is_refused_when_the_budget_runs_out():
    grid = as_grid(["1" if r % 2 == c % 3 == 0 else OPEN for c in range(50)] for r in range(50))

    with pytest.raises(BudgetError):
        analyse(GENRE, grid, units=10_000)
