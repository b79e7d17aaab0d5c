"""Turkish has the longest words, and is set in the site's own typeface on every machine."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.browser.weight import WEIGHT_LIMIT, scales_for
from tests.clubs.contests.helpers import School
from tests.factories import make_attempt, make_guest, sign_in
from tests.frontend.history import add_history


@pytest.fixture
def phone(new_visitor):
    return new_visitor(phone=True, device_scale_factor=1, locale="tr")


def test_a_play_page_is_light_and_its_tools_labels_stand_apart(phone, server_url):
    attempt = make_attempt(make_guest(), fixed_puzzle("tapa"))
    sign_in(phone, server_url, attempt.player)
    weight = scales_for(phone)
    GamePage(phone, attempt).open()
    phone.evaluate("document.fonts.ready")

    boxes = [label.bounding_box() for label in phone.locator(".tool [data-part$=label]").all()]
    assert min(right["x"] - left["x"] - left["width"] for left, right in pairwise(boxes)) > 6
    assert phone.locator(".game-bar .tool").bounding_box()["width"] < 60
    assert weight() < WEIGHT_LIMIT


def test_no_page_scrolls_sideways(phone, server_url):
    school = School()
    contest, club = school.hold(), f"/clubs/{school.club.code}/"
    solved = add_history(school.teacher.user, days=range(2))
    sign_in(phone, server_url, school.teacher.user)
    paths = ["/", "/progress/", f"/review/{solved.pk}/", "/levels/tapa/1/", "/leaderboard/tapa/"]
    paths += ["/settings/", "/rooms/", "/studio/", "/worksheet/", f"/{contest}/", club]
    paths += [club + page for page in ("tables/tapa/", "members/", "settings/", "contests/new/")]

    for path in paths:
        assert phone.goto(path).ok, path
        expect(phone.locator("html")).to_have_attribute("lang", "tr")
        phone.evaluate("document.fonts.ready")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, path
