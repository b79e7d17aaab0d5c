"""Chromium against a real `shakaserver up`, knowing only what a player's browser is told."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from puzzles.engine.board import changes_between
from tests.browser.game.game_page import MOVES, GamePage
from tests.support.players import PASSWORD, solution_of
from tests.support.servers import embedded
from tests.support.services import Postgres


def start_daily(page, url):
    """Returns the game, the attempt as the API gave it, and the changes that solve it."""
    page.goto(f"{url}/daily/shakashaka/")
    with page.expect_response(lambda r: r.url.endswith("/attempts/") and r.ok) as started:
        page.get_by_role("button", name="Start").click()
    attempt = started.value.json()
    game = GamePage(page, SimpleNamespace(puzzle=SimpleNamespace(cols=len(attempt["grid"][0]))))
    return game.ready(), attempt, changes_between(attempt["marks"], solution_of(attempt))


def as_marks(changes):
    return {(row, col): mark for row, col, mark in changes}


def from_api(page, url, path):
    return page.request.get(f"{url}/api/v1/{path}").json()


def sign_up(page, name):
    page.get_by_role("banner").get_by_role("link", name="Sign in").click()
    page.locator("main a[href^='/accounts/signup/']").click()
    page.get_by_label("Username").fill(name)
    page.get_by_label(re.compile("^Password")).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def test_a_guest_signs_up_mid_daily_solves_it_and_finds_it_solved_after_a_restart(
    page, new_visitor, tmp_path
):
    with embedded(tmp_path) as server:
        game, attempt, changes = start_daily(page, server.url)
        assert attempt["size"] == "7x7"
        game.place(changes[:4])
        game.save()

        sign_up(page, "ada")
        assert game.ready().marks() == as_marks(changes[:4])
        assert from_api(page, server.url, "me/")["signed_in"]

        game.place(changes[4:])
        expect(game.status).to_contain_text("Solved")

        assert server.press_ctrl_c() == 0
        server.start()
        game.reload()
        expect(game.status).to_contain_text("Solved")
        assert from_api(page, server.url, f"attempts/{attempt['id']}/")["solved"]

        other_table, other, _ = start_daily(new_visitor(), server.url)
        assert other["grid"] == attempt["grid"]
        assert other_table.marks() == {}
        assert "Traceback" not in server.output


def test_moves_made_while_postgres_is_down_are_kept_and_saved_once_it_is_back(page, tmp_path):
    with Postgres() as postgres, embedded(tmp_path, DATABASE_URL=postgres.url()) as server:
        game, attempt, changes = start_daily(page, server.url)
        game.place(changes[:2])
        game.save()

        postgres.stop()
        with page.expect_response(MOVES) as refused:
            game.place(changes[2:5])
            game.look_away()
        assert refused.value.status == 503
        assert game.marks() == as_marks(changes[:5])
        expect(game.saving).not_to_have_text("Saved")
        postgres.start()

        expect(game.saving).to_have_text("Saved")
        log = from_api(page, server.url, f"attempts/{attempt['id']}/moves/")["moves"]
        assert [move["cells"] for move in log] == [[list(change)] for change in changes[:5]]
