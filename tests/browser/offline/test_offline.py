import json
import re
from collections import Counter
from uuid import uuid4

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from puzzles.catalog.models import Puzzle
from puzzles.play.models import Attempt, Mode
from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_guest,
    make_player,
    sign_in,
    solution_changes,
    stock,
)
from tests.play.requests import move, send
from tests.support.players import PASSWORD
from tests.support.waiting import wait_until

IS_PREPARED = "localStorage['shaka:game:device:checked'] !== undefined"
CACHED = "caches.open('shaka').then((c) => c.keys()).then((all) => all.map(({ url }) => url))"


@pytest.fixture
def game(page, site):
    """An account's open game, on a site that has one spare board for it."""
    player = make_player()
    stock("tapa", "6x6", "easy")
    Puzzle.objects.update(drawn_at=timezone.now())
    sign_in(page, site.url, player)
    puzzle = fixed_puzzle("tapa")
    Puzzle.objects.filter(pk=puzzle.pk).update(difficulty="easy")
    return GamePage(page, make_attempt(player, puzzle))


def until(page, expression):
    wait_until(lambda: page.evaluate(expression), timeout=30)


def get_ready(page):
    page.goto("/offline/")
    expect(page.get_by_role("status")).to_contain_text("This device is ready")


def cut_off(page, site):
    """Only the worker's cache is left."""
    site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def cards(page, heading):
    return page.locator("section", has_text=heading).get_by_role("link")


def test_a_spare_board_is_played_to_the_end_offline_and_arrives_once(page, site, game):
    get_ready(page)
    spare = GamePage(page, Attempt.objects.get(mode=Mode.OFFLINE))
    cut_off(page, site)

    page.goto("/")
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(cards(page, "Continue")).to_have_text([re.compile("Tapa Free play · 6×6 easy")])
    cards(page, "Spare boards").click()
    spare.ready()
    expect(spare.saving).to_have_text("Offline")
    expect(page.get_by_text("Rules", exact=True)).to_be_visible()
    spare.button("Hint").click()
    expect(spare.status).to_contain_text("need a connection")

    first, *rest = solution_changes(spare.puzzle)
    spare.place([first, rest[0]])
    spare.reload()
    spare.button("Undo").click()
    assert spare.marks() == {first[:2]: "#"}
    spare.place(rest)
    expect(spare.status).to_contain_text("This looks complete")
    expect(page.get_by_text("Play on.")).to_be_hidden()
    page.get_by_role("link", name="Other boards").click()
    expect(cards(page, "Finished")).to_have_count(2)

    site.start()
    page.goto("/progress/")
    wait_until(lambda: page.title() and Attempt.objects.solved().exists(), timeout=30)
    solved = Attempt.objects.solved().get()
    assert (solved.pk, solved.mode, solved.counted) == (spare.attempt.pk, "free", True)
    assert Counter(solved.board.moves.values_list("kind", flat=True)) == {
        "move": len(rest) + 3,
        "submit": 1,
    }


async def bad_gateway(scope, receive, send):
    await send({"type": "http.response.start", "status": 502, "headers": []})
    await send({"type": "http.response.body", "body": b"Bad Gateway"})


async def silence(scope, receive, send):
    while (await receive())["type"] != "http.disconnect":
        pass


@pytest.mark.parametrize("proxy", [bad_gateway, silence])
def test_the_site_opens_behind_a_proxy_that_cannot_reach_it(page, site, game, proxy):
    get_ready(page)
    site.stop()
    site.start(stand_in=proxy)

    page.goto("/")

    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(cards(page, "Spare boards")).to_have_count(1)
    page.context.close()


def test_persistent_storage_is_asked_for_once(page, site, game):
    asked = []
    page.expose_function("notePersist", lambda: asked.append(page.url))
    page.add_init_script("navigator.storage.persist = notePersist")

    page.goto("/")
    get_ready(page)

    assert asked == [f"{site.url}/"]


def test_a_newcomers_daily_is_kept_late_from_what_the_browser_has(page, site):
    daily = make_daily("tapa")
    page.clock.install()
    page.goto("/daily/tapa/")
    page.get_by_role("button", name="Start").click()
    page.locator(".game-cover").wait_for(state="detached")
    page.clock.fast_forward(60_000)
    assert not [path for path in site.heard if re.search("offline|worker", path)]

    game = GamePage(page, daily.attempts.get())
    first, *rest = solution_changes(daily.puzzle)
    game.place([first])
    until(page, "Object.keys(localStorage).some((key) => key.endsWith(':kept'))")
    assert "/service-worker.js" not in site.heard
    page.clock.fast_forward(45_000)
    until(page, IS_PREPARED)
    files = Counter(path for path in site.heard if path.startswith("/static/"))
    assert set(files.values()) == {1}

    game.save()
    site.heard.clear()
    game.reload()
    game.place(rest[:1])
    page.clock.fast_forward(60_000)
    game.save()
    assert set(site.heard) == {"/daily/tapa/", f"/api/v1/attempts/{game.attempt.pk}/moves/"}

    cut_off(page, site)
    game.reload()
    assert len(game.marks()) == 2
    game.place(rest[1:])
    site.start()
    expect(page.get_by_role("link", name="Review")).to_be_visible()


