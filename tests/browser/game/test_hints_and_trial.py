import time
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from puzzles.engine.hints import nudge_for, solve_path
from puzzles.play.hints import take_hint
from puzzles.play.models import Mode
from puzzles.play.moves import Gesture, store_moves
from tests.browser.axe import assert_accessible
from tests.factories import make_daily, make_puzzle, solution_changes


def hints_of(puzzle):
    return solve_path(puzzle.rules, puzzle.clues, puzzle.answer)


def stop_the_clock(page):
    page.clock.pause_at(time.time() + 600)


def opening(hint):
    return hint.walkthrough[0].text


def play_until(game, wanted):
    """Follow the hints on the server up to one that is wanted, and open the page there."""
    for hint in hints_of(game.puzzle):
        if wanted(hint):
            game.reload()
            return hint
        gesture = Gesture(uuid4(), [(*hint.cell, hint.mark)])
        store_moves(game.attempt.player, game.attempt.pk, [gesture])
    raise AssertionError("The puzzle has no such hint.")


def test_the_marks_of_one_reason_come_together_and_are_one_undo_step(sit):
    game = sit("shakashaka")
    hint = play_until(game, lambda hint: hint.also and len(hint.walkthrough) == 1)
    before = game.marks()

    game.button("Hint").click()

    expect(game.status).to_contain_text(opening(hint))
    expect(game.caption).to_have_text(hint.walkthrough[0].caption)
    expect(game.board.locator(".target")).to_have_count(1)
    given = {(row, col): mark for row, col, mark in [(*hint.cell, hint.mark), *hint.also]}
    assert game.marks() == game.stored_marks() == before | given
    game.button("Undo").click()
    expect(game.board.locator(".target")).to_have_count(0)
    assert game.stored_marks() == before


def test_a_limited_hint_places_one_mark_and_shows_the_rest_as_ghosts(sit):
    game = sit("tapa")
    hint = next(hints_of(game.puzzle))
    game.button("Hint").click()
    game.expect_mark(*hint.cell, hint.mark)
    assert game.stored_marks() == {hint.cell: hint.mark}
    assert game.board.locator(".imagined.shown").count() == len(hint.also) > 0


def test_a_hint_points_out_a_mistake_that_was_not_yet_saved(sit):
    game = sit("shakashaka")
    game.press("4", "h")
    expect(game.status).to_contain_text("The mark at row 1, column 1 is wrong")
    game.expect_mark(0, 0, "1")


def test_a_walkthrough_fits_a_phone_stays_still_and_keeps_its_mark_for_the_last_slide(sit):
    game = sit(make_puzzle("tapa", "8x8", "hard"), phone=True)
    hint = play_until(game, lambda h: len(h.walkthrough) > 1 and h.walkthrough[0].drawing.cases)
    cases, still = game.page.locator(".case"), [game.board, game.button("Hint")]
    places = [each.bounding_box() for each in still]

    game.button("Hint").tap()

    for step, slide in enumerate(hint.walkthrough, start=1):
        expect(game.status).to_contain_text(f"Step {step} of {len(hint.walkthrough)}. {slide.text}")
        expect(game.caption).to_have_text(slide.caption)
        failing = [bool(case.clash) for case in slide.drawing.cases]
        assert cases.evaluate_all("all => all.map((each) => each.matches('.fails'))") == failing
        for part in [game.board, game.caption, *cases.all()]:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert [each.bounding_box() for each in still] == places
        assert (hint.cell in game.marks()) == bool(slide.mark)
        if not slide.mark:
            game.press("Enter")
    assert_accessible(game.page)
    game.button("Back").tap()
    game.expect_mark(*hint.cell, ".")
    game.button("Check").press("Enter")
    game.expect_mark(*hint.cell, hint.mark)
    expect(game.caption).to_be_hidden()


