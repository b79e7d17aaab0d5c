"""A POST form is sent once. The answer 204 keeps the page in place, as a slow answer would."""

import pytest
from playwright.sync_api import expect

FORM = """() => document.querySelector("main").insertAdjacentHTML("afterbegin", `
  <form method="post" action="/sink/">
    <input name="method" aria-label="Word"><button name="verb" value="keep">Send</button>
  </form>`)"""


@pytest.fixture
def posts(page):
    bodies = []

    def note(route):
        bodies.append(route.request.post_data)
        route.fulfill(status=204)

    page.clock.install()
    page.route("**/sink/", note)
    page.goto("/accounts/login/")
    page.evaluate(FORM)
    return bodies


def send(page):
    with page.expect_response("**/sink/"):
        page.get_by_role("button", name="Send").click()


def test_a_form_pressed_twice_is_sent_once_with_its_button_and_again_once_edited(page, posts):
    send(page)
    page.get_by_role("button", name="Send").click()
    page.get_by_label("Word", exact=True).fill("new")
    send(page)
    assert posts == ["method=&verb=keep", "method=new&verb=keep"]


def test_a_form_can_be_sent_again_after_back_or_a_download(page, posts):
    busy = page.locator("form[aria-busy]")
    send(page)
    expect(busy).to_have_count(1)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    send(page)
    page.clock.fast_forward("00:10")
    expect(busy).to_have_count(0)
    send(page)
    assert len(posts) == 3
