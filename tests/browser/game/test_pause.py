import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from puzzles.play.models import Attempt
from tests.browser.axe import violations
from tests.support.waiting import wait_until

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def stored(game):
    return Attempt.objects.in_full().get(pk=game.attempt.pk)


def test_pause_covers_the_board_from_eyes_keys_and_screen_readers_through_a_reload(sit):
    game = sit("tapa")
    game.press("s", "p", "ArrowRight", "s", "h", "Control+z")
    expect(game.button("Resume")).to_be_focused()
    expect(game.board).to_be_hidden()
    assert game.stored_marks() == {(0, 0): "#"}
    assert stored(game).paused_by_player
    assert not violations(game.page)

    game.page.reload()
    game.button("Resume").click()
    game.press("d")

    assert game.stored_marks() == {(0, 0): "o"}
    assert not stored(game).paused


def test_a_game_pauses_while_no_tab_shows_it_and_goes_on_without_asking(sit):
    game = sit("tapa")
    game.press("s")
    game.page.evaluate(SET_HIDDEN, True)
    expect(game.saving).to_have_text("Saved")
    assert (stored(game).paused, stored(game).board.seq) == (True, 1)

    tab = game.another_tab()
    wait_until(lambda: not stored(game).paused)
    game.page.evaluate(SET_HIDDEN, False)
    tab.save()
    with tab.page.expect_response("**/resume/"):
        game.page.evaluate(SET_HIDDEN, True)
    tab.save()
    assert not stored(game).paused
    expect(tab.button("Resume")).to_be_hidden()

    game.page.close()
    tab.press("d")
    tab.page.goto("about:blank")
    wait_until(lambda: stored(game).paused)
    assert stored(game).board.marks[0][0] == "o"


def test_a_pause_made_offline_is_left_out_once_the_server_hears_of_it(sit, page):
    game = sit("tapa", page=page, started_at=timezone.now() - timedelta(minutes=11))
    game.attempt.board.moved_at = game.attempt.started_at
    game.attempt.board.save()
    page.context.set_offline(True)
    page.clock.set_fixed_time(timezone.now() - timedelta(minutes=10))
    game.press("p")
    expect(game.saving).to_have_text("Offline")
    page.clock.set_fixed_time(timezone.now())
    game.press("p", "s")
    page.context.set_offline(False)

    assert game.stored_marks() == {(0, 0): "#"}
    assert round(stored(game).board.paused_ms / 60_000) == 10
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1:"))
