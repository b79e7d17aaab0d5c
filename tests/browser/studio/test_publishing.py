import re

from playwright.sync_api import expect

from puzzles.catalog.models import Puzzle
from puzzles.studio.models import Draft
from tests.browser.axe import assert_accessible
from tests.factories import client_for, make_player, sign_in
from tests.studio.publishing import make_draft


def test_a_setter_publishes_submits_withdraws_and_edits_a_copy(page, server_url, eager_tasks):
    def press(name, within=page):
        within.get_by_role("button", name=name, exact=True).press("Enter")

    setter, dialog = make_player("ada"), page.get_by_role("dialog")
    draft = make_draft(setter)
    client_for(setter).post("/api/v1/clubs/", {"name": "Owls"})
    sign_in(page, server_url, setter)
    page.goto(f"/studio/{draft.pk}/")

    expect(page.locator("#publish")).to_be_enabled()
    press("Publish")
    expect(dialog.get_by_label("Credit")).to_have_value("ada")
    dialog.get_by_label("Title").press_sequentially("Leaves 2")
    press("Publish", dialog)
    expect(page.get_by_label("Share link")).to_have_value(re.compile("/p/[0-9a-f]{16}/$"))
    page.wait_for_load_state()
    assert_accessible(page)

    own_page, link = page.url, page.get_by_label("Share link").input_value()
    press("Use in a contest")
    dialog.get_by_role("link", name="New contest for").press("Enter")
    expect(page.get_by_role("textbox", name="Share link")).to_have_value(link)
    page.goto(own_page)

    for action, answer, status in (
        ("Submit to the curators", "Submit", "With the curators"),
        ("Withdraw", "Yes, withdraw it", "Withdrawn"),
    ):
        press(action)
        press(answer, dialog)
        expect(page.get_by_text(status, exact=True)).to_be_visible()
        page.wait_for_load_state()

    press("Edit a copy")
    expect(page.get_by_label("Draft’s title")).to_have_value("Leaves 2")
    assert Draft.objects.get().clues == Puzzle.objects.get().clues == draft.clues

    page.goto("/studio/puzzles/")
    assert_accessible(page)
    press("Delete")
    press("Delete", dialog)
    expect(page.get_by_role("heading", name="Drafts")).to_be_hidden()
    expect(page.get_by_role("link", name=re.compile("Leaves 2.*Withdrawn"))).to_be_visible()
