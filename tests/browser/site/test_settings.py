import json

from playwright.sync_api import expect

from accounts.models import User
from tests.factories import PASSWORD, make_player, sign_in
from tests.support.waiting import wait_until

DARK_PAGE = "rgb(21, 20, 31)"


def test_a_visitors_theme_applies_at_once_and_lasts(page):
    page.goto("/settings/")
    page.get_by_label("Dark").check()
    expect(page.locator("body")).to_have_css("background-color", DARK_PAGE)
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.goto("/levels/tapa/")
    expect(page.locator("body")).to_have_css("background-color", DARK_PAGE)


def test_every_setting_is_stored_and_shown_again(page, ada):
    page.goto("/settings/")
    page.get_by_label("Cycle").check()
    page.get_by_label("Clash markers").check()
    page.get_by_label("Hide the timer").check()
    page.get_by_label("Show me on leaderboards").uncheck()
    wait_until(User.objects.filter(on_leaderboards=False).exists)
    ada.refresh_from_db()
    changed = {"pointer_style": "cycle", "clash_markers": True, "hide_timer": True}
    assert ada.preferences == {"theme": "system", "language": "", **changed}
    page.reload()
    checked = page.locator("input:checked").evaluate_all("all => all.map((box) => box.name)")
    assert checked == ["theme", "pointer_style", "clash_markers", "hide_timer"]
    expect(page.get_by_label("Cycle")).to_be_checked()


def test_a_setting_that_cannot_be_saved_goes_back_and_says_why(page, ada):
    page.goto("/settings/")
    page.get_by_label("Dark").check()
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.context.set_offline(True)
    page.get_by_label("Light").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved. The server cannot be reached")
    expect(page.get_by_label("Dark")).to_be_checked()
    expect(page.locator("body")).to_have_css("background-color", DARK_PAGE)


def test_an_account_is_exported_and_then_deleted_with_its_password(page, ada):
    page.goto("/settings/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert ada.email in json.dumps(json.loads(download.value.path().read_text()))

    page.get_by_role("button", name="Delete").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Password").fill("a wrong one")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("password")
    assert User.objects.exists()
    dialog.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(page.get_by_text("is deleted")).to_be_visible()
    assert not User.objects.exists()


def test_settings_asks_for_a_sign_in_after_the_password_changes_elsewhere(page, ada):
    page.goto("/settings/")
    ada.set_password(PASSWORD)
    ada.save()
    page.get_by_label("Dark").click()
    page.get_by_role("dialog").get_by_role("button", name="Not now").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved. You are signed out.")

    page.get_by_role("link", name="Export").click()
    page.get_by_role("dialog").get_by_role("button", name="Not now").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was exported.")

    page.get_by_role("button", name="Delete").click()
    page.get_by_role("textbox", name="Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("dialog").get_by_role("link", name="Sign in").click()
    page.get_by_label("Username or email").fill(ada.username)
    page.get_by_role("textbox", name="Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/settings/")
    assert list(User.objects.values_list("username", "chosen_preferences")) == [(ada.username, {})]


def test_settings_drawn_for_a_visitor_keeps_to_the_guest_that_it_made(page, server_url):
    page.goto("/settings/")
    page.get_by_label("Dark").check()
    expect(page.get_by_role("status")).to_have_text("Saved")
    sign_in(page, server_url, make_player("bo"))
    page.get_by_label("Light").click()
    page.get_by_role("dialog").get_by_role("link", name="Reload").click()
    expect(page.get_by_role("link", name="Export")).to_be_visible()
    assert User.objects.get(username="bo").chosen_preferences == {}
