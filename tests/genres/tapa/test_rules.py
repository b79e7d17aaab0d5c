import pytest

from puzzles.genres.tapa import GENRE
from tests.genres.tapa.boards import drawn


def found(judge, picture):
    return [(violation.rule, *violation.cells) for violation in judge(*drawn(picture))]


@pytest.mark.parametrize(
    "picture",
    [
        ". . / . .",
        "0 . / . .",
        "3 # / # #",
        "# 5 # / # # #",
        "# # # / # 8 # / # # #",
        "# # . / # 3 . / . . .",
        "# # . / # 4 . / # . .",
        "# # # / # 7 # / # . #",
        "# # # / # ? # / # # #",
        "2 2 / # #",
        "# # # # # / # . # . # / # # 1,1,? # # / . . . . .",
    ],
)
def test_the_checker_accepts_a_wall_that_keeps_every_rule(picture):
    assert found(GENRE.check, picture) == []


@pytest.mark.parametrize(
    ("picture", "violations"),
    [
        ("0 # / . .", [("clue", (0, 0))]),
        ("? . / . .", [("clue", (0, 0))]),
        ("1,? # / . #", [("clue", (0, 0))]),
        ("# # . / # 1,2 . / . . .", [("clue", (1, 1))]),
        ("3 3 / # #", [("clue", (0, 0)), ("clue", (0, 1))]),
        ("# # / # #", [("pool", (0, 0), (0, 1), (1, 0), (1, 1))]),
        ("# . / . #", [("split", (1, 1))]),
        ("# . # / . . #", [("split", (0, 0))]),
        ("# . # / . 1,1,1,1 . / # . #", [("split", (0, 2)), ("split", (2, 0)), ("split", (2, 2))]),
    ],
)
def test_the_checker_names_the_rule_and_its_cells(picture, violations):
    assert found(GENRE.check, picture) == violations


@pytest.mark.parametrize(
    ("picture", "violations"),
    [
        ("3 . / . .", []),
        ("3 o / . .", [("clue", (0, 0))]),
        ("1 # / . #", [("clue", (0, 0))]),
        ("? o / o .", []),
        ("? o / o o", [("clue", (0, 0))]),
        ("4 . / . .", [("clue", (0, 0))]),
        ("# . / . #", []),
        ("# o / o #", [("split", (1, 1))]),
        ("# 1,1 # / . o .", [("split", (0, 2))]),
        (
            "# # o # / # # o 0",
            [("clue", (1, 3)), ("pool", (0, 0), (0, 1), (1, 0), (1, 1)), ("split", (0, 3))],
        ),
    ],
)
def test_a_board_in_play_clashes_only_where_no_blank_can_help(picture, violations):
    assert found(GENRE.clashes, picture) == violations