def test_a_nudge_lights_a_region_spends_nothing_and_leads_to_the_hint(sit):
    game = sit("tapa")
    hint = next(hints_of(game.puzzle))
    nudge = nudge_for(game.puzzle.rules, game.puzzle.clues, hint)

    game.press("n")

    expect(game.caption).to_have_text(nudge.what)
    expect(game.status).to_contain_text(nudge.where)
    assert game.board.locator(".cause").count() == len(nudge.because)
    assert game.board.locator(".target").count() == 0
    assert game.stored_marks() == {}
    expect(game.button("Hint")).to_have_accessible_description("3 left")
    game.button("Show me").click()
    game.expect_mark(*hint.cell, hint.mark)


def test_a_ranked_daily_asks_before_its_first_nudge_only(sit):
    daily = make_daily("tapa")
    game = sit(daily.puzzle, mode=Mode.DAILY, daily=daily, on_the_day=True)
    game.button("Nudge").click()
    game.page.get_by_role("dialog").get_by_role("button", name="Keep trying").click()
    game.attempt.refresh_from_db()
    assert not game.attempt.nudged

    game.button("Nudge").click()
    game.button("Yes, show me where").click()
    expect(game.caption).to_be_visible()
    game.reload()
    game.button("Nudge").press("Enter")
    expect(game.caption).to_be_visible()
    expect(game.button("Give up")).to_be_hidden()


def test_a_player_out_of_hints_gives_up_and_is_led_to_the_solution(sit, page):
    page.clock.install()
    game = sit("tapa", page=page, hint_allowance=1)
    game.button("Hint").click()
    expect(game.button("Hint")).to_have_accessible_description("0 left")
    left = game.stored_marks()
    game.button("Nudge").press("Enter")
    game.button("See the solution").press("Enter")
    game.button("Yes, give up").press("Enter")
    expect(game.button("Try another puzzle")).to_be_visible()

    game.reload()
    expect(game.status).to_have_text("You gave up this puzzle.")
    expect(game.caption).to_be_visible()
    first = game.marks()
    assert first.items() >= left.items()
    assert_accessible(page)
    game.button("Next").press("Enter")
    assert len(second := game.marks()) > len(first)
    game.button("Play").press("Enter")
    page.clock.run_for(10_000)
    assert len(game.marks()) > len(second)

    game.button("Skip to the end").press("Enter")
    expect(page.get_by_text("This is the solution.")).to_be_visible()
    shaded = {(*cell, mark) for cell, mark in game.marks().items() if mark == "#"}
    assert shaded == set(solution_changes(game.puzzle))


def test_the_allowance_counts_down_and_outlasts_a_reload(sit):
    game = sit("tapa")
    for left in (3, 2, 1):
        expect(game.button("Hint")).to_have_accessible_description(f"{left} left")
        game.button("Hint").click()
    expect(game.button("Hint")).to_have_accessible_description("0 left")
    game.reload()
    expect(game.button("Hint")).to_be_disabled()
    assert len(game.marks()) == 3


def test_a_hint_taken_on_another_device_comes_off_the_allowance(sit):
    game = sit("tapa")
    take_hint(game.attempt.player, game.attempt.pk)
    game.look_back()
    expect(game.button("Hint")).to_have_accessible_description("2 left")


def test_a_hint_that_places_the_last_mark_solves_the_board_and_stays_to_be_read(sit):
    game = sit("tapa", phone=True)
    *_, last = (hint for hint in hints_of(game.puzzle) if hint.mark == "#")
    play_until(game, lambda hint: hint == last)
    game.button("Hint").click()
    expect(game.status).to_have_text("Solved")
    expect(game.page.locator(".result")).to_be_visible()
    expect(game.page.locator(".walkthrough-caption")).to_be_in_viewport()

    game.button("Done").click()
    expect(game.page.locator(".walkthrough")).to_be_hidden()
    expect(game.status).to_have_text("Solved")


def lose_replies(page, count):
    """The server takes each hint request, and the first `count` replies never arrive."""
    ids = []

    def pass_on(route):
        if route.request.method != "POST":
            return route.continue_()
        ids.append(route.request.post_data_json["id"])
        response = route.fetch()
        return route.abort() if len(ids) <= count else route.fulfill(response=response)

    page.route("**/hint/", pass_on)
    return ids


