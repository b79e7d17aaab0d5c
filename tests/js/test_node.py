"""The front end's code that needs no browser, run under Node."""

import json
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from puzzles.engine.board import BLANK, DOT, Difficulty, Size, apply_changes, open_cells
from puzzles.engine.errors import GridError
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe
from puzzles.engine.validation import validate_grid
from puzzles.genres import genre_names, get_genre
from tests.support.programs import find_program

HERE = Path(__file__).parent
SIZES = [Size(5, 5), Size(6, 6), Size(5, 8), Size(8, 6), Size(9, 9)]
PUZZLES = 20
BOARDS_PER_PUZZLE = 150


def node(*arguments, stdin=None):
    command = [find_program("node"), *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("path", sorted(HERE.glob("*.test.js")), ids=lambda path: path.name)
def test_the_javascript_unit_tests_pass(path):
    assert "# pass 0" not in node("--test", "--test-reporter=tap", path)


def part_filled(genre, puzzle, rng):
    """A solution with some cells blank and some wrong, from nearly empty to untouched."""
    blank, wrong = rng.choice([0, 0.05, 0.2, 0.5, 0.9]), rng.choice([0, 0.03, 0.1, 0.4, 1])
    changes = []
    for row, col in open_cells(puzzle.grid):
        mark = puzzle.solution[row][col].replace(BLANK, DOT)
        if rng.random() < wrong:
            mark = rng.choice([DOT, *genre.mark_names])
        changes.append((row, col, BLANK if rng.random() < blank else mark))
    return apply_changes(puzzle.solution, changes)


def with_unknowns(genre, grid, rng):
    """Generators write no `?`, so some go in wherever the genre reads them."""
    rows = [
        [token[:-1] + "?" if token != "." and rng.random() < 0.3 else token for token in tokens]
        for tokens in grid
    ]
    with suppress(GridError):
        return validate_grid(genre, rows)
    return grid


def boards_of(genre):
    rng = Random(genre.name)
    for number in range(PUZZLES):
        puzzle = generate(genre, Recipe(SIZES[number % len(SIZES)], Difficulty.EASY), str(number))
        grid = with_unknowns(genre, puzzle.grid, rng) if number % 2 else puzzle.grid
        for _ in range(BOARDS_PER_PUZZLE):
            yield grid, part_filled(genre, puzzle, rng)


def plain(violations):
    return [[violation.rule, list(map(list, violation.cells))] for violation in violations]


@pytest.mark.parametrize("name", genre_names())
def test_the_browser_finds_the_same_clashes_as_python(name):
    genre = get_genre(name)
    boards = list(boards_of(genre))

    answer = json.loads(node(HERE / "judge.js", stdin=json.dumps({"name": name, "boards": boards})))

    assert answer["rules"] == genre.rules
    assert (set(answer["marks"]), answer["clueMark"]) == (set(genre.mark_names), genre.clue_mark)
    for board, verdict in zip(boards, answer["verdicts"], strict=True):
        assert verdict == [plain(genre.clashes(*board)), plain(genre.check(*board))], board
    assert {rule for clashes, _ in answer["verdicts"] for rule, _ in clashes} == set(genre.rules)
    assert [[], []] in answer["verdicts"]
