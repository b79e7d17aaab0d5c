import re

import pytest

from puzzles.rooms.sockets.frames import REACTIONS
from tests.factories import client_for, make_daily, make_guest
from tests.rooms.helpers import attempt_of, guests, make_game, make_room, seen_by

pytestmark = pytest.mark.django_db


def test_a_preview_of_an_invite_link_takes_no_seat_and_shows_no_clue(client):
    host, friend = guests(2)
    code = make_game("race", host, friend)

    page = client.get(f"/rooms/{code}/")

    assert "csrftoken" in page.cookies
    assert "data-grid" not in page.text
    assert seen_by(host, code)["spectators"] == []


@pytest.mark.parametrize("path", ["abcde", "abcde/", "abcde…", "abcde/)."])
def test_a_cut_invite_link_says_to_ask_for_the_whole_one(client, path):
    page = client.get(f"/rooms/{path}", follow=True)

    assert page.status_code == 404
    assert "send the whole link again" in page.text
    assert "sign in to the account" not in page.text


def test_a_room_has_a_button_for_each_reaction_that_its_socket_takes(client):
    page = client.get(f"/rooms/{make_room('race', make_guest())}/").text

    assert set(re.findall(r'data-reaction="(\w+)"', page)) == set(REACTIONS)


def test_the_rooms_page_leads_back_to_a_players_own_rooms_only():
    host, other = guests(2)
    ours, theirs = make_room("race", host), make_room("race", other)

    page = client_for(host).get("/rooms/").text

    assert ours in page
    assert theirs not in page


def test_the_rooms_page_does_not_draw_a_puzzle_that_is_still_secret(client):
    page = client.get("/rooms/", {"puzzle": make_daily().puzzle.code}).text

    assert "cannot be opened for now" in page
    assert "data-grid" not in page


def test_an_unfinished_games_own_page_leads_to_its_room():
    host = make_guest()
    code = make_game("coop", host, make_guest())

    assert client_for(host).get(f"/play/{attempt_of(host, code).pk}/").url == f"/rooms/{code}/"
