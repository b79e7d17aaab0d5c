"""What a room's page says and does when people, or the network, are not there."""

import re

from playwright.sync_api import expect

from puzzles.genres import get_genre
from puzzles.rooms import games, lobby
from puzzles.rooms.events import announce_change
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import OPEN_WITHIN, Room, Ticket
from puzzles.rooms.presence import attend
from puzzles.rooms.quick_match import find_match, stop_waiting
from tests.browser.axe import assert_accessible
from tests.browser.rooms.room_page import game_page_of, headline, press
from tests.factories import make_guest, sign_in, stock
from tests.rooms.helpers import GENRE, finish, guests, let_pass, make_game, make_room, players

MISSED = "Your opponent left before the start."


def pair(waiter, host):
    find_match(waiter, get_genre(GENRE))
    return find_match(host, get_genre(GENRE)).code


def expect_search(page, player, message):
    with page.expect_response("**/quick-match/"):
        expect(page.locator(".quick-match").get_by_role("status")).to_contain_text(message)
    assert Ticket.objects.get(player=player, room=None).genre == GENRE
    assert not player.memberships.exists()


def test_a_rated_race_is_announced_and_ends_unrated_without_its_absent_racer(enter):
    host, away = players(2)
    code = make_room("race", host, away)
    stock(GENRE, "6x6", "easy")
    page = enter(host, code)
    expect(page.get_by_text("This race will be rated.")).to_be_visible()
    press(page, "Start")
    game_page_of(page, code, 1)

    let_pass(code, OPEN_WITHIN)
    finish(host, code)

    expect(page.locator(".race-boards")).to_contain_text("Absent")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_visible()
    expect(page.get_by_role("link", name="Ladder")).to_be_hidden()
    expect(enter(away, code).get_by_role("status")).to_contain_text("You missed this race")


def test_a_tab_out_of_sight_opens_the_race_only_when_it_is_looked_at(page, server_url):
    host, late = players(2)
    code = make_game("race", host, late, unopened=[late])
    sign_in(page, server_url, late)
    page.add_init_script("Object.defineProperty(document, 'hidden', {get: () => !window.seen})")
    page.goto(f"/rooms/{code}/")
    expect(page.locator(".room")).to_have_attribute("data-live", "")
    let_pass(code, OPEN_WITHIN)
    announce_change(read_room(code).room.pk)
    expect(page.locator(".lineup").first).to_contain_text("Absent")

    page.evaluate("window.seen = true; document.dispatchEvent(new Event('visibilitychange'))")

    game_page_of(page, code, 2)
    expect(headline(page)).to_have_text("Tapa race")


def test_quick_match_searches_again_when_the_opponent_stops_as_they_are_paired(enter):
    waiter, host = guests(2)
    page = enter(host, pair(waiter, host), phone=True)
    expect(headline(page)).to_have_text("Opponent found")

    stop_waiting(waiter)

    expect_search(page, host, MISSED)
    assert_accessible(page)


def test_quick_match_searches_again_when_the_opponent_never_arrives(page, server_url):
    waiter, host = guests(2)
    sign_in(page, server_url, host)
    page.clock.install()
    page.goto(f"/rooms/{pair(waiter, host)}/")
    expect(headline(page)).to_have_text("Opponent found")

    page.clock.fast_forward(15_000)

    expect_search(page, host, MISSED)


def test_find_another_opponent_searches_in_the_same_genre(enter):
    stranger, host = guests(2)
    stock(GENRE)
    code = pair(stranger, host)
    attend(stranger, code)
    games.start(host, code)
    for player in (stranger, host):
        games.resign(player, code)
    page = enter(host, code)

    page.get_by_role("link", name="Find another opponent").click()

    expect_search(page, host, "Looking")


def test_a_double_tap_on_find_an_opponent_keeps_searching_until_stop(page, server_url):
    player = make_guest()
    sign_in(page, server_url, player)
    page.goto("/rooms/")
    page.locator(".quick-match").get_by_label("Tapa").check()

    page.get_by_role("button", name="Find an opponent").dblclick()
    expect_search(page, player, "Looking")

    with page.expect_response(lambda response: response.request.method == "DELETE"):
        page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Find an opponent")).to_be_focused()


def test_opening_a_room_again_after_a_lost_reply_makes_one_room(page):
    def lose_reply(route):
        route.fetch()
        route.abort()

    page.goto("/rooms/")
    page.route("**/api/v1/rooms/", lose_reply, times=1)
    press(page, "Race a friend")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")

    press(page, "Race a friend")

    expect(page).to_have_url(re.compile(Room.objects.get().code))
    assert Room.objects.count() == 1


def test_the_lobby_says_when_its_connection_is_lost_and_a_ninth_arrival_that_seats_are_full(enter):
    *eight, ninth = guests(9)
    code = make_room("race", *eight)
    page = enter(ninth, code, phone=True)
    expect(page.get_by_role("status")).to_contain_text("All eight seats are taken.")
    notice = page.get_by_text("The connection is lost")

    page.context.set_offline(True)
    expect(notice).to_be_visible()
    lobby.leave(eight[1], code)
    page.context.set_offline(False)

    expect(notice).to_be_hidden()
    expect(page.get_by_role("status")).to_contain_text("Waiting for")
