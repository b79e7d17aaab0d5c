import re

from playwright.sync_api import expect

from puzzles.rooms import lobby
from tests.browser.axe import assert_accessible
from tests.browser.rooms.room_page import (
    confirm,
    fits_the_screen,
    game_page_of,
    headline,
    press,
    tap_in,
)
from tests.factories import make_player, sign_in, solution_changes, stock
from tests.rooms.helpers import GENRE, finish, guests, make_game


def test_two_visitors_go_from_the_home_page_to_the_end_of_a_race(new_visitor, phone):
    [puzzle, _] = stock(count=2)
    changes = solution_changes(puzzle)
    host = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    host.goto("/")
    press(host, "Race a friend")
    expect(host.get_by_text("Link copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")
    code = link.split("/")[-2]
    phone.goto(link)
    expect(host.locator(".people li")).to_have_count(2)
    assert_accessible(host)
    press(host, "Start")

    ours, theirs = game_page_of(host, code, 1), game_page_of(phone, code, 2)
    expect(theirs.button("Hint")).to_be_hidden()
    tap_in(theirs, changes[:3])
    bar = host.get_by_role("progressbar").nth(1)
    expect(bar).not_to_have_js_property("value", 0)

    before = theirs.stored_marks()
    theirs.reload()
    assert theirs.marks() == before
    tap_in(theirs, changes[3:])
    expect(headline(phone)).to_have_text("You won")
    expect(phone.get_by_role("status")).to_contain_text("Solved")
    expect(phone.get_by_role("img", name="The board of")).to_have_count(2)
    assert (ours.marks(), host.get_by_role("img", name="The board of").count()) == ({}, 0)

    ours.solve()
    expect(host.get_by_role("status")).to_contain_text("2nd place")
    assert_accessible(phone)
    press(host, "Next puzzle")
    assert game_page_of(phone, code, 2).puzzle != puzzle
    assert theirs.marks() == {}


def test_a_full_race_fits_a_phone_and_a_racer_who_resigns_sees_no_board(enter):
    host, *others = guests(8)
    code = make_game("race", host, *others)
    page = enter(host, code, phone=True)
    game = game_page_of(page, code, 1)

    shown = [page.get_by_role("progressbar").last, game.board, game.button("Undo")]
    assert all(map(fits_the_screen, shown))
    assert_accessible(page)

    press(page, "Resign")
    confirm(page, "Resign")
    finish(others[0], code)
    expect(headline(page)).to_have_text(f"{others[0]} won")
    expect(page.get_by_role("status")).to_contain_text("You resigned")
    expect(page.locator(".board")).to_have_count(0)

    press(page, "Report this puzzle")
    press(page, "Send report")
    expect(page.locator(".hall").get_by_text("A curator will look at it")).to_be_visible()
    expect(page.get_by_role("button", name="Thumbs up")).to_be_hidden()
    expect(page.get_by_role("link", name="Open in puzz.link")).to_be_hidden()
    assert host.reports.count() == 1


def test_quick_match_starts_a_rated_race_that_reaches_the_ladder(page, phone, server_url):
    stock(GENRE)
    ada, grace = make_player("ada"), make_player("grace")
    for each, player in ((page, ada), (phone, grace)):
        sign_in(each, server_url, player)
        each.goto("/rooms/")
        each.locator(".quick-match").get_by_label("Tapa").check()
        press(each, "Find an opponent")
    for each in (page, phone):
        each.get_by_role("grid").wait_for()
    code = page.url.split("/")[-2]

    finish(grace, code)
    lobby.leave(ada, code)

    expect(phone.get_by_text(re.compile(r"Rating \d+ \(\+\d+\)"))).to_be_visible()
    expect(headline(page)).to_have_text("You are not in this room")
    phone.get_by_role("link", name="Ladder").click()
    expect(phone.get_by_role("rowheader")).to_have_text(["grace (you)", "ada"])
    assert_accessible(phone)
