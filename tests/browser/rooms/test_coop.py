from django.utils import timezone
from playwright.sync_api import expect

from accounts.preferences import update_settings
from puzzles.catalog.models import Puzzle
from puzzles.rooms import lobby
from tests.browser.axe import assert_accessible
from tests.browser.rooms.room_page import confirm, game_page_of, headline, press, tap_in
from tests.browser.weight import WEIGHT_LIMIT, heaviest_language, scales_for
from tests.factories import make_puzzle, sign_in, solution_changes, stock
from tests.rooms.helpers import GENRE, attempt_of, finish, guests, make_game, make_room, start_next


def test_two_players_and_a_spectator_see_one_board_through_to_its_solve(enter):
    ann, bob, late = guests(3)
    ann, bob = update_settings(ann, display_name="<b>"), update_settings(bob, display_name="נועה")
    code = make_game("coop", ann, bob)
    desk = game_page_of(enter(ann, code), code, 1)
    phone = game_page_of(enter(bob, code, phone=True), code, 2)
    first, second, *rest = solution_changes(desk.puzzle)

    desk.place([first])
    phone.expect_mark(*first)
    expect(phone.page.locator(".cursor-tags")).to_have_text(ann.display_name)
    tap_in(phone, [second])
    desk.expect_mark(*second)
    watcher = enter(late, code)
    for page in (desk.page, phone.page, watcher):
        expect(page.locator(".signatures g")).to_have_class(["seat-1", "seat-2"])
    assert_accessible(phone.page)

    desk.button("Undo").click()
    phone.expect_mark(*first[:2], ".")
    assert phone.marks() == {second[:2]: second[2]}

    desk.page.locator("[data-action=reset]").click()
    confirm(desk.page, "Cancel")
    phone.reload()
    expect(phone.page.locator(".signatures g")).to_have_class(["seat-2"])
    phone.button("Well played").tap()
    expect(desk.page.get_by_role("log")).to_contain_text("נועה: Well played")
    expect(desk.page.get_by_role("log").locator("bdi").last).to_have_text("נועה")

    tap_in(phone, [first])
    desk.place(rest)
    for page in (desk.page, phone.page, watcher):
        expect(headline(page)).to_have_text("Well done, all")
        expect(page.get_by_role("status")).to_contain_text("Solved")
        expect(page.locator(".credits li").last).to_contain_text("2 marks in 2 moves")
    assert_accessible(desk.page)


def test_a_player_leaves_and_comes_back_and_is_told_what_their_partner_does(enter):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = game_page_of(enter(ann, code), code, 1), game_page_of(enter(bob, code), code, 2)
    news, changes = ours.page.get_by_role("log"), solution_changes(ours.puzzle)

    press(theirs.page, "People")
    press(theirs.page, "Leave")
    confirm(theirs.page, "Leave")
    expect(news).to_contain_text(f"{bob} has left.")
    theirs.page.wait_for_url("**/rooms/")
    theirs.page.goto(f"/rooms/{code}/")
    theirs.ready().place(changes[:4])
    ours.expect_mark(*changes[3])

    theirs.page.locator("[data-action=reset]").click()
    confirm(theirs.page, "Yes")
    expect(news).to_contain_text(f"{bob} erased 4 marks.")
    theirs.button("Hint").click()
    expect(news).to_contain_text(f"{bob} took a hint.")


def test_a_reset_and_its_undo_leave_the_other_player_their_marks_and_their_undo(enter):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = game_page_of(enter(ann, code), code, 1), game_page_of(enter(bob, code), code, 2)
    first, second = solution_changes(ours.puzzle)[:2]
    ours.place([first, second])
    theirs.expect_mark(*second)

    theirs.page.locator("[data-action=reset]").click()
    confirm(theirs.page, "Yes")
    ours.expect_mark(*second[:2], ".")
    theirs.button("Undo").click()

    for game in (ours, theirs):
        expect(game.page.locator(".signatures g")).to_have_class(["seat-1", "seat-1"])
    ours.button("Undo").click()
    theirs.expect_mark(*second[:2], ".")
    assert theirs.marks() == {first[:2]: first[2]}


