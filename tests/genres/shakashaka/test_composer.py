import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from puzzles.engine.board import GRADES, OPEN, Size, apply_changes, open_cells
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError, GenerationError, RecipeError
from puzzles.engine.flow import are_spread
from puzzles.engine.generation import generate
from puzzles.engine.hints import solve_path, techniques_shown
from puzzles.engine.messages import Message
from puzzles.engine.recipe import Recipe, Style
from puzzles.engine.validation import blank_marks
from puzzles.genres.shakashaka import GENRE
from puzzles.genres.shakashaka.generator.annealer import Annealer
from puzzles.genres.shakashaka.generator.ideas import ANY_NUMBER, Idea
from puzzles.genres.shakashaka.generator.plain import stalled_cells
from puzzles.genres.shakashaka.generator.route import OPENING_CELLS
from puzzles.genres.shakashaka.generator.showpieces import Showpiece, ShowpiecePainter
from puzzles.genres.shakashaka.generator.symmetries import DIAGONAL, HALF_TURN, MIRROR, QUARTER_TURN
from puzzles.genres.shakashaka.state.lattice import lattice_of
from puzzles.genres.shakashaka.state.options import TRIANGLE
from puzzles.genres.shakashaka.state.position import Position
from tests.genres.shakashaka.boards import picture_of, plenty
from tests.genres.shakashaka.sat_model import sat_solutions

EASY, MEDIUM, HARD = GRADES
KINDS = [
    *((size, grade) for size in ("6x8", "10x10") for grade in GRADES),
    ("6x6", EASY),
    ("6x6", MEDIUM),
    ("14x7", MEDIUM),
]
# One level for each technique. Boards under 6×6 stay plain.
LEVELS = {lv.technique: lv for lv in GENRE.lineup.levels[::-1] if min(lv.kind.size) >= 6}


def recipe_for(size, grade, technique=None, **options):
    return Recipe(Size.parse(str(size)), grade, technique, options, Style.COMPOSED)


@cache
def composed(size, grade):
    return generate(GENRE, recipe_for(size, grade), "test")


def first_sketch(idea, recipe, seed):
    annealer = Annealer(idea, recipe.size, recipe.difficulty, Random(seed), plenty())
    return next(annealer.sketches(), None)


def black_cells(grid):
    return {(r, c) for r, row in enumerate(grid) for c, token in enumerate(row) if token != OPEN}


def stalled(grid, grade, marks=None):
    return stalled_cells(Position.of(grid, marks), grade, plenty())


@pytest.mark.parametrize(("size", "grade"), KINDS)
def test_a_composed_board_is_unique_and_needs_just_its_grade(size, grade):
    puzzle = composed(size, grade)
    picture = picture_of(puzzle.solution)

    assert Size.of(puzzle.grid) == Size.parse(size)
    assert sat_solutions(puzzle.grid) == [puzzle.solution]
    assert stalled(puzzle.grid, grade) == []
    for lower in GRADES[: grade.rank]:
        assert any(picture.options[cell] & TRIANGLE for cell in stalled(puzzle.grid, lower))


@pytest.mark.parametrize("size", [size for size, grade in KINDS if grade is HARD])
def test_medium_stalls_early_and_in_two_places_on_a_composed_hard_board(size):
    puzzle, lattice = composed(size, HARD), lattice_of(Size.parse(size))
    marks, stalls = blank_marks(GENRE, puzzle.grid), []

    for hint in solve_path(GENRE, puzzle.grid, puzzle.solution, HARD):
        if lattice.index(*hint.cell) in stalled(puzzle.grid, MEDIUM, marks):
            stalls.append(hint.cell)
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])

    assert are_spread(stalls)
    assert len(stalled(puzzle.grid, MEDIUM)) > len(list(open_cells(puzzle.grid))) / 2


