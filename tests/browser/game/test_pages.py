import re
from datetime import timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from puzzles.engine.board import open_cells
from puzzles.play.models import Attempt, Mode
from tests.browser.axe import assert_accessible
from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.browser.weight import WEIGHT_LIMIT, scales_for
from tests.factories import (
    PASSWORD,
    backdate,
    make_daily,
    make_daily_attempt,
    make_player,
    sign_in,
    solution_changes,
    solve,
    stock,
)

WATCH_BOARD = """board => {
  window.touched = new Set();
  const note = (node) => touched.add(node.ariaLabel ?? node.innerHTML.match(/M\\d+ \\d+/)[0]);
  const watch = (records) => records.forEach((record) => {
    const nodes = [...record.addedNodes, ...record.removedNodes];
    (record.type === "attributes" ? [record.target] : nodes).forEach(note);
  });
  for (const part of board.querySelectorAll("svg, [role=grid]")) {
    const attributeFilter = ["aria-label", "class", "d"];
    const options = { subtree: true, childList: true, attributeFilter };
    new MutationObserver(watch).observe(part, options);
  }
}"""


def start(page):
    page.get_by_role("button", name="Start").click()
    page.get_by_role("grid").wait_for()
    return GamePage(page, Attempt.objects.get())


def test_a_guest_starts_the_daily_signs_up_midway_and_comes_back_to_the_board(page):
    daily = make_daily()
    page.goto("/daily/shakashaka/")
    expect(page.get_by_role("grid")).to_have_count(0)
    assert_accessible(page)
    game = start(page)
    changes = solution_changes(daily.puzzle)
    game.place(changes[:3])

    page.get_by_role("link", name="Sign in").click()
    page.locator("main a[href*=signup]").click()
    page.locator("[name=username]").fill("ada")
    page.locator("[name=password1]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/daily/shakashaka/")

    assert len(game.ready().marks()) == 3
    expect(game.button("Start")).to_have_count(0)
    expect(game.status).not_to_contain_text("Solved")
    backdate(game.attempt, 125)
    game.place(changes[3:])
    expect(game.status).to_have_text("Solved")
    expect(page.locator(".result dl")).to_have_text(re.compile(r"Time2:\d\d.*streak1Rank1 of 1"))
    game.reload()
    expect(game.status).to_have_text("Solved")


def test_an_empty_pool_shows_progress_and_the_game_opens_by_itself(page):
    page.goto("/daily/tapa/")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    stock("tapa")
    expect(page.get_by_role("gridcell")).to_have_count(64)


def test_a_past_daily_starts_for_its_own_date(page):
    daily = make_daily(days_ago=3)
    page.goto(f"/daily/shakashaka/{daily.date}/")
    assert start(page).attempt.daily == daily


def test_a_cover_left_open_past_midnight_starts_and_names_the_new_daily(page):
    tomorrows = make_daily(days_ago=-1)
    page.goto("/daily/shakashaka/")
    with time_machine.travel(timedelta(days=1)):
        assert start(page).attempt.daily == tomorrows
    expect(page.locator(".game-title")).to_contain_text(f"Daily, {tomorrows.date.day} ")


def test_a_reload_after_midnight_keeps_the_daily_in_progress_and_tells_of_the_new(page):
    make_daily()
    make_daily(days_ago=-1)
    page.goto("/daily/shakashaka/")
    game = start(page)
    game.press("1")
    marks = game.stored_marks()
    assert len(marks) == 1
    game.reload()
    expect(page.get_by_text("A new daily is out")).to_have_count(0)

    with time_machine.travel(timedelta(days=1)):
        page.reload(wait_until="commit")
        expect(page.get_by_text("A new daily is out")).to_be_visible()
        assert game.ready().marks() == marks

        page.get_by_role("link", name="Go to today’s puzzle").click()
        expect(game.button("Start")).to_be_enabled()
        assert_accessible(page)
        page.get_by_role("link", name="Finish yesterday’s puzzle").click()
        assert game.ready().marks() == marks


def test_a_solved_level_leads_to_the_picture_that_introduces_the_next(sit):
    game = sit("tapa", mode=Mode.LEVEL, level=1)
    game.solve()
    game.page.get_by_role("link", name="On to level 2").click()
    expect(game.page.get_by_role("figure")).to_contain_text("2×2")
    expect(game.button("Play level 2")).to_be_visible()


def test_a_complaint_about_the_connection_goes_when_it_is_back(sit):
    game = sit("tapa")
    game.page.context.set_offline(True)
    game.button("New puzzle").click()
    expect(game.page.get_by_role("alert")).to_contain_text("cannot be reached")
    game.page.context.set_offline(False)
    expect(game.page.get_by_role("alert")).to_have_count(0)


