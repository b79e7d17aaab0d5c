import time

import pytest
from playwright.sync_api import expect

from puzzles.curation.models import Vote
from puzzles.play.models import Attempt
from tests.browser.game.game_page import GamePage
from tests.factories import make_daily, stock

GAP_S = 0.2


def double_tap(control, between=lambda: None, *, finger=True):
    """The taps carry their own times, so they are a double tap however slow the machine is."""
    control.scroll_into_view_if_needed()
    box, devtools = control.bounding_box(), control.page.context.new_cdp_session(control.page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    began = time.time()
    for count in (1, 2):
        when = {"timestamp": began + (count - 1) * GAP_S}
        if finger:
            for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
                touch = {"type": kind, "touchPoints": points}
                devtools.send("Input.dispatchTouchEvent", touch | when)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": count}
                devtools.send("Input.dispatchMouseEvent", click | point | when)
        if count == 1:
            between()
    control.page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("finger", [True, False])
def test_a_double_tap_on_a_trial_button_never_presses_what_takes_its_place(sit, finger):
    game = sit("tapa", phone=finger)
    game.press("s")
    for ending, marks in [("Discard", {(0, 0): "#"}), ("Keep", {(0, 0): "o"})]:
        double_tap(game.button("Trial"), game.button("Keep").wait_for, finger=finger)
        game.press("d")
        assert game.cells_that_are("on trial") == {(0, 0)}
        game.button("Check").click()
        double_tap(game.button(ending), game.button("Trial").wait_for, finger=finger)
        expect(game.button("Trial")).to_be_visible()
        assert game.stored_marks() == marks
        game.button("Check").click()


def test_a_double_tap_on_undo_goes_back_two_moves(sit):
    game = sit("shakashaka", phone=True)
    game.press("1", "2", "3")
    double_tap(game.button("Undo"))
    game.expect_mark(0, 0, "1")


def test_a_double_tap_on_hint_spends_one_however_quick_the_reply(sit, phone):
    game = sit("tapa", page=phone)
    double_tap(game.button("Hint"), game.board.locator(".target").wait_for)
    expect(game.button("Hint")).to_be_enabled()
    expect(game.button("Hint")).to_have_accessible_description("2 left")


def test_a_double_tap_on_start_marks_no_cell(phone):
    make_daily("tapa")
    phone.goto("/daily/tapa/")
    start = phone.get_by_role("button", name="Start")
    expect(start).to_be_enabled()
    double_tap(start, lambda: start.wait_for(state="detached"))
    game = GamePage(phone, Attempt.objects.get())
    expect(game.button("Undo")).to_be_disabled()
    assert game.stored_marks() == {}


def test_the_second_tap_of_a_double_tap_does_nothing_on_the_next_page(phone):
    make_daily("tapa")
    phone.goto("/daily/tapa/")
    start = phone.get_by_role("button", name="Start")
    expect(start).to_be_enabled()
    start.evaluate("""button => button.replaceWith(Object.assign(document.createElement("a"), {
      className: button.className, href: "?again", textContent: "Start" }))""")

    double_tap(phone.get_by_role("link", name="Start"), lambda: expect(start).to_be_enabled())

    assert start.get_attribute("aria-busy") is None
    assert not Attempt.objects.exists()


def test_new_puzzle_pressed_again_while_its_page_loads_starts_one_game(sit):
    game = sit("tapa")
    stock("tapa", str(game.puzzle.size), game.puzzle.difficulty)
    game.page.route("**/play/*/", lambda route: route.fulfill(status=204))
    with game.page.expect_response("**/play/*/"):
        game.button("New puzzle").click()
    expect(game.button("New puzzle")).to_have_attribute("aria-busy", "true")
    game.button("New puzzle").press("Enter")
    assert Attempt.objects.count() == 2


def test_a_double_tap_on_a_thumb_leaves_the_vote_standing(sit):
    game = sit("tapa", phone=True)
    game.solve()
    game.reload()
    game.page.locator(".result [data-part=next]").wait_for()
    thumb = game.button("Thumbs up")
    double_tap(thumb, lambda: expect(thumb).to_have_attribute("aria-pressed", "true"))
    game.reload()
    expect(thumb).to_have_attribute("aria-pressed", "true")
    assert Vote.objects.get().liked
