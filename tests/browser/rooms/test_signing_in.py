"""What a page shows when its player signs in, is signed out, or is deleted."""

from playwright.sync_api import expect

from accounts.deletion import delete_player
from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.browser.rooms.room_page import press
from tests.factories import PASSWORD, make_attempt, make_guest, make_player, sign_in
from tests.rooms.helpers import finish, make_game


def test_a_race_lists_one_board_after_a_sign_in_and_keeps_a_deleted_racer(enter):
    guest, account, leaver = make_guest(), make_player("dee"), make_player("bob")
    code = make_game("race", leaver, account, guest)
    page = enter(guest, code, phone=True)
    page.goto(f"/accounts/login/?next=/rooms/{code}/")
    page.get_by_label("Username or email").fill("dee")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")

    expect(page.get_by_role("alert").filter(has_text="on your account counts")).to_be_visible()
    expect(page.locator(".lineup.compact .runner-name")).to_have_text(["bob", "You"])
    toast, board = page.locator(".toasts p").bounding_box(), page.get_by_role("grid").bounding_box()
    assert toast["y"] >= board["y"] + board["height"]

    delete_player(leaver)
    finish(account, code)
    expect(page.locator(".race-boards .runner-name")).to_have_text(["You", "Deleted player"])
    expect(page.locator(".race-boards .runner-note").last).to_have_text("Left")
    expect(page.locator(".toasts")).to_be_hidden()


def test_the_report_dialog_has_cancel_first_as_the_others_do(enter):
    player = make_player()
    page = enter(player, make_game("race", player, make_guest()))
    press(page, "Report this puzzle")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Cancel", "Send report"])


def test_not_now_lasts_through_moves_until_a_hint_is_asked_for(page, server_url):
    player = make_player()
    sign_in(page, server_url, player)
    game = GamePage(page, make_attempt(player, fixed_puzzle("shakashaka"))).open()
    player.set_password("changed elsewhere")
    player.save()
    game.press("1")
    game.look_away()
    press(page, "Not now")

    page.get_by_role("grid").click()
    for _ in range(2):
        page.wait_for_event("response", lambda response: "/moves/" in response.url)
    expect(page.get_by_role("dialog")).to_be_hidden()

    game.button("Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("Sign in to carry on")
