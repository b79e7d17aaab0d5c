from statistics import median

import pytest

from puzzles.engine.board import GRADES, Difficulty, Size, as_grid
from puzzles.engine.errors import GenerationError
from puzzles.engine.generation import generate
from puzzles.engine.hints import solve_path
from puzzles.engine.recipe import Recipe
from puzzles.genres.shakashaka import GENRE
from puzzles.genres.shakashaka.generator.criteria import MAX_DEAD_CELLS, SHARE_TOLERANCE
from puzzles.genres.shakashaka.generator.plain import stalled_cells
from puzzles.genres.shakashaka.guide import GRADE_OF
from puzzles.genres.shakashaka.state.options import TRIANGLE
from puzzles.genres.shakashaka.state.position import Position
from tests.genres.shakashaka.boards import every_step, generated, picture_of, plenty
from tests.genres.shakashaka.sat_model import sat_solutions

POOLS = [(size, difficulty) for size in GENRE.lineup.sizes for difficulty in GRADES]


@pytest.fixture(params=POOLS, ids=[f"{size}-{difficulty}" for size, difficulty in POOLS])
def puzzle(request):
    return generated(*request.param)


def stalled(grid, difficulty):
    return stalled_cells(Position.of(grid), difficulty, plenty())


def test_the_sat_model_finds_just_the_stored_solution(puzzle):
    assert sat_solutions(puzzle.grid) == [puzzle.solution]


def test_a_boards_grade_finishes_it_and_the_grade_below_leaves_a_triangle(puzzle):
    difficulty, picture = puzzle.grading.difficulty, picture_of(puzzle.solution)

    assert stalled(puzzle.grid, difficulty) == []
    for lower in GRADES[: difficulty.rank]:
        assert any(picture.options[cell] & TRIANGLE for cell in stalled(puzzle.grid, lower))


def test_every_number_is_needed_at_the_grade(puzzle):
    for row, tokens in enumerate(puzzle.grid):
        for col in (col for col, token in enumerate(tokens) if token.isdigit()):
            rows = [list(tokens) for tokens in puzzle.grid]
            rows[row][col] = "#"
            difficulty = GENRE.grade(as_grid(rows), plenty())[0].difficulty
            assert difficulty.rank > puzzle.grading.difficulty.rank


def test_the_stored_techniques_are_those_that_hints_show(puzzle):
    hints = solve_path(GENRE, puzzle.grid, puzzle.solution)

    shown = {step.technique for hint in hints for step in every_step(hint)}

    assert shown == set(puzzle.grading.techniques)
    assert max(GRADE_OF[name].rank for name in shown) == puzzle.grading.difficulty.rank


def test_no_board_is_trivial_or_has_a_large_dead_area(puzzle):
    picture = picture_of(puzzle.solution)

    assert len(picture.triangles) >= picture.lattice.size.area / 3
    assert len(picture.dead_cells) <= MAX_DEAD_CELLS


def test_ten_by_ten_boards_look_like_published_ones():
    pictures = [
        picture_of(generated(Size(10, 10), difficulty, seed).solution)
        for difficulty in (Difficulty.MEDIUM, Difficulty.HARD)
        for seed in ("test", "a", "b", "c")
    ]

    assert median(len(picture.black_cells) for picture in pictures) <= 16
    assert sum(p.large_count for p in pictures) >= 0.4 * sum(len(p.tilted) for p in pictures)


def test_a_picture_is_measured_by_its_tilted_rectangles():
    picture = picture_of(("#12#12...", "1.4.34...", "34#......"))

    assert picture.tilted == [(2, 1), (1, 1)]
    assert picture.large_count == 1
    assert picture.diamond_share == 11 / 27
    assert len(picture.dead_cells) == 6


@pytest.mark.parametrize("difficulty", GRADES)
def test_a_board_takes_less_effort_with_all_its_numbers_shown(difficulty):
    puzzle = generated(Size(10, 10), difficulty)
    picture = picture_of(puzzle.solution)

    grading, _ = GENRE.grade(picture.grid(picture.numbers), plenty())

    assert 0 < grading.effort < puzzle.grading.effort


@pytest.mark.parametrize("size", [Size(7, 7), Size(6, 8)])
def test_symmetry_keeps_the_black_cells_through_a_half_turn(size):
    recipe = Recipe(size, Difficulty.MEDIUM, options={"symmetry": True})

    black = [token != "." for row in generate(GENRE, recipe, "test").grid for token in row]

    assert black == black[::-1]


@pytest.mark.parametrize("share", [0.35, 0.7])
def test_the_diamond_share_is_met(share):
    recipe = Recipe(Size(8, 8), Difficulty.MEDIUM, options={"diamond-share": share})

    picture = picture_of(generate(GENRE, recipe, "test").solution)

    assert picture.diamond_share == pytest.approx(share, abs=SHARE_TOLERANCE)


@pytest.mark.parametrize("size", [Size(4, 4), Size(4, 20), Size(20, 4), Size(13, 13)])
def test_sizes_beyond_the_pools_can_be_generated(size):
    puzzle = generated(size, Difficulty.MEDIUM)

    assert Size.of(puzzle.grid) == size
    assert sat_solutions(puzzle.grid) == [puzzle.solution]


def test_a_request_that_cannot_be_met_fails_and_says_what_it_was():
    recipe = Recipe(Size(4, 4), Difficulty.HARD, options={"diamond-share": 0.35})

    with pytest.raises(GenerationError, match=r"hard 4x4 Shakashaka with diamond-share 0\.35"):
        generate(GENRE, recipe, "test", units=20_000)
