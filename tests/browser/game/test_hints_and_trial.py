import time
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from puzzles.engine.hints import solve_path
from puzzles.play.hints import take_hint
from puzzles.play.moves import Gesture, store_moves
from tests.factories import make_puzzle, solution_changes


def hints_of(puzzle):
    return solve_path(puzzle.rules, puzzle.clues, puzzle.answer)


def stop_the_clock(page):
    page.clock.pause_at(time.time() + 600)


def test_a_hint_shows_its_cause_and_sentence_before_its_mark(sit, page):
    page.clock.install()
    game = sit("shakashaka", page=page)
    hint = next(hints_of(game.puzzle))
    stop_the_clock(page)

    game.button("Hint").click()

    expect(game.status).to_contain_text(hint.text)
    expect(game.board.locator(".target")).to_have_count(1)
    expect(game.board.locator(".cause")).to_have_count(len(set(hint.because) - {hint.cell}))
    assert game.marks() == {}
    page.clock.resume()
    game.expect_mark(*hint.cell, hint.mark)

    game.button("Undo").click()
    expect(game.board.locator(".target")).to_have_count(0)
    assert game.stored_marks() == {}


def test_a_hint_points_out_a_mistake_that_was_not_yet_saved(sit):
    game = sit("shakashaka")
    game.press("4", "h")
    expect(game.status).to_contain_text("The mark at row 1, column 1 is wrong")
    game.expect_mark(0, 0, "1")


def test_a_probe_plays_its_chain_as_ghosts_and_can_be_read_step_by_step(sit, page):
    page.clock.install()
    game = sit(make_puzzle("tapa", "8x8", "hard"), page=page)
    for hint in hints_of(game.puzzle):
        if hint.chains:
            break
        gesture = Gesture(uuid4(), [(*hint.cell, hint.mark)])
        store_moves(game.attempt.player, game.attempt.pk, [gesture])
    [chain] = hint.chains
    game.reload()
    stop_the_clock(page)
    game.button("Hint").click()
    expect(game.status).to_contain_text(hint.text)

    ghosts, counts = game.board.locator(".notes .ghost"), set()
    while not game.board.locator(".contradiction").count():
        counts.add(ghosts.count())
        page.clock.run_for(100)

    assert counts == set(range(len(chain.steps) + 2))
    assert game.board.locator(".contradiction").count() == len(chain.clash)
    assert hint.cell not in game.marks()
    page.clock.run_for(2000)
    game.expect_mark(*hint.cell, hint.mark)

    game.button("Step by step").press("Enter")
    expect(game.status).to_contain_text(f"Step 1 of {len(chain.steps) + 2} Suppose that")
    game.expect_mark(*hint.cell, ".")
    for count, part in enumerate([*chain.steps, chain], start=2):
        game.press("Enter")
        expect(game.status).to_contain_text(part.text)
        assert ghosts.count() == min(count, len(chain.steps) + 1)
    game.button("Back").click()
    expect(game.board.locator(".contradiction")).to_have_count(0)
    game.button("Next").click()
    game.button("Done").click()
    expect(game.status).to_contain_text(hint.text)
    game.expect_mark(*hint.cell, hint.mark)


def test_the_allowance_counts_down_and_outlasts_a_reload(sit):
    game = sit("tapa")
    for left in (3, 2, 1):
        expect(game.button("Hint")).to_have_accessible_description(f"{left} left")
        game.button("Hint").click()
    expect(game.button("Hint")).to_have_accessible_description("0 left")
    game.reload()
    expect(game.button("Hint")).to_be_disabled()
    assert len(game.marks()) == 3


def test_a_hint_taken_on_another_device_comes_off_the_allowance(sit, page):
    page.clock.install()
    game = sit("tapa", page=page)
    take_hint(game.attempt.player, game.attempt.pk)
    page.clock.fast_forward("00:05")
    expect(game.button("Hint")).to_have_accessible_description("2 left")


def test_a_hint_that_places_the_last_mark_solves_the_board_and_needs_no_other(sit, page):
    page.clock.install()
    game = sit("tapa", page=page)
    hints = list(hints_of(game.puzzle))
    last = max(index for index, hint in enumerate(hints) if hint.mark == "#")
    gesture = Gesture(uuid4(), [(*hint.cell, hint.mark) for hint in hints[:last]])
    store_moves(game.attempt.player, game.attempt.pk, [gesture])
    game.reload()
    stop_the_clock(page)
    game.button("Hint").click()
    expect(game.status).to_contain_text(hints[last].text)
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    page.clock.run_for(700)
    game.button("Hint").click()
    page.clock.resume()

    expect(game.status).to_have_text("Solved")
    assert not any(url.endswith("/hint/") for url in asked)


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
