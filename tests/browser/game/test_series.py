from playwright.sync_api import expect

from puzzles.catalog import tasks
from tests.browser.axe import assert_accessible
from tests.factories import stock_series


def test_a_giant_opens_by_itself_after_its_wait_and_says_why_it_has_no_hints(phone, monkeypatch):
    monkeypatch.setattr(tasks, "enqueue", lambda *args: None)
    phone.goto("/giant/tapa/")
    phone.get_by_role("button", name="Start").tap()
    expect(phone.get_by_role("alert")).to_contain_text("giant is being made")
    assert_accessible(phone)

    stock_series()

    expect(phone.get_by_role("gridcell")).to_have_count(36, timeout=15_000)
    expect(phone.get_by_text("no hints or nudges until Monday")).to_be_visible()
    expect(phone.get_by_role("button", name="Hint")).to_be_hidden()
    expect(phone.get_by_role("button", name="Give up")).to_be_hidden()
    assert_accessible(phone)
