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
    table = sit("shakashaka", page=page)
    hint = next(hints_of(table.puzzle))
    stop_the_clock(page)

    table.button("Hint").click()

    expect(table.status).to_contain_text(hint.text)
    expect(table.board.locator(".target")).to_have_count(1)
    expect(table.board.locator(".cause")).to_have_count(len(set(hint.because) - {hint.cell}))
    assert table.marks() == {}
    page.clock.resume()
    table.expect_mark(*hint.cell, hint.mark)

    table.button("Undo").click()
    expect(table.board.locator(".target")).to_have_count(0)
    assert table.stored_marks() == {}


def test_a_hint_points_out_a_mistake_that_was_not_yet_saved(sit):
    table = sit("shakashaka")
    table.press("4", "h")
    expect(table.status).to_contain_text("The mark at row 1, column 1 is wrong")
    table.expect_mark(0, 0, "1")


def test_a_probe_plays_its_chain_as_ghosts_and_can_be_read_step_by_step(sit, page):
    page.clock.install()
    table = sit(make_puzzle("tapa", "8x8", "hard"), page=page)
    for hint in hints_of(table.puzzle):
        if hint.chains:
            break
        gesture = Gesture(uuid4(), [(*hint.cell, hint.mark)])
        store_moves(table.attempt.player, table.attempt.pk, [gesture])
    [chain] = hint.chains
    table.reload()
    stop_the_clock(page)
    table.button("Hint").click()
    expect(table.status).to_contain_text(hint.text)

    ghosts, counts = table.board.locator(".notes .ghost"), set()
    while not table.board.locator(".contradiction").count():
        counts.add(ghosts.count())
        page.clock.run_for(100)

    assert counts == set(range(len(chain.steps) + 2))
    assert table.board.locator(".contradiction").count() == len(chain.clash)
    assert hint.cell not in table.marks()
    page.clock.run_for(2000)
    table.expect_mark(*hint.cell, hint.mark)

    table.button("Step by step").press("Enter")
    expect(table.status).to_contain_text(f"Step 1 of {len(chain.steps) + 2} Suppose that")
    table.expect_mark(*hint.cell, ".")
    for count, part in enumerate([*chain.steps, chain], start=2):
        table.press("Enter")
        expect(table.status).to_contain_text(part.text)
        assert ghosts.count() == min(count, len(chain.steps) + 1)
    table.button("Back").click()
    expect(table.board.locator(".contradiction")).to_have_count(0)
    table.button("Next").click()
    table.button("Done").click()
    expect(table.status).to_contain_text(hint.text)
    table.expect_mark(*hint.cell, hint.mark)


def test_the_allowance_counts_down_and_outlasts_a_reload(sit):
    table = sit("tapa")
    for left in (3, 2, 1):
        expect(table.button("Hint")).to_have_accessible_description(f"{left} left")
        table.button("Hint").click()
    expect(table.button("Hint")).to_have_accessible_description("0 left")
    table.reload()
    expect(table.button("Hint")).to_be_disabled()
    assert len(table.marks()) == 3


def test_a_hint_taken_on_another_device_comes_off_the_allowance(sit, page):
    page.clock.install()
    table = sit("tapa", page=page)
    take_hint(table.attempt.player, table.attempt.pk)
    page.clock.fast_forward("00:05")
    expect(table.button("Hint")).to_have_accessible_description("2 left")