@pytest.mark.parametrize("lost", [1, 3])
def test_a_hint_whose_reply_is_lost_is_spent_once_and_explained(sit, lost):
    game = sit("tapa")
    hint, ids = next(hints_of(game.puzzle)), lose_replies(game.page, lost)

    game.button("Hint").click()

    expect(game.status).to_contain_text(hint.text)
    expect(game.button("Hint")).to_have_accessible_description("2 left")
    assert len(ids) > 1
    assert len(set(ids)) == 1
    game.button("Undo").click()
    assert game.stored_marks() == {}


def test_a_hint_whose_reply_is_lost_to_a_reload_is_explained(sit, page):
    page.clock.install()
    game = sit("tapa", page=page)
    lose_replies(page, 3)
    stop_the_clock(page)
    game.button("Hint").click()
    expect(game.status).to_contain_text("has not arrived")
    game.reload()
    expect(game.status).to_contain_text(next(hints_of(game.puzzle)).text)


def test_the_last_hint_can_be_read_again_after_a_move_and_a_reload(sit):
    game = sit("tapa")
    hint = next(hints_of(game.puzzle))
    expect(game.button("Read again")).to_be_hidden()
    game.button("Hint").click()
    game.expect_mark(*hint.cell, hint.mark)
    game.click(5, 5)
    expect(game.button("Read again")).to_be_visible()
    marks = game.stored_marks()
    game.reload()

    game.button("Read again").click()

    expect(game.status).to_contain_text(hint.text)
    expect(game.board.locator(".target")).to_have_count(1)
    expect(game.button("Hint")).to_have_accessible_description("2 left")
    assert game.marks() == game.stored_marks() == marks


@pytest.mark.parametrize("genre", ["shakashaka", "tapa"])
def test_check_calls_a_correct_half_done_board_unfinished_and_paints_no_clash(sit, genre):
    game = sit(genre)
    game.place(solution_changes(game.puzzle)[:4])

    game.button("Check").click()

    expect(game.status).to_contain_text("Not finished. No rule is broken so far.")
    expect(game.board.locator(".clashing, .hatch, .points circle")).to_have_count(0)
    unfinished = game.cells_that_are("not finished")
    assert len(unfinished) == game.board.locator("rect.unfinished").count() > 0
    game.button("Undo").click()
    assert game.cells_that_are("not finished") == set()


def test_check_shows_only_what_is_broken_while_anything_is(sit):
    game = sit("tapa")
    game.click(0, 0)
    game.button("Check").click()
    expect(game.status).to_contain_text("A rule is broken. The shaded runs")
    expect(game.status).to_contain_text("row 2, column 1")
    assert game.cells_that_are("clash") == {(1, 0)}
    assert game.cells_that_are("not finished") == set()


def test_trial_marks_differ_outlast_a_reload_and_can_be_discarded(sit):
    game = sit("shakashaka")
    game.press("1")
    game.button("Trial").click()
    game.press("3", "ArrowRight", "2")
    game.reload()
    assert game.cells_that_are("on trial") == {(0, 0), (0, 1)}
    assert game.stored_marks() == {(0, 0): "1"}
    ink = game.board.locator(".marks .ink").first
    tried = ink.evaluate("path => getComputedStyle(path).fill")

    game.button("Discard").click()

    assert game.marks() == {(0, 0): "1"}
    expect(ink).not_to_have_css("fill", tried)


def test_a_finished_trial_is_submitted_only_when_it_is_kept(sit):
    game = sit("shakashaka")
    game.press("t")
    game.place(solution_changes(game.puzzle))
    expect(game.status).to_have_text("That works. Keep these marks to finish.")
    game.button("Check").click()
    expect(game.status).to_have_text("Every rule is met.")
    assert game.stored_marks() == {}

    game.button("Keep").click()

    expect(game.status).to_have_text("Solved")
    assert game.cells_that_are("on trial") == set()
