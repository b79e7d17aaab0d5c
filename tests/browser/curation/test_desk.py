"""The curator's path: import, review, schedule and stock, each through the real pages."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily, Pool, Puzzle
from puzzles.catalog.pools import fill_one
from puzzles.curation import feedback, tasks, trends
from puzzles.curation.models import Import
from tests.browser.axe import assert_accessible
from tests.curation.helpers import (
    NOT_UNIQUE,
    UNREADABLE,
    at,
    link,
    make_curator,
    status_of,
    unstored,
)
from tests.factories import (
    fill_only,
    get_pool,
    make_daily,
    make_daily_attempt,
    make_player,
    make_puzzle,
    sign_in,
    stock,
)


@pytest.fixture
def desk(page, server_url):
    sign_in(page, server_url, make_curator())
    page.goto("/admin/")
    return page


def go(page, section):
    page.get_by_role("navigation", name="Desk").get_by_role("link", name=section).click()


def press(page, key):
    """Press a key that leads to another page, once this one's scripts have run."""
    page.wait_for_load_state()
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_curator_imports_puzzles_and_reviews_them_by_keyboard(desk):
    Pool.objects.update(needs_approval=True)
    links = [link(unstored(number=number).grid) for number in (1, 2)]
    go(desk, "Imports")
    desk.get_by_role("link", name="Add import").click()
    desk.get_by_label("Paste puzzles").fill("\n".join([*links, NOT_UNIQUE, UNREADABLE]))
    desk.get_by_role("button", name="Import").click()
    expect(desk.get_by_text("Waiting to be read")).to_be_visible()

    while Import.objects.get().finished_at is None:
        tasks.run_import(Import.objects.get().pk)
    expect(desk.get_by_role("link", name="2 added")).to_be_visible()
    expect(desk.get_by_role("img", name="Solution 2").locator("svg")).to_be_visible()
    assert_accessible(desk)

    first, second = Puzzle.objects.order_by("pk")
    go(desk, "Review")
    expect(desk.get_by_text("The solution", exact=True)).to_be_visible()
    desk.wait_for_load_state()
    for heading in ("The blank board", "Step 1 of", "Step 2 of"):
        desk.keyboard.press("ArrowRight")
        expect(desk.get_by_text(heading)).to_be_visible()
    expect(desk.locator("puzzle-picture .target")).to_have_count(1)
    assert_accessible(desk)
    for key in "sra":
        press(desk, key)

    expect(desk.get_by_text("Nothing is waiting")).to_be_visible()
    assert [status_of(first), status_of(second)] == ["live", "rejected"]


def test_naming_a_collection_ticks_its_box_and_a_double_click_imports_once(desk):
    desk.goto(at("curation_import_add"))
    desk.get_by_label("Paste puzzles").fill(link(unstored().grid))
    desk.get_by_label("Collection", exact=True).fill("Autumn")
    expect(desk.get_by_role("checkbox")).to_be_checked()

    desk.get_by_role("button", name="Import").dblclick()

    expect(desk.get_by_text("Waiting to be read")).to_be_visible()
    assert Import.objects.get().keep_together


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_group_pickers_headings_can_be_read(page, server_url, theme):
    boss = make_player(is_staff=True, is_superuser=True)
    sign_in(page, server_url, boss)
    page.emulate_media(color_scheme=theme)
    page.goto(at("accounts_user_change", boss.pk))

    for heading in (".selector-available-title", ".selector-chosen-title"):
        colours = page.locator(heading).first.evaluate(
            """(title) => [
                getComputedStyle(title).backgroundColor,
                getComputedStyle(title.querySelector("label")).color,
            ]"""
        )
        ground, ink = (sum(map(int, re.findall(r"\d+", colour)[:3])) / 3 for colour in colours)
        assert abs(ground - ink) > 128


def test_a_curator_sets_a_target_and_watches_the_pool_fill(desk):
    pool = get_pool("tapa", "6x6", "easy")
    fill_only(pool, 0)
    trends.count_day(today())
    for url in (at("catalog_pool_new"), at("catalog_daily_pattern", "tapa", "giant"), at("index")):
        desk.goto(url)
        assert_accessible(desk)
    go(desk, "Pools")

    desk.get_by_label("Select every Tapa pool").check()
    desk.get_by_label("New target").fill("1")
    desk.get_by_role("button", name="Set target").click()
    expect(desk.locator(f"#gauge-{pool.pk}")).to_contain_text("0 of 1")
    fill_one(pool.pk)

    expect(desk.locator(f"#gauge-{pool.pk}")).to_contain_text("1 of 1")
    assert_accessible(desk)


def test_a_started_daily_is_swapped_only_after_a_warning(desk):
    daily, spare = make_daily(), make_puzzle()
    make_daily_attempt(make_player(), daily)
    go(desk, "Dailies")
    desk.get_by_role("link", name="Daily of today").click()

    desk.get_by_role("button", name=f"Pin no. {spare.pk}").click()
    expect(desk.get_by_text("1 player has started")).to_be_visible()
    desk.get_by_role("button", name="Yes, go ahead").click()

    expect(desk.get_by_role("link", name="Daily of today")).to_contain_text("pinned")
    assert Daily.objects.get().puzzle == spare
    assert_accessible(desk)


def test_a_curator_filters_the_gallery_and_retires_in_bulk(desk):
    kept, retired = make_puzzle("shakashaka"), stock("tapa", "6x6", "easy", count=2)
    go(desk, "Puzzles")

    desk.get_by_text("Genre: All").click()
    desk.get_by_role("link", name="Tapa", exact=True).click()
    expect(desk.locator("puzzle-picture svg")).to_have_count(2)
    desk.wait_for_load_state()
    desk.locator("#action-toggle").check()
    assert_accessible(desk)
    desk.get_by_label("Action:").select_option("retire")
    desk.get_by_role("button", name="Go").click()

    expect(desk.get_by_text("Retired 2 puzzles.")).to_be_visible()
    assert [status_of(puzzle) for puzzle in (kept, *retired)] == ["live", "retired", "retired"]


def test_the_desk_fits_a_phone(phone, server_url):
    daily = make_daily()
    feedback.report(make_daily_attempt(make_player(), daily), "other", "x" * 300)
    sign_in(phone, server_url, make_curator())
    lists = ["catalog_pool", "catalog_puzzle", "catalog_daily", "curation_report"]
    pages = [at("index"), at("curation_import_add"), *(at(f"{name}_changelist") for name in lists)]
    pages += [
        at("catalog_puzzle_change", daily.puzzle_id),
        at("catalog_daily_day", daily.genre, today()),
        at("catalog_daily_pattern", daily.genre, "challenge"),
        at("catalog_pool_new"),
    ]

    for url in pages:
        assert phone.goto(url).ok
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, url
