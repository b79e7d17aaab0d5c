from datetime import timedelta

import pytest
from playwright.sync_api import expect

from puzzles.rooms import games
from tests.factories import sign_in


@pytest.fixture(autouse=True)
def _short_countdown(monkeypatch):
    monkeypatch.setattr(games, "COUNTDOWN", timedelta(seconds=0.5))


@pytest.fixture
def enter(new_visitor, server_url):
    """Opens a room as a player, and waits for its socket."""

    def enter_room(player, code, phone=False):
        page = new_visitor(phone=phone)
        sign_in(page, server_url, player)
        page.goto(f"/rooms/{code}/")
        expect(page.locator(".room")).to_have_attribute("data-live", "")
        return page

    return enter_room
