from playwright.sync_api import expect

from puzzles.play.models import Attempt
from tests.browser.axe import assert_accessible
from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.factories import make_attempt, make_player, sign_in, solve


def test_a_friend_follows_a_results_link_and_is_told_how_they_did(page, phone, server_url):
    first = solve(make_attempt(make_player(), fixed_puzzle("tapa")), seconds=600)
    sign_in(page, server_url, first.player)
    page.goto(f"/play/{first.pk}/")
    page.get_by_role("button", name="Share").click()
    link = page.locator(".result-shared pre").inner_text().splitlines()[-1]

    phone.goto(link)
    expect(phone.get_by_text("A friend solved this one in 10:00.")).to_be_visible()
    phone.get_by_role("button", name="Play", exact=True).click()
    target = phone.get_by_text("The time to beat is 10:00.")
    expect(target).to_be_visible()
    game = GamePage(phone, Attempt.objects.exclude(pk=first.pk).get())
    game.ready()
    game.solve()

    expect(phone.get_by_text("You beat your friend’s 10:00 by")).to_be_visible()
    expect(target).to_be_hidden()
    assert_accessible(phone)
