"""Makes the README's picture. Only scripts/screenshot runs it, since it writes to docs/."""

from pathlib import Path
from uuid import uuid4

from playwright.sync_api import expect

from puzzles.engine.board import apply_changes, changes_between
from puzzles.engine.hints import next_hint
from puzzles.engine.validation import blank_marks
from puzzles.play.moves import Gesture, store_moves
from tests.factories import backdate, make_attempt, make_player, make_puzzle, sign_in

PICTURE = Path(__file__).parents[3] / "docs" / "screenshot.png"
MAX_BYTES = 200_000
SHARE_DONE = 0.4


def part_solved(puzzle):
    """The changes that lead well into a solve, to where one drawn slide places a real mark."""
    genre, grid = puzzle.rules, puzzle.clues
    blank = marks = blank_marks(genre, grid)
    last = None
    while hint := next_hint(genre, grid, puzzle.answer, marks, last_move=last):
        changes = changes_between(blank, marks)
        well_begun = len(changes) > SHARE_DONE * puzzle.size.area
        drawing = hint.walkthrough[0].drawing
        is_drawn = len(hint.walkthrough) == 1 and drawing.areas and drawing.arrows
        if well_begun and is_drawn and hint.mark in genre.mark_names:
            return sorted(changes, key=lambda change: change[:2] == last)
        marks, last = apply_changes(marks, [(*hint.cell, hint.mark)]), hint.cell
    raise AssertionError("The puzzle has no such hint.")


def test_a_game_with_a_hint_showing_is_pictured(new_visitor, server_url):
    player, puzzle = make_player(), make_puzzle("shakashaka", "10x10", "medium")
    attempt = make_attempt(player, puzzle)
    backdate(attempt, seconds=154)
    store_moves(player, attempt.pk, [Gesture(uuid4(), part_solved(puzzle))])

    page = new_visitor(viewport={"width": 1100, "height": 740}, device_scale_factor=1.5)
    sign_in(page, server_url, player)
    page.goto(f"/play/{attempt.pk}/")
    expect(page.get_by_role("grid")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    page.mouse.move(0, 0)
    expect(page.locator(".walkthrough")).to_be_visible()
    expect(page.get_by_role("button", name="Hint")).to_be_enabled()

    picture = page.screenshot(animations="disabled")
    assert len(picture) < MAX_BYTES
    PICTURE.write_bytes(picture)
