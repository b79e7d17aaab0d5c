"""A genre written to the protocol of f222af9 still loads and works."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from puzzles import genres
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.budget import Budget
from puzzles.engine.generation import generate
from puzzles.engine.hints import solve_path
from puzzles.engine.recipe import Recipe


@pytest.fixture
def tally(monkeypatch):
    monkeypatch.setattr(
        genres, "__path__", [*genres.__path__, str(Path(__file__).parent / "genres")]
    )
    genres.genre_names.cache_clear()
    yield genres.get_genre("tally")
    genres.genre_names.cache_clear()
    genres.get_genre.cache_clear()


def test_a_released_genre_is_registered_generated_searched_and_hinted(tally):
    puzzle = generate(tally, Recipe(Size(4, 4), Difficulty.EASY), "seed")
    hints = list(solve_path(tally, puzzle.grid, puzzle.solution))

    assert tally in genres.all_genres()
    assert tally.solutions(puzzle.grid, 2, Budget(1000)) == [puzzle.solution]
    assert [hint.technique for hint in hints] == ["count"] * 12


def test_the_solve_command_explains_a_puzzle_of_a_released_genre(tally):
    out = StringIO()

    call_command("solve", "https://puzz.link/p?tally/3/2/1h2h", "--steps", "--json", stdout=out)

    report = json.loads(out.getvalue())
    assert report["solution"] == [".#.", ".##"]
    assert report["steps"][0]["text"] == "The row shades 1 cell, which decides row 1, column 2."
