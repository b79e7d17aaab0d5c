import pytest

from puzzles.genres import all_genres, get_genre
from puzzles.play.models import Mode
from tests.factories import backdate, make_attempt, solve, stock_level
from tests.frontend.pages import json_attributes, links, words

pytestmark = pytest.mark.django_db
each_genre = pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)


@each_genre
def test_how_to_play_has_the_rules_the_tips_and_a_picture_of_each_technique(client, genre):
    response = client.get(f"/how-to-play/{genre.name}/")
    summaries = [technique.summary for technique in genre.techniques]
    for sentence in [*genre.guide.rules, *genre.guide.tips, *summaries]:
        assert sentence in words(response)
    pictured = [hint["text"] for hint in json_attributes(response, "data-hint")]
    assert pictured == [genre.illustrate(t.name).hint.text for t in genre.techniques]


@each_genre
def test_each_level_introduces_its_technique_with_a_picture(client, genre):
    for level in genre.lineup.levels:
        response = client.get(f"/levels/{genre.name}/{level.number}/")
        pictured = [hint["text"] for hint in json_attributes(response, "data-hint")]
        assert f"Level {level.number} of {len(genre.lineup.levels)}" in words(response)
        assert pictured == (
            [genre.illustrate(level.technique).hint.text] if level.technique else []
        )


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
