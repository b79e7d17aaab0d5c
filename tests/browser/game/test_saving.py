import json
import time
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from puzzles.play.models import Mode
from tests.browser.game.game_page import MOVES, GamePage
from tests.factories import PASSWORD, make_player, sign_in, solution_changes

LIKE_PLAIN_HTTP_WITHOUT_STORAGE = """
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.locks;
Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError"); },
});
"""


def test_a_solo_tab_saves_in_one_batch_with_true_times_and_is_then_silent(sit, page):
    page.clock.install()
    game = sit("tapa", page=page)
    requests = []
    page.on("request", lambda request: "/api/" in request.url and requests.append(request))
    page.clock.pause_at(time.time() + 60)
    game.press("s", "ArrowRight")
    page.clock.run_for(3000)
    game.press("d")
    assert (game.saving.inner_text(), requests) == ("Saving", [])

    page.clock.run_for(2000)
    expect(game.saving).to_have_text("Saved")
    page.clock.run_for(60_000)

    assert game.stored_marks() == {(0, 0): "#", (0, 1): "o"}
    [batch] = requests
    assert [move["age_ms"] for move in batch.post_data_json["moves"]] == [5000, 2000]


def test_moves_survive_five_minutes_offline_and_a_reload(sit, page):
    page.clock.install()
    game = sit("shakashaka", page=page)
    page.route(MOVES, lambda route: route.abort())
    game.press("1", "ArrowRight", "2")
    page.clock.fast_forward(5000)
    expect(game.saving).to_have_text("Offline")

    page.clock.fast_forward("05:00")
    game.reload()
    assert game.marks() == {(0, 0): "1", (0, 1): "2"}
    expect(game.saving).to_have_text("Offline")

    page.unroute(MOVES)
    assert game.stored_marks() == {(0, 0): "1", (0, 1): "2"}
    assert game.attempt.board.seq == 2


@pytest.mark.parametrize("offline_on_arrival", [False, True])
def test_moves_left_queued_are_sent_by_any_other_page(sit, page, offline_on_arrival):
    game = sit("tapa", page=page)
    page.route(MOVES, lambda route: route.abort())
    game.press("s", "ArrowRight", "d")
    game.look_away()
    expect(game.saving).to_have_text("Offline")
    page.goto("about:blank")

    if offline_on_arrival:
        with page.expect_event("requestfailed"):
            page.goto("/settings/")
        page.context.set_offline(True)
    page.unroute(MOVES)
    with page.expect_response(MOVES):
        if offline_on_arrival:
            page.context.set_offline(False)
        else:
            page.goto("/")

    game.attempt.board.refresh_from_db()
    assert (game.attempt.board.seq, game.attempt.board.marks[0][:2]) == (2, "#o")


def test_a_move_shows_at_once_and_is_resent_until_the_server_takes_it(sit):
    game = sit("tapa")
    statuses = [429, 503]

    def refuse(route):
        if route.request.method == "POST" and statuses:
            route.fulfill(status=statuses.pop(), body="<h1>Not now</h1>")
        else:
            route.continue_()

    game.page.route(MOVES, refuse)
    game.press("s")

    assert game.marks() == {(0, 0): "#"}
    assert game.saving.inner_text() != "Saved"
    assert (game.stored_marks(), statuses) == ({(0, 0): "#"}, [])


def test_a_page_drawn_just_before_the_last_save_shows_that_move_without_waiting(sit, page):
    game = sit("shakashaka", page=page)
    drawn_early = page.request.get(page.url)
    game.press("1")
    assert game.stored_marks() == {(0, 0): "1"}
    page.route(page.url, lambda route: route.fulfill(response=drawn_early))

    game.reload()

    assert game.marks() == {(0, 0): "1"}


def test_undo_history_survives_a_reload(sit):
    game = sit("shakashaka")
    game.press("1", "2", "3", "Control+z")
    game.reload()

    game.button("Redo").click()
    assert game.marks() == {(0, 0): "3"}
    game.button("Undo").click()
    game.button("Undo").click()
    assert game.stored_marks() == {(0, 0): "1"}