def test_a_board_that_has_moves_gets_the_device_ready_with_no_further_move(page, site, game):
    page.clock.install()
    send(client_for(game.attempt.player), game.attempt, move(solution_changes(game.puzzle)[0]))

    game.open()

    until(page, "Object.keys(localStorage).some((key) => key.endsWith(':kept'))")
    page.clock.fast_forward(5_000)
    until(page, IS_PREPARED)


def test_a_guests_boards_are_kept_again_after_signing_up(page, site):
    guest = make_guest()
    attempt = make_attempt(guest, fixed_puzzle("tapa"))
    sign_in(page, site.url, guest)
    page.goto("/offline/")
    until(page, IS_PREPARED)
    page.goto("/accounts/signup/?next=/progress/")
    page.locator("[name=username]").fill("Ada")
    page.locator("[name=password1]").fill(PASSWORD)
    with page.expect_response("**/offline-games/"):
        page.locator("[name=password1]").press("Enter")
    player = Attempt.objects.get(pk=attempt.pk).player_id
    kept = f"localStorage['shaka:game:{attempt.pk}:kept']"
    until(page, f"JSON.parse({kept} ?? '0').player === '{player}'")
    cut_off(page, site)

    page.goto("/")

    expect(cards(page, "Continue")).to_have_count(1)
    expect(page.get_by_role("navigation")).to_have_count(0)


def test_an_upgrade_replaces_the_app_whole_and_keeps_the_moves(page, site, game):
    get_ready(page)
    first, second, *_ = solution_changes(game.puzzle)
    cut_off(page, site)
    # This is all that version 1 stored of a move.
    move = {"id": str(uuid4()), "cells": [first], "made": 1_700_000_000_000}
    key = f"shaka:game:{game.attempt.pk}:move:{move['id']}"
    page.evaluate("([key, move]) => localStorage.setItem(key, move)", [key, json.dumps(move)])
    game.open().place([second])
    page.goto("about:blank")

    site.start("two")
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    game.open()
    assert game.stored_marks() == {first[:2]: "#", second[:2]: "#"}
    get_ready(page)
    assert not [url for url in page.evaluate(CACHED) if "/static/one/" in url]
    cut_off(page, site)
    game.open()
    assert len(game.marks()) == 2
    assert not [url for url in scripts if "/static/one/" in url]


def test_the_app_is_kept_in_the_language_of_the_last_page(page, site, game):
    get_ready(page)
    page.get_by_role("button", name="日本語").click()
    page.locator("html[lang=ja] #spare-boards a").first.wait_for()
    cut_off(page, site)

    game.open()

    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(game.saving).to_have_text("オフライン")


@pytest.mark.parametrize("successor", [None, make_guest], ids=["expired", "replaced"])
def test_a_players_games_are_not_shown_to_the_next(page, site, game, successor):
    get_ready(page)
    page.context.clear_cookies()
    if successor:
        sign_in(page, site.url, successor())
    page.goto("/settings/")
    cut_off(page, site)

    page.goto(f"/play/{game.attempt.pk}/")

    expect(page.get_by_text("This device has no boards")).to_be_visible()
    expect(page.locator(".board")).to_have_count(0)


def test_signing_out_warns_of_unsent_moves_and_clears_the_device(page, site, game):
    get_ready(page)
    page.route("**/api/v1/attempts/**", lambda route: route.abort())
    game.open().place(solution_changes(game.puzzle)[:1])
    page.goto("/accounts/logout/")
    sign_out = page.get_by_role("button", name="Sign out", exact=True)
    sign_out.click()
    page.get_by_role("button", name="Stay signed in").click()
    assert page.evaluate("Object.keys(localStorage).some((key) => key.includes(':move:'))")

    sign_out.click()
    page.get_by_role("button", name="Sign out anyway").click()

    expect(page.get_by_text("You have signed out")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage)") == []


def test_with_no_service_worker_the_page_says_so_and_deleting_still_clears(page, site):
    """Over plain HTTP, a browser hides these from every address but its own machine's."""
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    guest = make_guest()
    sign_in(page, site.url, guest)
    page.goto("/offline/")
    expect(page.get_by_text("That needs an HTTPS address")).to_be_visible()
    page.route("**/api/v1/attempts/**", lambda route: route.abort())
    game = GamePage(page, make_attempt(guest, fixed_puzzle("tapa"))).open()
    game.place(solution_changes(game.puzzle)[:1])

    page.goto("/settings/")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("have not reached the server")).to_be_visible()
    page.get_by_role("button", name="Delete for good").click()

    expect(page.get_by_text("is deleted")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage)") == []
