from playwright.sync_api import expect

from puzzles.rooms import lobby
from tests.browser.game.large_board import expect_whole, tiled_puzzle
from tests.browser.rooms.room_page import game_page_of, press
from tests.rooms.helpers import guests, start_next


def test_a_player_or_a_spectator_follows_a_teammate_until_they_steer_for_themselves(enter):
    ann, bob, late = guests(3)
    code = lobby.open_room_on(ann, "coop", tiled_puzzle(21, 28)).code
    lobby.join(bob, code)
    start_next(ann, code)
    desk = game_page_of(enter(ann, code), code, 1)
    phone = game_page_of(enter(bob, code, phone=True), code, 2)
    watcher = enter(late, code, phone=True)
    follow = f"Follow {ann.display_name}"
    for page in (phone.page, watcher):
        press(page, follow)

    for cell in ((16, 23), (1, 1)):
        desk.click(*cell, button="right")
        phone.expect_mark(*cell, "o")
        expect(phone.cell(*cell)).to_be_in_viewport(ratio=0.99)
    expect(phone.cell(16, 23)).not_to_be_in_viewport()
    expect(watcher.locator(".signatures g").first).not_to_be_in_viewport()
    expect(watcher.locator(".signatures g").last).to_be_in_viewport()

    press(phone.page, "Whole board")
    expect(phone.button(follow)).to_have_attribute("aria-pressed", "false")
    desk.click(16, 22, button="right")
    phone.expect_mark(16, 22, "o")
    expect_whole(phone.page)
