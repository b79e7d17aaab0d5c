import pytest

from puzzles.engine.board import as_grid
from puzzles.engine.errors import GridError
from puzzles.engine.reasoning import Violation
from puzzles.genres.shakashaka import GENRE
from puzzles.genres.shakashaka.rules import BAD_POINT, BAD_SHAPE, TOO_FEW, TOO_MANY
from tests.genres.shakashaka.boards import grid_under

LEGAL = {
    "a blank board": "... ...",
    "a diamond": "12 34",
    "a tilted rectangle round a dot": "#12 1o4 34#",
    "a tilted square": "#12# 1..2 3..4 #34#",
    "two squares that touch at a corner": ".# #.",
    "two diamonds side by side": "1212 3434",
}
WRONG_SHAPE = {
    "a white triangle": "1# ##",
    "a larger white triangle": "12 ##",
    "an L": ".. .#",
    "a ring round a hole": "... .#. ...",
    "a region pinched at a point": "... .#. ..#",
    "one diamond nested in another": "#12# 1432 3214 #34#",
    "a trapezium": "1.2 ###",
    "a parallelogram": "1.4 ###",
}


def rules_broken(violations):
    return {violation.rule for violation in violations}


@pytest.mark.parametrize("board", LEGAL.values(), ids=LEGAL)
def test_the_checker_accepts_white_rectangles(board):
    marks = tuple(board.split())

    assert GENRE.check(grid_under(marks), marks) == []


@pytest.mark.parametrize("board", WRONG_SHAPE.values(), ids=WRONG_SHAPE)
def test_a_shape_that_is_no_rectangle_fails_and_shows_its_bad_points(board):
    marks = tuple(board.split())

    assert rules_broken(GENRE.check(grid_under(marks), marks)) == {BAD_SHAPE, BAD_POINT}


def test_violations_list_their_cells_in_reading_order():
    assert GENRE.check(as_grid(["..", ".1"]), ("..", ".#")) == [
        Violation(TOO_FEW, ((1, 1),)),
        Violation(BAD_SHAPE, ((0, 0), (0, 1), (1, 0))),
        Violation(BAD_POINT, ((0, 0), (0, 1), (1, 0), (1, 1))),
    ]


@pytest.mark.parametrize(
    ("marks", "rules"),
    [
        (("#..", "...", "..#"), set()),
        (("#1.", "...", "..#"), set()),
        (("#1.", "1..", "..#"), {TOO_MANY}),
        (("#o.", "o..", "..#"), {TOO_FEW}),
    ],
)
def test_a_number_clashes_only_once_it_cannot_be_met(marks, rules):
    clashes = GENRE.clashes(as_grid(["1..", "...", "..#"]), marks)

    assert rules_broken(clashes) - {BAD_POINT} == rules


def test_a_region_shows_no_clash_while_one_of_its_cells_is_blank():
    grid = as_grid(["..", ".#"])

    assert BAD_SHAPE not in rules_broken(GENRE.clashes(grid, ("oo", ".#")))
    assert BAD_SHAPE in rules_broken(GENRE.clashes(grid, ("oo", "o#")))


def test_a_point_is_marked_when_no_filling_of_the_blanks_can_save_it():
    grid = as_grid(["..", ".."])

    assert GENRE.clashes(grid, ("1.", "..")) == []
    assert Violation(BAD_POINT, ((0, 0),)) in GENRE.clashes(grid, ("2.", ".."))


def test_a_clue_that_is_out_of_range_is_named_in_the_error():
    with pytest.raises(GridError, match="'5' is not a Shakashaka clue"):
        GENRE.read_clue("5")
