import re

from playwright.sync_api import expect

from puzzles.play.models import Attempt, Mode
from tests.browser.game.game_page import Fingers
from tests.factories import make_puzzle, stock_level


def test_a_tap_steps_through_shaded_dot_and_blank(sit):
    game = sit("tapa", phone=True)
    for mark in "#o.":
        game.tap(0, 2)
        game.expect_mark(0, 2, mark)


def test_a_drag_changes_only_cells_that_were_like_its_first_and_is_one_undo(sit):
    game = sit("tapa")
    game.click(0, 2, button="right")
    game.drag(game.point(0, 0), game.point(0, 5))
    assert game.marks() == {(0, 0): "#", (0, 1): "#", (0, 2): "o", (0, 3): "#", (0, 5): "#"}

    game.drag(game.point(0, 3), game.point(0, 1), game.point(2, 1))
    assert game.marks() == {(0, 0): "#", (0, 1): "o", (0, 2): "o", (0, 3): "o", (0, 5): "#"}

    game.button("Undo").click()
    game.button("Undo").click()
    assert game.marks() == {(0, 2): "o"}
    game.button("Redo").click()
    game.button("Clear").click()
    assert game.stored_marks() == {}


def test_the_right_button_toggles_dots(sit):
    game = sit("tapa")
    game.drag(game.point(3, 1), game.point(3, 4), button="right")
    game.drag(game.point(3, 3), game.point(3, 5), button="right")
    game.click(3, 1, button="right")
    assert game.marks() == {(3, 2): "o"}


def test_tapping_a_clue_dots_its_ring_only_once_it_is_met(sit):
    game = sit("tapa")
    game.click(5, 0)
    assert game.marks() == {}
    game.drag(game.point(4, 0), game.point(4, 1))
    game.click(5, 0)
    assert game.marks() == {(4, 0): "#", (4, 1): "#", (5, 1): "o"}
    assert (5, 0) in game.cells_that_are("met")


def test_keys_shade_dot_clear_and_step(sit):
    game = sit("tapa")
    keys = ["s", "s", "d", "Backspace", ".", "Space", "Enter", "Space"]
    for key, mark in zip(keys, "##o.o.#o", strict=True):
        game.press(key)
        assert game.marks().get((0, 0), ".") == mark
    game.press("ArrowDown", "s", "Enter")
    expect(game.cell(1, 0)).to_be_focused()
    assert game.marks() == dict.fromkeys([(0, 0), (0, 1), (2, 0), (2, 1)], "o")


def test_pools_spent_clues_and_cut_off_walls_clash(sit):
    game = sit("tapa")
    game.drag(*(game.point(*cell) for cell in [(0, 2), (0, 3), (1, 3), (1, 2)]))
    assert game.cells_that_are("clash") >= {(0, 2), (0, 3), (1, 2), (1, 3)}

    game.button("Clear").click()
    game.click(0, 0)
    assert game.cells_that_are("clash") == {(1, 0)}

    game.button("Clear").click()
    game.place([(3, 3, "#"), (3, 4, "#"), (5, 5, "#")])
    assert game.cells_that_are("clash") == set()
    game.click(4, 5, button="right")
    assert (5, 5) in game.cells_that_are("clash")
    expect(game.voice).to_contain_text("must join up into one wall")


def test_a_second_finger_cancels_the_stroke_and_leaves_no_history(sit):
    game = sit("tapa", phone=True)
    fingers = Fingers(game.page)
    fingers.down(game.point(3, 1))
    fingers.move(game.point(3, 2))
    game.expect_mark(3, 2, "#")

    fingers.down(game.point(3, 2), game.point(5, 5))
    fingers.move(game.point(3, 3), game.point(5, 3))
    fingers.lift()

    game.expect_mark(3, 2, ".")
    expect(game.button("Undo")).to_be_disabled()
    assert game.stored_marks() == game.marks() == {}


def test_new_puzzle_serves_another_board_of_the_same_level(sit):
    first, second = stock_level("tapa", 1, count=2)
    game = sit(first, mode=Mode.LEVEL, level=1)

    game.button("New puzzle").click()

    game.page.wait_for_url(re.compile(f"/play/(?!{game.attempt.pk})"))
    newest = Attempt.objects.latest("started_at")
    assert (newest.puzzle, newest.level, newest.player) == (second, 1, game.attempt.player)


def test_the_largest_board_takes_a_phones_full_width_with_legible_clues(sit):
    game = sit(make_puzzle("tapa", "12x12", "easy"), phone=True)

    assert game.board.bounding_box()["width"] == 360
    for name in ("Undo", "Hint", "Clear", "New puzzle"):
        expect(game.button(name)).to_be_in_viewport(ratio=1)
    pixels = game.board.locator("text").evaluate_all(
        "all => all.map((text) => text.getAttribute('font-size') * text.getCTM().a)"
    )
    assert min(pixels) >= 13


def test_a_long_press_dots_a_tapa_cell_and_a_second_one_clears_it(sit):
    game = sit("tapa", phone=True)
    fingers = Fingers(game.page)
    fingers.down(game.point(3, 2))
    game.expect_mark(3, 2, "o")
    fingers.lift()
    assert game.stored_marks() == {(3, 2): "o"}

    fingers.down(game.point(3, 2))
    game.expect_mark(3, 2, ".")
    fingers.lift()
    assert game.marks() == {}
