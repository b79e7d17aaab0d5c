import json

import pytest
from playwright.sync_api import expect

from puzzles.engine.board import apply_changes
from puzzles.engine.validation import blank_marks
from tests.factories import make_attempt, play_through, solution_changes


@pytest.fixture
def solved(page, ada):
    attempt = play_through(make_attempt(ada), pauses={6: 45})
    page.clock.install()
    page.goto(f"/review/{attempt.pk}/")
    return attempt


def shown(page, name):
    return json.loads(page.locator(".replay puzzle-picture").get_attribute(f"data-{name}"))


def test_the_scrubber_steps_through_the_moves_by_keyboard(page, solved):
    puzzle, scrubber = solved.puzzle, page.get_by_role("slider")
    assert shown(page, "marks") == puzzle.solution
    for key in ("Home", "ArrowRight", "ArrowRight"):
        scrubber.press(key)
    after_two = apply_changes(blank_marks(puzzle.rules, puzzle.clues), solution_changes(puzzle)[:2])
    assert shown(page, "marks") == list(after_two)
    assert scrubber.get_attribute("aria-valuetext").startswith("Move 2 of")


def test_a_stall_is_explained_on_the_board_until_the_replay_moves_on(page, solved):
    stall = page.get_by_role("button", name="0:45")
    stall.click()
    expect(stall).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("slider")).to_have_value("5")
    first, *later = shown(page, "hint")["walkthrough"]
    expect(page.locator(".walkthrough-caption")).to_have_text(first["caption"])
    for _ in later:
        page.get_by_role("button", name="Next").press("Enter")
    expect(page.locator(".replay puzzle-picture .target")).to_be_visible()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".replay puzzle-picture .target")).to_have_count(0)


def test_choosing_a_stall_on_a_phone_brings_its_board_and_walkthrough_into_view(page, solved):
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.get_by_role("button", name="0:45").click()
    expect(page.locator(".replay puzzle-picture")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".walkthrough-caption")).to_be_in_viewport(ratio=0.99)


def test_play_starts_from_the_beginning_and_stops_at_the_solve(page, solved):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("slider")).to_have_value("0")
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5_000)
    expect(page.get_by_role("slider")).to_have_value("0")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert shown(page, "marks") == solved.puzzle.solution