def test_each_game_ends_with_its_own_credit_vote_and_report_and_no_dialog_left_open(enter):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    first = attempt_of(bob, code).puzzle
    Puzzle.objects.filter(pk=first.pk).update(title="Leaves", credit="Ada")
    page = enter(bob, code, phone=True)
    thumb, thanks = page.get_by_role("button", name="Thumbs up"), "A curator will look at it"
    game_page_of(page, code, 2)

    press(page, "Report this puzzle")
    press(page, "Send report")
    expect(page.locator(".game")).to_contain_text(thanks)
    page.locator("[data-action=reset]").dispatch_event("click")
    expect(page.get_by_role("dialog")).to_be_visible()
    finish(ann, code)
    thumb.tap()
    expect(thumb).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_text("Leaves · Credit: Ada")).to_be_visible()
    link = page.get_by_role("link", name="Link to this puzzle")
    expect(link).to_have_attribute("href", f"/p/{first.code}/")
    assert (bob.votes.get().puzzle, bob.reports.get().puzzle) == (first, first)

    press(page, "Report this puzzle")
    start_next(ann, code)
    game = game_page_of(page, code, 2)
    change = solution_changes(game.puzzle)[0]
    tap_in(game, [change])
    game.expect_mark(*change)
    finish(ann, code)
    expect(thumb).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".hall")).not_to_contain_text(thanks)
    expect(page.locator(".hall")).not_to_contain_text("Leaves")


def test_play_goes_on_with_the_socket_down_and_catches_up_when_it_is_back(enter, page, server_url):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    blocked = [True]
    page.route_web_socket("**/ws/**", lambda ws: ws.close() if blocked else ws.connect_to_server())
    sign_in(page, server_url, bob)
    page.goto(f"/rooms/{code}/")
    ours, theirs = game_page_of(enter(ann, code), code, 1), game_page_of(page, code, 2)
    changes = solution_changes(ours.puzzle)

    theirs.place(changes[:1])
    ours.expect_mark(*changes[0])
    ours.place(changes[1:2])
    theirs.expect_mark(*changes[1])
    expect(page.locator(".room")).not_to_have_attribute("data-live", "")

    page.context.set_offline(True)
    theirs.place(changes[2:3])
    ours.place(changes[3:4])
    blocked.clear()
    page.context.set_offline(False)

    expect(page.locator(".room")).to_have_attribute("data-live", "")
    theirs.expect_mark(*changes[3])
    ours.expect_mark(*changes[2])
    assert ours.marks() == theirs.marks() == ours.stored_marks()


def test_the_host_keeps_the_role_over_a_reload_picks_the_puzzle_and_removes_a_player(enter):
    host, friend, pest = guests(3)
    code = make_room("race", host, friend)
    stock(GENRE, "7x7", "easy")
    ours, pests = enter(host, code, phone=True), enter(pest, code)
    ours.reload()

    ours.get_by_role("radio", name="Co-op").check()
    ours.get_by_role("radio", name="7×7").check()
    expect(pests.locator(".hall .eyebrow")).to_have_text("Tapa co-op · 7×7 easy")
    expect(pests.get_by_role("heading", name="New to")).to_have_text("New to Tapa?")
    expect(pests.get_by_role("button", name="Start")).to_be_hidden()
    press(ours, f"Remove {pest}")
    confirm(ours, "Remove")
    expect(pests.get_by_text("The host has removed you")).to_be_visible()

    press(ours, "Start")
    expect(ours.get_by_role("gridcell")).to_have_count(49)


def test_a_guest_is_told_why_nothing_starts_while_the_host_is_away(enter):
    host, friend = guests(2)
    code = make_room("coop", host, friend)
    host.memberships.update(present_until=timezone.now())

    expect(enter(friend, code).get_by_role("status")).to_contain_text(f"{host} is away")


def test_a_brought_puzzle_is_offered_for_a_room(page):
    page.goto(f"/rooms/?puzzle={make_puzzle(GENRE).code}")
    assert_accessible(page)

    press(page, "Solve together")

    expect(page.get_by_text("You brought a puzzle")).to_be_visible()


def test_a_room_in_play_is_as_light_as_any_play_page_must_be(page, server_url, genre_name):
    ann, bob = guests(2)
    code = lobby.open_room_on(ann, "coop", make_puzzle(genre_name, "6x6", "easy")).code
    lobby.join(bob, code)
    start_next(ann, code)
    sign_in(page, server_url, update_settings(ann, preferences={"language": heaviest_language()}))
    weight = scales_for(page)

    page.goto(f"/rooms/{code}/")
    game_page_of(page, code, 1)

    assert weight() < WEIGHT_LIMIT
