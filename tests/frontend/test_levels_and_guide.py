import pytest

from frontend.lessons import lessons
from puzzles.genres import all_genres, get_genre
from puzzles.play.models import Mode
from tests.drills.requests import work_through
from tests.factories import backdate, make_attempt, solve, stock_level
from tests.frontend.pages import json_attributes, links, words

pytestmark = pytest.mark.django_db
each_genre = pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)


@each_genre
def test_how_to_play_has_the_rules_the_tips_and_each_patterns_picture_and_drills(client, genre):
    response = client.get(f"/how-to-play/{genre.name}/")
    summaries = [pattern.summary for pattern in genre.patterns]
    for sentence in [*genre.guide.rules, *genre.guide.tips, *summaries]:
        assert sentence in words(response)
    names = [pattern.name for pattern in genre.patterns]
    pictured = [hint["pattern"] for hint in json_attributes(response, "data-hint")]
    assert pictured[: len(names)] == names
    assert {f"/drills/{genre.name}/{name}/" for name in names} <= links(response)
    assert all(f'id="{technique.name}"' in response.text for technique in genre.techniques)


@each_genre
def test_each_level_has_its_own_title_and_a_picture_of_its_technique(client, genre):
    for level in genre.lineup.levels:
        response = client.get(f"/levels/{genre.name}/{level.number}/")
        pictured = [hint["text"] for hint in json_attributes(response, "data-hint")]
        assert f"Level {level.number} of {len(genre.lineup.levels)}" in words(response)
        assert f"<h1>{level.title}</h1>" in response.text
        if level.technique:
            assert pictured[0] == lessons(genre.name)[level.technique].example.hint.text


def test_a_level_offers_drills_until_they_are_done_and_each_round_leads_to_the_next(ada):
    [puzzle] = stock_level("shakashaka", 1)
    first, second, *_ = rounds = [f"/drills/shakashaka/{name}/?level=1" for name in puzzle.patterns]
    assert set(rounds) <= links(ada.get("/levels/shakashaka/1/"))
    assert second in links(ada.get(first))

    work_through(ada, 3, "shakashaka", puzzle.patterns[0])

    assert links(ada.get("/levels/shakashaka/1/")) & set(rounds) == set(rounds) - {first}
    assert words(ada.get("/how-to-play/shakashaka/")).count(" Met ") == 1


def test_only_a_real_pattern_has_drills_and_an_unknown_level_is_ignored(client):
    assert client.get("/drills/tapa/what-if/").status_code == 404
    page = client.get("/drills/tapa/ring/?level=99")
    assert '<a class="back-link" href="/drills/tapa/">' in page.text


def test_a_first_visit_is_offered_the_tutorial_until_it_is_skipped(ada):
    def offers():
        pages = [ada.get("/"), ada.get("/daily/tapa/")]
        return ["Learn Tapa in a minute" in words(page) for page in pages]

    assert offers() == [True, True]
    ada.put("/api/v1/tutorials/tapa/", {"finished": False})
    assert offers() == [False, False]


def test_the_controls_are_unfolded_until_a_players_first_solve(player, ada):
    def is_unfolded():
        page = ada.get(f"/play/{make_attempt(player).pk}/")
        return '<details class="game-help" open>' in page.text

    assert is_unfolded()
    solve(make_attempt(player))
    assert not is_unfolded()


def test_the_map_shows_solved_open_and_locked_levels(player, ada):
    solve(make_attempt(player, stock_level("tapa", 1)[0], Mode.LEVEL, level=1), seconds=65.5)
    text = words(ada.get("/levels/tapa/"))
    assert "6×6 easy Solved in 1:05 Level 2" in text
    assert "7×7 easy Play Level 3" in text
    assert text.count("Locked") == len(get_genre("tapa").lineup.levels) - 2


def test_only_an_open_level_has_a_play_button(client):
    first, second = client.get("/levels/tapa/1/"), client.get("/levels/tapa/2/")
    assert json_attributes(first, "data-start") == [{"genre": "tapa", "mode": "level", "level": 1}]
    assert json_attributes(second, "data-start") == []
    assert "Solve level 1 to open this one" in words(second)


def test_a_level_leads_back_to_its_latest_board_until_that_is_solved(player, ada):
    abandoned, latest = (
        make_attempt(player, puzzle, Mode.LEVEL, level=1) for puzzle in stock_level("tapa", 1, 2)
    )
    backdate(abandoned, seconds=3600)
    page = ada.get("/levels/tapa/1/")
    assert f"/play/{latest.pk}/" in links(page)
    assert json_attributes(page, "data-start") == []
    assert "Continue" not in words(ada.get("/levels/shakashaka/1/"))

    solve(latest)

    page = ada.get("/levels/tapa/1/")
    assert f"/play/{abandoned.pk}/" not in links(page)
    assert "Play a fresh board" in words(page)


@pytest.mark.parametrize("number", [0, 9, 10**30])
def test_a_level_off_the_ladder_has_no_page(client, number):
    assert client.get(f"/levels/tapa/{number}/").status_code == 404