@pytest.mark.parametrize("level", LEVELS.values(), ids=lambda level: f"level-{level.number}")
def test_a_composed_board_shows_its_levels_technique(level):
    size, grade = level.kind.size, level.kind.difficulty

    puzzle = generate(GENRE, recipe_for(size, grade, level.technique), "test")

    hints = solve_path(GENRE, puzzle.grid, puzzle.solution, grade)
    assert puzzle.grading.techniques == techniques_shown(GENRE, hints)
    assert level.technique in puzzle.grading.techniques


@pytest.mark.parametrize(("size", "grade"), [("7x7", EASY), ("6x8", MEDIUM), ("8x8", MEDIUM)])
def test_composed_symmetry_turns_the_black_cells_but_not_the_solution(size, grade):
    puzzle = generate(GENRE, recipe_for(size, grade, symmetry=True), "test")

    black = [token != OPEN for row in puzzle.grid for token in row]
    triangles = [mark in "1234" for mark in "".join(puzzle.solution)]
    assert black == black[::-1]
    assert triangles != triangles[::-1]
    assert puzzle.idea == "Black cells that match after a half turn"


@pytest.mark.parametrize("grade", [EASY, MEDIUM])
@pytest.mark.parametrize("seed", range(6))
def test_a_composed_number_stays_only_for_the_grade_or_the_mix(grade, seed):
    recipe = recipe_for("8x8", grade)
    idea = replace(Idea.draw(recipe, Random(seed)), symmetry=None, palette=ANY_NUMBER)
    sketch = first_sketch(idea, recipe, seed)
    picture, numbers = sketch.picture, sketch.numbers
    shown = Counter(numbers.values())

    for cell, number in numbers.items():
        rest = {other: n for other, n in numbers.items() if other != cell}
        assert (
            stalled(picture.grid(rest), grade)
            or len(stalled(picture.grid(rest), EASY))
            > 64 - len(picture.black_cells) - OPENING_CELLS
            or len(numbers) <= idea.quota(picture)
            or (number == 0 and shown[0] <= idea.zeros)
            or (number > 2 and shown[3] + shown[4] <= idea.high)
            or (number == 4 and shown[4] <= idea.fours)
        )


def keeps(move):
    def is_true(grid):
        cells, last = black_cells(grid), len(grid) - 1
        return {move(row, col, last) for row, col in cells} == cells

    return is_true


def shows(*numbers):
    return lambda grid: {token for row in grid for token in row} - {OPEN, "#"} == set(numbers)


def has_lone_black_cells(grid):
    pairs = combinations(black_cells(grid), 2)
    return all(max(abs(a - c), abs(b - d)) > 1 for (a, b), (c, d) in pairs)


IDEAS = {
    "Black cells that match after a half turn": (
        {"symmetry": HALF_TURN},
        keeps(lambda row, col, last: (last - row, last - col)),
    ),
    "Black cells that match after a quarter turn": (
        {"symmetry": QUARTER_TURN},
        keeps(lambda row, col, last: (last - col, row)),
    ),
    "Black cells that mirror left and right": (
        {"symmetry": MIRROR},
        keeps(lambda row, col, last: (row, last - col)),
    ),
    "Black cells that mirror across a diagonal": (
        {"symmetry": DIAGONAL},
        keeps(lambda row, col, last: (col, row)),
    ),
    "No numbers at all": ({"palette": (), "black": 12, "numbered_percent": 0}, shows()),
    "Only 2s": ({"palette": (2,)}, shows("2")),
    "Only 1s and 3s": ({"palette": (1, 3)}, shows("1", "3")),
    "Only 2s, 3s and 4s": ({"palette": (2, 3, 4), "high": 4}, shows("2", "3", "4")),
    "A number on every black cell": (
        {"numbered_percent": 100},
        lambda grid: not any("#" in row for row in grid),
    ),
    "Lone black cells": ({}, has_lone_black_cells),
    "Every number from 0 to 4": ({"touching": 2, "zeros": 1, "fours": 1}, shows(*"01234")),
}
PLAIN_IDEA = Idea(
    symmetry=None,
    palette=ANY_NUMBER,
    showpieces=(),
    black=9,
    touching=0,
    cornered=0,
    edge_percent=50,
    numbered_percent=70,
    high=2,
    fours=0,
    zeros=0,
    large_percent=40,
    dead=2,
)


