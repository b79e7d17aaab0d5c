import pytest

from puzzles.engine.hints import patterns_of
from puzzles.genres import get_genre
from puzzles.play.levels import practice_kind
from puzzles.play.models import Attempt
from tests.factories import get_pool, solve, stock, stock_level
from tests.play.requests import read, refusal, start


def states(api, genre):
    return [level["state"] for level in api.get(f"/api/v1/levels/{genre}/").json()]


def begin(api, genre, level):
    return Attempt.objects.get(pk=start(api, "level", genre, level=level).json()["id"])


def test_a_solve_unlocks_the_next_level_and_no_more(api, genre_name):
    stock_level(genre_name, 1)
    stock_level(genre_name, 2)
    first = begin(api, genre_name, 1)
    assert refusal(start(api, "level", genre_name, level=2)) == (403, "level_locked")

    solve(first)

    assert states(api, genre_name)[:3] == ["solved", "open", "locked"]
    assert read(api, first, "result/").json()["next"]["request"]["level"] == 2
    assert begin(api, genre_name, 2).level == 2
    assert start(api, "level", genre_name, level=3).status_code == 403


def test_each_genre_has_its_own_ladder(api):
    stock_level("tapa", 1)
    solve(begin(api, "tapa", 1))

    assert states(api, "shakashaka") == ["open", *["locked"] * 11]
    assert len(states(api, "tapa")) == 8


def test_a_level_is_replayed_on_fresh_boards_that_use_its_technique(api):
    stock("shakashaka", "5x5", "easy", count=4)
    stock_level("shakashaka", 1, count=2)

    first, second = solve(begin(api, "shakashaka", 1)), begin(api, "shakashaka", 1)

    assert first.puzzle != second.puzzle
    assert "clue-zero" in set(first.puzzle.techniques) & set(second.puzzle.techniques)


def test_practice_asks_the_pool_for_its_technique(api):
    assert start(api, "practice", technique="agree").status_code == 503
    assert get_pool("shakashaka", "7x7", "hard").wanted_technique == "agree"

    [puzzle] = stock("shakashaka", "7x7", "hard", technique="agree")

    assert start(api, "practice", technique="agree").json()["grid"] == puzzle.grid


def test_every_technique_is_practised_at_its_own_grade(genre_name):
    genre = get_genre(genre_name)

    grades = [practice_kind(genre, technique.name).difficulty for technique in genre.techniques]

    assert grades == [technique.grade for technique in genre.techniques]


@pytest.mark.parametrize("path", ["levels/sudoku/", "dailies/sudoku/"])
def test_an_unknown_genre_is_not_found(api, path):
    assert api.get(f"/api/v1/{path}").status_code == 404


def test_the_api_gives_each_level_a_title_and_lists_the_genres_patterns(api, genre_name):
    levels = api.get(f"/api/v1/levels/{genre_name}/").json()
    [genre] = [each for each in api.get("/api/v1/genres/").json() if each["name"] == genre_name]

    assert all(level["title"] for level in levels)
    assert [(each["name"], each["title"]) for each in genre["patterns"]] == [
        (pattern.name, pattern.title) for pattern in patterns_of(get_genre(genre_name))
    ]
