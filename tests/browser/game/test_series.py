from playwright.sync_api import expect

from puzzles.catalog import tasks
from puzzles.play.models import Attempt
from tests.browser.axe import assert_accessible
from tests.factories import solve, stock_series


def test_a_giant_waits_for_start_once_it_is_made_and_says_why_it_has_no_hints(phone, monkeypatch):
    monkeypatch.setattr(tasks, "enqueue", lambda *args: None)
    phone.goto("/giant/tapa/")
    start = phone.get_by_role("button", name="Start")
    expect(phone.get_by_text("giant is being made")).to_be_visible()
    expect(start).to_be_disabled()
    assert_accessible(phone)

    stock_series()

    expect(start).to_be_enabled(timeout=15_000)
    assert not Attempt.objects.exists()
    start.tap()
    expect(phone.get_by_role("gridcell")).to_have_count(36)
    expect(phone.get_by_role("button", name="New puzzle")).to_have_count(0)
    expect(phone.get_by_text("no hints or nudges until Monday")).to_be_visible()
    expect(phone.get_by_role("button", name="Hint")).to_be_hidden()
    expect(phone.get_by_role("button", name="Give up")).to_be_hidden()
    assert_accessible(phone)

    solve(Attempt.objects.get())
    phone.reload()
    expect(phone.locator(".result dt")).to_have_text(["Time", "Day streak"])
