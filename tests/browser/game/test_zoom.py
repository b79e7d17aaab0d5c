import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.game.large_board import Hand, cell_at, expect_whole, side, tiled_puzzle
from tests.factories import play_through, solution_changes

MIDDLE = (180, 280)


def test_fingers_zoom_and_pan_a_large_board_and_only_one_alone_marks_it(sit):
    game = sit(tiled_puzzle(50, 50, "tapa"), phone=True)
    page, fingers = game.page, Hand(game.page)
    expect_whole(page)
    assert page.get_by_role("gridcell").count() == 2500
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    pinched = cell_at(game, (130, 230))
    fingers.swipe([(110, 230), (150, 230)], [(30, 230), (230, 230)])
    assert side(game) == pytest.approx(5 * 356 / 50, rel=0.02)
    assert cell_at(game, (130, 230)) == pinched
    assert page.evaluate("visualViewport.scale") == 1

    # The first finger shades a row before the second lands, and lifts while the second goes on.
    first = game.point(21, 20)
    start = [(first[0] + 40, first[1]), (first[0] + 40, first[1] + 60)]
    end = [(x - 50, y - 30) for x, y in start]
    fingers.down(first)
    fingers.move(start[0])
    game.expect_mark(21, 20, "#")
    fingers.down(*start)
    fingers.glide(start, end)
    fingers.lift_first(end[0])
    fingers.move_second((end[1][0] - 20, end[1][1]))
    fingers.lift()
    assert game.point(21, 20) == pytest.approx((first[0] - 70, first[1] - 30), abs=2)
    assert game.marks() == {}
    expect(game.button("Undo")).to_be_disabled()

    cell = cell_at(game, game.point(21, 20))
    game.tap(21, 20)
    assert game.stored_marks() == {cell: "#"} == {(21, 20): "#"}
    assert game.attempt.board.seq == 1

    zoomed, middle = side(game), cell_at(game, MIDDLE)
    page.set_viewport_size({"width": 640, "height": 360})
    expect(game.cell(*middle)).to_be_in_viewport(ratio=0.99)
    assert side(game) == pytest.approx(zoomed, abs=0.1)
    game.button("Whole board").tap()
    expect_whole(page)
    page.set_viewport_size({"width": 360, "height": 640})
    expect_whole(page)


def test_on_cells_too_small_for_a_finger_a_drag_scrolls_the_page_and_a_tap_zooms_in(sit):
    game = sit(tiled_puzzle(21, 28), phone=True)
    page, fingers = game.page, Hand(game.page)
    fingers.swipe([(150, 300), (210, 300)], [(150, 260), (210, 260)])
    assert page.evaluate("scrollY") == pytest.approx(40, abs=2)

    point = game.point(9, 9)
    fingers.double_tap(point)
    expect(game.button("Whole board")).to_be_enabled()
    assert side(game) == pytest.approx(40, abs=0.1)
    assert cell_at(game, point) == (9, 9)
    assert_accessible(page)

    game.button("Whole board").click()
    fingers.swipe([(180, 300)], [(180, 150)])
    page.wait_for_function("() => scrollY > 100")
    assert game.marks() == {}

    # A page that the browser has magnified can be pinched back, even from the board.
    page.evaluate("scrollTo(0, 0)")
    page.context.new_cdp_session(page).send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})
    expect(page.locator("body")).to_contain_class("magnified")
    fingers.swipe([(10, 200), (170, 200)], [(70, 200), (110, 200)])
    page.wait_for_function("() => visualViewport.scale < 1.5")


def test_a_giant_on_a_phone_suggests_a_pinch_and_its_first_tap_zooms_in(sit):
    game = sit(tiled_puzzle(20, 20, "tapa"), phone=True)
    tip = game.page.get_by_text("Pinch to zoom", exact=True)
    expect(tip).to_be_visible()

    game.tap(9, 9)

    expect(tip).to_be_hidden()
    assert side(game) == pytest.approx(40, abs=0.1)
    assert game.marks() == {}


def test_the_view_answers_keys_and_wheel_and_follows_the_cursor_clashes_and_hints(sit):
    game = sit(tiled_puzzle(21, 28))
    page = game.page
    expect(page.locator("puzzle-controls")).to_contain_text("Show the whole board")
    whole = side(game)
    game.press("+", "+", "+", "-")
    assert side(game) > 2 * whole

    game.press(*["ArrowDown"] * 14, "End")
    expect(page.locator("[role=gridcell]:focus")).to_be_in_viewport(ratio=0.99)
    expect(game.cell(0, 0)).not_to_be_in_viewport()

    # A triangle beside a 0, which is then left out of sight.
    game.cell(2, 0).click()
    expect(game.button("Show the clash")).to_be_hidden()
    for way_back in (game.button("Show the clash"), game.button("Check")):
        game.press("Shift+ArrowRight")
        game.button("Pan down").click()
        expect(game.cell(3, 0)).not_to_be_in_viewport()
        way_back.click()
        expect(game.cell(3, 0)).to_be_in_viewport(ratio=0.99)
    game.press("Shift+ArrowRight", "Control+z")
    expect(game.cell(2, 0)).to_be_in_viewport(ratio=0.99)

    game.press("f")
    expect_whole(page)
    point = game.point(10, 14)
    page.mouse.move(*point)
    page.mouse.down()
    page.keyboard.down("Control")
    for _ in range(4):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(game.button("Pan up")).to_be_enabled()
    page.mouse.up()
    assert cell_at(game, point) == (10, 14)
    assert game.marks() == {}

    for key, drawn in (("n", ".region"), ("h", ".target")):
        game.press(*["Shift+ArrowRight", "Shift+ArrowDown"] * 4, key)
        expect(game.board.locator(drawn)).to_be_in_viewport(ratio=0.9)


def test_a_rejected_board_is_shown_where_it_fails_and_its_review_zooms(sit):
    game = sit(tiled_puzzle(6, 24), phone=True)
    page = game.page
    fault = {"rule": "not-a-rectangle", "cells": [[0, 0]], "text": "Look here."}
    page.route("**/submit/", lambda route: route.fulfill(json={"violations": [fault]}))
    game.place(change for change in solution_changes(game.puzzle) if change[2] != "o")
    expect(game.status).to_have_text("Look here.")
    assert side(game) == pytest.approx(40, abs=0.1)
    expect(game.cell(0, 0)).to_be_in_viewport(ratio=0.99)

    play_through(game.attempt)
    page.goto(f"/review/{game.attempt.pk}/")
    game.button("Zoom in").tap()
    expect(game.button("Pan left")).to_be_enabled()
    assert_accessible(page)
    page.get_by_role("group", name="Board", exact=True).press("f")
    expect_whole(page)


def test_a_small_board_fetches_nothing_of_the_zoom(sit, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    sit(tiled_puzzle(12, 12), page=page)
    assert [url.rsplit("/")[-1] for url in fetched if "zoom" in url] == ["zoom-loader.js"]
