import re

from playwright.sync_api import expect

from puzzles.catalog.models import Puzzle
from puzzles.curation.collections import collection_named
from puzzles.curation.models import Report, Vote
from tests.browser.axe import assert_accessible
from tests.curation.helpers import NOT_UNIQUE, link, unstored
from tests.factories import make_attempt, make_guest, make_puzzle, sign_in, solve


def test_a_visitor_brings_a_puzzle_and_plays_it(phone, eager_tasks):
    phone.goto("/bring-your-own/")
    address, send = (
        phone.get_by_label("or a typed grid"),
        phone.get_by_role("button", name="Start"),
    )

    address.fill(NOT_UNIQUE)
    send.click()
    expect(phone.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "more than one solution"
    )
    assert_accessible(phone)

    address.fill(link(unstored().grid))
    send.click()
    outside = phone.get_by_role("link", name="Open in puzz.link")
    expect(outside).to_have_attribute("href", link(unstored().grid))
    phone.wait_for_load_state()
    assert_accessible(phone)
    phone.get_by_role("button", name="Play", exact=True).click()
    expect(phone.get_by_role("gridcell")).to_have_count(36)


def test_a_visitor_browses_a_collection_and_sees_the_credit(page):
    make_puzzle("tapa")
    Puzzle.objects.update(collection=collection_named("Autumn"), title="Leaves", credit="Ada")

    page.goto("/collections/")
    assert_accessible(page)
    page.get_by_role("link", name="Autumn").click()
    expect(page.get_by_role("heading", name="Autumn")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name=re.compile("Leaves.*Ada")).click()

    expect(page.get_by_text("Credit: Ada")).to_be_visible()


def test_a_player_reports_a_puzzle_before_solving_it_and_votes_after(page, server_url):
    attempt = make_attempt(make_guest())
    sign_in(page, server_url, attempt.player)
    page.goto(f"/play/{attempt.pk}/")

    page.get_by_role("button", name="Report this puzzle").click()
    page.get_by_label("What is wrong?").select_option("hint")
    page.get_by_label("Details").press_sequentially("the hint")
    assert_accessible(page)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("A curator will look at it")).to_be_visible()
    assert list(Report.objects.values_list("reason", "note")) == [("hint", "the hint")]

    assert solve(attempt).hints_used == 0
    page.reload()
    thumb = page.get_by_role("button", name="Thumbs up")
    thumb.click()
    expect(thumb).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(thumb).to_have_attribute("aria-pressed", "true")
    assert Vote.objects.get().liked
    assert_accessible(page)