def test_the_result_is_shared_without_the_clipboard_api_and_leads_on(page, server_url):
    player, daily = make_player(), make_daily()
    make_daily("tapa")
    solve(make_daily_attempt(player, daily), seconds=90)
    sign_in(page, server_url, player)
    page.add_init_script("""
      delete Navigator.prototype.clipboard;
      addEventListener("copy", ({ target }) => { window.copied = target.value; });
      addEventListener("game:result", ({ detail }) => { window.told = detail.attempt.solved; });
    """)
    page.goto("/daily/shakashaka/")

    page.get_by_role("button", name="Share").click()

    expect(page.get_by_text("Copied")).to_be_visible()
    assert "Solved in 1:30 with no hints" in page.evaluate("copied")
    assert page.evaluate("told")
    board = page.get_by_role("link", name="Leaderboard", exact=True).last
    expect(board).to_have_attribute("href", f"/leaderboard/shakashaka/{daily.date}/")
    expect(page.get_by_role("link", name="puzz.link")).to_be_hidden()
    assert_accessible(page)
    page.get_by_role("button", name="Play today’s Tapa").click()
    expect(page.get_by_role("gridcell")).to_have_count(64)


def test_a_whole_game_is_played_by_keyboard_and_credited(sit):
    game = sit(fixed_puzzle("shakashaka", credit="<b>Ada</b>"), mode=Mode.PUZZLE)
    assert game.labels()[2, 1] == "blank, row 3, column 2, black 1 below"
    for row, col in open_cells(game.puzzle.clues):
        game.press(game.puzzle.solution[row][col], "PageDown")

    expect(game.status).to_have_text("Solved")
    result = game.page.get_by_role("region", name="Your result")
    expect(result).to_contain_text("<b>Ada</b>")
    expect(result.get_by_role("link", name="puzz.link")).to_be_visible()
    sign_up = result.get_by_role("link", name="Create a free account")
    expect(sign_up).to_have_attribute("href", re.compile(f"next=%2Fplay%2F{game.attempt.pk}"))
    solved = game.marks()
    game.click(0, 0, button="right")
    assert game.marks() == solved


def test_a_click_that_no_pointer_made_plays_the_cell(sit):
    game = sit("tapa")
    game.cell(0, 2).evaluate("cell => cell.click()")
    expect(game.voice).to_have_text("shaded at row 1, column 3.")


@pytest.mark.parametrize("genre", ["shakashaka", "tapa"])
def test_a_play_page_is_light_quiet_accessible_and_fits_a_phone(sit, phone, genre):
    weight, complaints = scales_for(phone), []
    # Playwright's own way of blocking a service worker writes to the console.
    phone.add_init_script("navigator.serviceWorker.register = async () => {}")
    phone.on("console", lambda message: complaints.append(message.text))
    game = sit(genre, page=phone)
    assert weight() < WEIGHT_LIMIT

    for control in [game.board, *phone.locator(".game-tools button:visible").all()]:
        expect(control).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    drawn, first = game.board.locator("svg").bounding_box(), game.cell(0, 0).bounding_box()
    sixth = {**drawn, "width": drawn["width"] / 6, "height": drawn["height"] / 6}
    assert first == pytest.approx(sixth, abs=0.1)

    game.button("Hint").tap()
    expect(game.board.locator(".target")).to_be_visible()
    assert_accessible(phone)
    game.button("Trial").tap()
    game.button("Check").tap()
    assert game.board.locator("rect.unfinished").count() > 0
    assert_accessible(phone)
    assert complaints == []


def test_a_move_redraws_only_the_cells_that_change(sit):
    game = sit("shakashaka")
    game.press("ArrowRight", "ArrowDown", "ArrowDown")
    game.board.evaluate(WATCH_BOARD)

    game.press("3")

    labels = game.labels()
    drawn = {"M100 200", "M100 300"}
    assert set(game.page.evaluate("[...touched]")) == drawn | {labels[2, 1], labels[3, 1]}


def test_the_timer_follows_the_server_and_can_be_hidden(sit):
    game = sit("tapa")
    backdate(game.attempt, 3600)
    game.reload()
    expect(game.page.get_by_role("timer")).to_have_text(re.compile(r"1:00:\d\d"))
    hidden = sit("tapa", preferences={"hide_timer": True})
    expect(hidden.page.get_by_role("timer")).to_have_count(0)


def test_the_board_on_the_how_to_play_page_is_solved_with_no_server(page):
    page.goto("/how-to-play/tapa/")
    guide = fixed_puzzle("tapa").rules.guide
    cells = page.get_by_role("gridcell")
    cells.first.wait_for()
    page.context.set_offline(True)
    for index, mark in enumerate("".join(guide.first_solution)):
        if mark == "#":
            cells.nth(index).click()
    expect(page.get_by_role("status")).to_contain_text("Solved")
    expect(page.locator("puzzle-controls")).to_contain_text("Step through shaded, dot and blank")
