"""Each page is accessible in both themes, fits a phone and logs no error."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible, violations
from tests.factories import make_player, sign_in
from tests.frontend.history import add_history

LONGEST_NAME = "w" * 40

SPLIT_WORDS = """headings => headings.flatMap((heading) => {
  const text = heading.firstChild;
  const range = new Range();
  return [...text.data.matchAll(/\\w+/g)].flatMap(({ 0: word, index }) => {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1 ? [word] : [];
  });
})"""


class Tour:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))

    def visit(self, *paths):
        for path in paths:
            self.page.goto(path)
            self.inspect()

    def inspect(self):
        expect(self.page.locator("puzzle-picture:empty, puzzle-tryout:empty")).to_have_count(0)
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], self.page.url
        assert self.errors == [], self.page.url
        assert_accessible(self.page)


@pytest.fixture
def tour(new_visitor):
    return Tour(new_visitor(phone=True, device_scale_factor=1, reduced_motion="reduce"))


def test_the_pages_that_teach_are_sound(tour):
    tour.visit("/how-to-play/shakashaka/", "/levels/tapa/1/")


def test_a_newcomers_pages_are_sound(tour):
    tour.visit("/", "/free/", "/progress/", "/leaderboard/tapa/", "/settings/")
    tour.page.get_by_role("button", name="Menu").tap()
    tour.inspect()


def test_the_site_brings_its_typeface_and_splits_no_name_on_the_narrowest_phone(phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    for path in ["/", "/free/", "/daily/shakashaka/"]:
        phone.goto(path)
        faces = phone.evaluate("document.fonts.ready.then((all) => [...all].map((f) => f.status))")
        assert faces == ["loaded"]
        assert phone.locator("h1, h2").evaluate_all(SPLIT_WORDS) == [], path
        assert phone.evaluate("document.documentElement.scrollWidth") == 320, path


def test_a_regulars_pages_are_sound(tour, server_url):
    player = make_player(LONGEST_NAME)
    solved = add_history(player, days=range(3))
    sign_in(tour.page, server_url, player)
    tour.visit("/", "/progress/", "/levels/tapa/", "/calendar/tapa/", "/leaderboard/tapa/")
    tour.visit(f"/review/{solved.pk}/", "/settings/")
    tour.page.get_by_role("button", name="Delete").tap()
    tour.inspect()
    tour.page.set_viewport_size({"width": 1024, "height": 768})
    tour.visit("/levels/tapa/")


def test_the_ways_into_an_account_are_sound(tour):
    tour.visit(*(f"/accounts/{path}/" for path in ["login", "password/reset", "confirm-email/old"]))
    tour.page.goto("/accounts/signup/")
    tour.page.get_by_label("Username").fill("no spaces")
    tour.page.get_by_label("Password").fill("123")
    tour.page.get_by_role("button", name="Sign up").tap()
    expect(tour.page.get_by_label("Password")).to_have_accessible_description(
        re.compile("too short")
    )
    tour.inspect()


def test_the_pages_that_manage_an_account_are_sound(tour, server_url):
    player = make_player(LONGEST_NAME)
    EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
    EmailAddress.objects.create(user=player, email="new@example.com")
    sign_in(tour.page, server_url, player)
    tour.visit(*(f"/accounts/{path}/" for path in ["email", "password/change", "logout"]))


def test_an_error_page_is_sound_and_the_check_would_notice_if_not(tour):
    body = render_to_string("503.html")
    tour.page.route("**/down", lambda route: route.fulfill(body=body, content_type="text/html"))
    tour.visit("/down")
    tour.page.get_by_role("heading").evaluate("heading => heading.style.color = 'black'")
    assert [found.split(" at ")[0] for found in violations(tour.page)] == ["dark: color-contrast"]
