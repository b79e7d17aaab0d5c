import pytest

from accounts.merge import merge_guest
from puzzles.curation.collections import collection_named
from puzzles.genres import all_genres, get_genre
from puzzles.rooms.quick_match import find_match
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_puzzle,
    solve,
    stock,
)
from tests.frontend.history import add_history
from tests.frontend.pages import json_attributes, links, words
from tests.play.requests import move, send

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("mid_march")]


def test_a_visitor_is_offered_each_daily_under_its_cover(client):
    response = client.get("/")
    assert "Wednesday 17 March" in words(response)
    assert "streak" not in words(response)
    assert json_attributes(response, "data-marks") == [
        list(genre.guide.cover_solution) for genre in all_genres()
    ]
    assert {f"/daily/{genre.name}/" for genre in all_genres()} <= links(response)


def test_the_countdown_runs_to_midnight_in_the_sites_time_zone(client, settings):
    settings.TIME_ZONE = "Europe/Paris"
    assert json_attributes(client.get("/"), "data-ms-left") == [4.5 * 3_600_000]


def test_a_daily_shows_how_far_the_player_is(player, ada):
    solve(make_daily_attempt(player, make_daily("shakashaka")), seconds=127)
    started = make_daily_attempt(player, make_daily("tapa"))
    response = ada.get("/")
    assert "Solved in 2:07" in words(response)
    assert "Continue today’s Tapa" in words(response)
    assert started.puzzle.grid in json_attributes(response, "data-grid")


def test_the_streak_and_the_next_level_are_shown(player, ada):
    add_history(player, days=range(3))
    text = words(ada.get("/"))
    assert "3-day streak" in text
    assert "Next: level 2, No pools" in text


def test_the_latest_games_can_be_continued_and_a_daily_is_not_listed_twice(
    player, ada, time_machine
):
    games = []
    for _ in range(3):
        games.append(make_attempt(player, make_puzzle("tapa")))
        time_machine.shift(1)
    make_daily_attempt(player, make_daily())
    to_games = {url for url in links(ada.get("/")) if url.startswith("/play/")}
    assert to_games == {f"/play/{game.pk}/" for game in games[1:]}


def test_a_puzzles_title_stays_text(player, ada):
    puzzle = make_puzzle()
    puzzle.title = "<b>Bold</b>"
    puzzle.save()
    make_attempt(player, puzzle)
    assert "&lt;b&gt;Bold&lt;/b&gt;" in ada.get("/").text


def test_both_boards_of_a_merged_daily_say_which_one_counts(player, ada):
    daily, guest = make_daily(), make_guest()
    counting, spare = make_daily_attempt(player, daily), make_daily_attempt(guest, daily)
    send(ada, counting, move(), move())
    send(client_for(guest), spare, move())
    merge_guest(guest.pk, player)

    assert "Second board, 17 Mar" in words(ada.get("/"))
    assert "this one does not count" in words(ada.get(f"/play/{spare.pk}/"))
    assert "this one counts" in words(ada.get(f"/play/{counting.pk}/"))
    assert f"/play/{spare.pk}/" in links(ada.get(f"/play/{counting.pk}/"))


def primary_buttons(response):
    return response.text.partition("<main")[2].count(" primary")


def test_a_newcomer_has_one_obvious_thing_to_do(client):
    response = client.get("/")
    assert primary_buttons(response) == 1
    assert not {"Challenge", "Giant", "left"} & set(words(response).split())


def test_a_regular_sees_what_is_left_today(player, ada):
    solve(make_daily_attempt(player, make_daily("shakashaka")))
    response = ada.get("/")
    assert "5 left to solve" in words(response)
    assert "Tapa Challenge 10×10 medium Not ready yet Tapa Giant 20×20 medium" in words(response)
    assert primary_buttons(response) == 1


def test_collections_are_offered_only_while_there_is_one_to_play(client):
    puzzle, autumn = make_puzzle(), collection_named("Autumn")
    assert "/collections/" not in links(client.get("/"))
    autumn.puzzles.add(puzzle)
    assert "/collections/" in links(client.get("/"))


def test_quick_match_leaves_the_home_page_a_day_after_its_last_pair(client, time_machine):
    assert "Quick match" not in words(client.get("/"))
    stock("tapa", count=2)
    for _ in range(2):
        find_match(make_guest(), get_genre("tapa"))
        assert "Quick match" in words(client.get("/"))
    time_machine.shift(23 * 3600)
    assert "Quick match" in words(client.get("/"))
    time_machine.shift(2 * 3600)
    assert "Quick match" not in words(client.get("/"))
    assert "Quick match" in words(client.get("/rooms/"))