@pytest.mark.parametrize("name", IDEAS)
def test_the_name_of_a_composed_idea_is_true_of_its_board(name):
    idea = replace(PLAIN_IDEA, **IDEAS[name][0])
    sketches = (first_sketch(idea, recipe_for("8x8", MEDIUM), seed) for seed in range(30))

    for sketch in filter(None, sketches):
        given = idea.name(sketch.picture, sketch.numbers)
        if given in IDEAS:
            assert isinstance(given, Message)
            assert IDEAS[given][1](sketch.picture.grid(sketch.numbers))
        if given == name:
            return
    pytest.fail(f"no board was named {name!r}")


def test_showpieces_lie_side_by_side_and_outlast_repainting():
    lattice = lattice_of(Size(10, 10))
    showpieces = [Showpiece((2, 5), lattice.cells), Showpiece((1, 3), lattice.cells, nested=True)]
    painter, picture = ShowpiecePainter(lattice, Random(1), plenty()).begin(showpieces)

    for cell in lattice.cells:
        picture = painter.repaint(picture, cell) or picture

    assert {(2, 5), (1, 3)} <= set(picture.tilted)
    assert GENRE.check(picture.grid({}), lattice.solution(picture.options)) == []


def test_an_upright_showpiece_is_a_room_of_white_cells():
    lattice = lattice_of(Size(10, 10))
    room = Showpiece((3, 4), [lattice.index(4, 4)], upright=True)

    picture = ShowpiecePainter(lattice, Random(1), plenty()).begin([room])[1]

    assert [row[2:6] for row in lattice.solution(picture.options)[3:6]] == ["...."] * 3


def test_a_large_composed_board_has_a_showpiece_in_every_quarter():
    lattice = lattice_of(Size(20, 20))

    showpieces = Idea.draw(recipe_for("20x20", MEDIUM), Random(0)).showpieces

    regions = [piece.region for piece in showpieces if not (piece.nested or piece.upright)]
    assert [len(region) for region in regions] == [100] * 4
    assert sorted(cell for region in regions for cell in region) == lattice.cells


def test_a_composed_seed_gives_one_puzzle_under_any_hash_seed():
    code = (
        "from tests.genres.shakashaka.test_composer import MEDIUM, composed;"
        "print(composed('10x10', MEDIUM).grid)"
    )
    run = partial(subprocess.check_output, [sys.executable, "-c", code], text=True)

    printed = run(env=os.environ | {"PYTHONHASHSEED": "1"}, cwd=Path(__file__).parents[3])

    assert printed.strip() == str(composed("10x10", MEDIUM).grid)


def test_a_composed_draft_stops_soon_after_its_budget_ends():
    budget = Budget(5_000)

    with pytest.raises(BudgetError):
        GENRE.composer.draft(recipe_for("20x20", HARD), Random(0), budget)

    assert budget.left > -1_000


def test_a_composed_request_that_is_not_met_says_what_it_was():
    with pytest.raises(GenerationError, match="composed hard 6x6 Shakashaka with symmetry"):
        generate(GENRE, recipe_for("6x6", HARD, symmetry=True), "test", units=500)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (recipe_for("5x5", EASY), "from 6 to 20 cells a side"),
        (recipe_for("8x8", EASY, **{"diamond-share": 0.5}), "ask for the style plain"),
    ],
)
def test_the_composer_refuses_what_only_plain_offers(recipe, cause):
    with pytest.raises(RecipeError, match=cause):
        generate(GENRE, recipe, "test")