def test_tabs_and_devices_merge_by_move(sit, new_visitor, server_url):
    game = sit("tapa")
    tab = game.another_tab()
    device = GamePage(new_visitor(), game.attempt)
    sign_in(device.page, server_url, game.attempt.player)
    device.open()

    game.page.context.set_offline(True)
    game.click(3, 1)
    tab.click(3, 2)
    game.expect_mark(3, 2, "#")
    device.click(3, 3)
    assert device.stored_marks() == {(3, 3): "#"}
    tab.page.close()
    game.page.context.set_offline(False)

    game.expect_mark(3, 3, "#")
    device.look_back()
    device.expect_mark(3, 2, "#")
    assert game.stored_marks() == device.marks() == {(3, 1): "#", (3, 2): "#", (3, 3): "#"}


def test_queued_moves_outlast_a_sign_in_from_another_tab(sit):
    account = make_player()
    game = sit("tapa")
    game.page.route(MOVES, lambda route: route.abort())
    game.press("s")

    other = game.page.context.new_page()
    other.goto("/accounts/login/")
    other.locator("[name=login]").fill(account.username)
    other.locator("[name=password]").fill(PASSWORD)
    other.keyboard.press("Enter")
    other.wait_for_url("/")
    game.page.unroute(MOVES)

    assert game.stored_marks() == {(0, 0): "#"}
    assert account.attempts.get() == game.attempt


def test_a_signed_out_player_is_told_and_keeps_the_moves(sit, server_url):
    game = sit("tapa")
    game.page.context.clear_cookies()
    game.press("s")
    game.look_away()
    expect(game.saving).to_have_text("Not saved")
    expect(game.page.get_by_text("You are signed out")).to_be_visible()

    sign_in(game.page, server_url, game.attempt.player)
    assert game.stored_marks() == {(0, 0): "#"}


def test_a_board_finished_offline_is_solved_only_when_the_server_agrees(sit):
    game = sit("shakashaka")
    game.page.context.set_offline(True)
    game.place(solution_changes(game.puzzle))
    expect(game.status).to_contain_text("looks complete")
    expect(game.board).not_to_contain_class("solved")

    game.page.context.set_offline(False)

    expect(game.status).to_have_text("Solved")
    expect(game.board).to_contain_class("solved")
    assert game.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("cut", ["**/api/**", "**/submit/"])
def test_a_level_finished_offline_is_solved_from_the_page_of_the_next(sit, page, cut):
    game = sit("tapa", page=page, mode=Mode.LEVEL, level=1)
    page.route(cut, lambda route: route.abort())
    game.place(solution_changes(game.puzzle))
    expect(game.status).to_contain_text("looks complete")
    page.goto("about:blank")
    page.unroute(cut)

    page.goto("/levels/tapa/2/", wait_until="commit")

    expect(game.button("Play level 2")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0


def test_a_queue_from_the_first_release_is_solved_without_reloading_a_form_in_use(sit, page):
    game = sit("tapa", page=page)
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("ada")
    made = int(time.time() * 1000)
    move = {"id": str(uuid4()), "cells": solution_changes(game.puzzle), "made": made}
    key = f"shaka:game:{game.attempt.pk}:move:{move['id']}"
    page.evaluate("([key, move]) => localStorage.setItem(key, move)", [key, json.dumps(move)])

    page.context.set_offline(True)
    page.context.set_offline(False)

    expect(page.get_by_role("alert")).to_contain_text("now counts as a solve")
    expect(page.locator("[name=login]")).to_have_value("ada")
    game.attempt.refresh_from_db()
    assert game.attempt.solved


def test_a_game_needs_neither_storage_nor_a_secure_context(sit, page):
    page.add_init_script(LIKE_PLAIN_HTTP_WITHOUT_STORAGE)
    game = sit("tapa", page=page)
    game.press("s", "d", "Control+z")
    assert game.stored_marks() == {(0, 0): "#"}