def test_a_hint_that_places_the_last_mark_solves_the_board_and_needs_no_other(sit, page):
    page.clock.install()
    table = sit("tapa", page=page)
    hints = list(hints_of(table.puzzle))
    last = max(index for index, hint in enumerate(hints) if hint.mark == "#")
    gesture = Gesture(uuid4(), [(*hint.cell, hint.mark) for hint in hints[:last]])
    store_moves(table.attempt.player, table.attempt.pk, [gesture])
    table.reload()
    stop_the_clock(page)
    table.button("Hint").click()
    expect(table.status).to_contain_text(hints[last].text)
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    page.clock.run_for(700)
    table.button("Hint").click()
    page.clock.resume()

    expect(table.status).to_have_text("Solved")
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
    table = sit("tapa")
    hint, ids = next(hints_of(table.puzzle)), lose_replies(table.page, lost)

    table.button("Hint").click()

    expect(table.status).to_contain_text(hint.text)
    expect(table.button("Hint")).to_have_accessible_description("2 left")
    assert len(ids) > 1
    assert len(set(ids)) == 1
    table.button("Undo").click()
    assert table.stored_marks() == {}


def test_a_hint_whose_reply_is_lost_to_a_reload_is_explained(sit, page):
    page.clock.install()
    table = sit("tapa", page=page)
    lose_replies(page, 3)
    stop_the_clock(page)
    table.button("Hint").click()
    expect(table.status).to_contain_text("has not arrived")
    table.reload()
    expect(table.status).to_contain_text(next(hints_of(table.puzzle)).text)


def test_the_last_hint_can_be_read_again_after_a_move_and_a_reload(sit):
    table = sit("tapa")
    hint = next(hints_of(table.puzzle))
    expect(table.button("Read again")).to_be_hidden()
    table.button("Hint").click()
    table.expect_mark(*hint.cell, hint.mark)
    table.click(5, 5)
    expect(table.button("Read again")).to_be_visible()
    marks = table.stored_marks()
    table.reload()

    table.button("Read again").click()

    expect(table.status).to_contain_text(hint.text)
    expect(table.board.locator(".target")).to_have_count(1)
    expect(table.button("Hint")).to_have_accessible_description("2 left")
    assert table.marks() == table.stored_marks() == marks


@pytest.mark.parametrize("genre", ["shakashaka", "tapa"])
def test_check_calls_a_correct_half_done_board_unfinished_and_paints_no_clash(sit, genre):
    table = sit(genre)
    table.place(solution_changes(table.puzzle)[:4])

    table.button("Check").click()

    expect(table.status).to_contain_text("Not finished. No rule is broken so far.")
    expect(table.board.locator(".clashing, .hatch, .points circle")).to_have_count(0)
    unfinished = table.cells_that_are("not finished")
    assert len(unfinished) == table.board.locator("rect.unfinished").count() > 0
    table.button("Undo").click()
    assert table.cells_that_are("not finished") == set()


def test_check_shows_only_what_is_broken_while_anything_is(sit):
    table = sit("tapa")
    table.click(0, 0)
    table.button("Check").click()
    expect(table.status).to_contain_text("A rule is broken. The shaded runs")
    expect(table.status).to_contain_text("row 2, column 1")
    assert table.cells_that_are("clash") == {(1, 0)}
    assert table.cells_that_are("not finished") == set()


def test_trial_marks_differ_outlast_a_reload_and_can_be_discarded(sit):
    table = sit("shakashaka")
    table.press("1")
    table.button("Trial").click()
    table.press("3", "ArrowRight", "2")
    table.reload()
    assert table.cells_that_are("on trial") == {(0, 0), (0, 1)}
    assert table.stored_marks() == {(0, 0): "1"}
    ink = table.board.locator(".marks .ink").first
    tried = ink.evaluate("path => getComputedStyle(path).fill")

    table.button("Discard").click()

    assert table.marks() == {(0, 0): "1"}
    expect(ink).not_to_have_css("fill", tried)


def test_a_finished_trial_is_submitted_only_when_it_is_kept(sit):
    table = sit("shakashaka")
    table.press("t")
    table.place(solution_changes(table.puzzle))
    expect(table.status).to_have_text("That works. Keep these marks to finish.")
    table.button("Check").click()
    expect(table.status).to_have_text("Every rule is met.")
    assert table.stored_marks() == {}

    table.button("Keep").click()

    expect(table.status).to_have_text("Solved")
    assert table.cells_that_are("on trial") == set()
