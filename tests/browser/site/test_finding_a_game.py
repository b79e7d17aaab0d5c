import re

from playwright.sync_api import expect

from puzzles.engine.hints import patterns_of
from puzzles.genres import get_genre
from puzzles.play.models import Attempt, Mode, Stall
from tests.factories import (
    PASSWORD,
    make_attempt,
    make_daily,
    make_puzzle,
    solve,
    stock,
    stock_level,
)

GAME = re.compile(r"/play/")


def test_both_dailies_can_be_started_from_a_phones_first_screen(phone):
    phone.goto("/")
    for link in phone.get_by_role("link", name="Play today’s").all():
        expect(link).to_be_in_viewport(ratio=1)
    assert phone.get_by_role("banner").bounding_box()["height"] == 48
    phone.get_by_role("link", name="Play today’s Tapa").tap()
    expect(phone.get_by_role("button", name="Start")).to_be_visible()


def test_the_countdown_follows_the_server_and_ends_in_a_link(page):
    page.clock.install(time="2001-01-01T23:59:00")
    page.goto("/")
    countdown = page.locator("#countdown")
    expect(countdown).to_have_text(re.compile(r"New puzzles in (\d+ h )?\d+ min"))
    page.clock.fast_forward(int(countdown.get_attribute("data-ms-left")))
    expect(page.get_by_role("link", name="New puzzles are out")).to_be_visible()


def test_free_play_waits_for_an_empty_pool_and_remembers_the_choice(page):
    page.goto("/free/")
    form = page.get_by_role("form", name="Tapa")
    form.get_by_label("6×6").check()
    form.get_by_label("Medium").check()
    form.get_by_role("button", name="Play").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    puzzle = make_puzzle("tapa", "6x6", "medium")
    page.wait_for_url(GAME)
    assert Attempt.objects.get().puzzle == puzzle
    page.goto("/free/")
    expect(form.get_by_label("6×6")).to_be_checked()
    expect(form.get_by_label("Medium")).to_be_checked()


def test_the_menu_leads_through_the_map_to_a_level(phone):
    stock_level("tapa", 1)
    phone.goto("/settings/")
    phone.get_by_role("button", name="Menu").tap()
    expect(phone.get_by_role("navigation").get_by_text("Türkçe")).to_be_in_viewport(ratio=1)
    tapa = phone.get_by_role("group", name="Tapa")
    tapa.get_by_text("Tapa").tap()
    tapa.get_by_role("link", name="Levels").tap()
    phone.get_by_role("link", name="Level 1").tap()
    play = phone.get_by_role("button", name="Play level 1")
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    phone.wait_for_url(GAME)
    assert Attempt.objects.get().level == 1


def test_a_genres_page_opens_its_part_of_the_menu_which_closes_behind_the_focus(page):
    page.goto("/levels/tapa/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Drills").click()
    expect(page).to_have_url("/drills/tapa/")
    expect(page.locator("main .link-card")).to_have_count(len(patterns_of(get_genre("tapa"))))

    page.get_by_role("button", name="Menu").click()
    menu = page.get_by_role("navigation", name="All pages")
    menu.get_by_text("Türkçe").press("Tab")
    expect(menu).to_be_hidden()


def test_cancelling_bring_your_own_returns_home(page):
    page.goto("/bring-your-own/")
    page.get_by_role("button", name="Cancel").click()
    expect(page).to_have_url("/")


def test_a_click_that_closes_the_menu_does_nothing_else(page):
    page.goto("/settings/")
    dark = page.get_by_label("Dark").bounding_box()
    page.get_by_role("button", name="Menu").click()
    page.mouse.click(dark["x"] + 5, dark["y"] + 15)
    expect(page.get_by_role("navigation", name="All pages")).to_be_hidden()
    expect(page.get_by_label("Dark")).not_to_be_checked()


def test_the_calendar_opens_a_daily_of_an_earlier_month(page):
    daily = make_daily("tapa", days_ago=31)
    page.goto("/calendar/tapa/")
    while (earlier := page.get_by_role("link", name="Previous month")).count():
        with page.expect_navigation():
            earlier.click()
    page.get_by_role("link", name=f"{daily.date.day} {daily.date:%B}").click()
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("grid")).to_be_visible()
    assert Attempt.objects.get().daily == daily


def test_a_costly_technique_is_one_click_from_practice(page, ada):
    attempt = solve(make_attempt(ada, make_puzzle("tapa")))
    Stall.objects.create(attempt=attempt, technique="no-pool", duration_ms=30_000)
    stock("tapa", "7x7", "easy", technique="no-pool")
    page.goto("/progress/")
    page.get_by_role("button", name="Practise").click()
    page.wait_for_url(GAME)
    assert ada.attempts.get(mode=Mode.PRACTICE).technique == "no-pool"


def test_the_tiny_board_of_how_to_play_can_be_solved(page):
    page.goto("/how-to-play/tapa/")
    for place, mark in enumerate("".join(get_genre("tapa").guide.first_solution)):
        if mark == "#":
            page.get_by_role("gridcell").nth(place).click()
    expect(page.get_by_role("status")).to_contain_text("Solved")


def test_signing_up_returns_to_the_board(page):
    make_daily("tapa")
    page.goto("/daily/tapa/")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("grid")).to_be_visible()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("bo")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("grid")).to_be_visible()
    assert Attempt.objects.get().player.username == "bo"
