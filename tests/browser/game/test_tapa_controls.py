import re

from playwright.sync_api import expect

from puzzles.play.models import Attempt, Mode
from tests.browser.game.game_page import Fingers
from tests.factories import make_puzzle, stock_level


def test_a_tap_steps_through_shaded_dot_and_blank(sit):
    table = sit("tapa", phone=True)
    for mark in "#o.":
        table.tap(0, 2)
        table.expect_mark(0, 2, mark)


def test_a_drag_changes_only_cells_that_were_like_its_first_and_is_one_undo(sit):
    table = sit("tapa")
    table.click(0, 2, button="right")
    table.drag(table.point(0, 0), table.point(0, 5))
    assert table.marks() == {(0, 0): "#", (0, 1): "#", (0, 2): "o", (0, 3): "#", (0, 5): "#"}

    table.drag(table.point(0, 3), table.point(0, 1), table.point(2, 1))
    assert table.marks() == {(0, 0): "#", (0, 1): "o", (0, 2): "o", (0, 3): "o", (0, 5): "#"}

    table.button("Undo").click()
    table.button("Undo").click()
    assert table.marks() == {(0, 2): "o"}
    table.button("Redo").click()
    table.button("Clear").click()
    assert table.stored_marks() == {}


def test_the_right_button_toggles_dots(sit):
    table = sit("tapa")
    table.drag(table.point(3, 1), table.point(3, 4), button="right")
    table.drag(table.point(3, 3), table.point(3, 5), button="right")
    table.click(3, 1, button="right")
    assert table.marks() == {(3, 2): "o"}


def test_tapping_a_clue_dots_its_ring_only_once_it_is_met(sit):
    table = sit("tapa")
    table.click(5, 0)
    assert table.marks() == {}
    table.drag(table.point(4, 0), table.point(4, 1))
    table.click(5, 0)
    assert table.marks() == {(4, 0): "#", (4, 1): "#", (5, 1): "o"}
    assert (5, 0) in table.cells_that_are("met")


def test_keys_shade_dot_clear_and_step(sit):
    table = sit("tapa")
    keys = ["s", "s", "d", "Backspace", ".", "Space", "Enter", "Space"]
    for key, mark in zip(keys, "##o.o.#o", strict=True):
        table.press(key)
        assert table.marks().get((0, 0), ".") == mark
    table.press("ArrowDown", "s", "Enter")
    expect(table.cell(1, 0)).to_be_focused()
    assert table.marks() == dict.fromkeys([(0, 0), (0, 1), (2, 0), (2, 1)], "o")


def test_pools_spent_clues_and_cut_off_walls_clash(sit):
    table = sit("tapa")
    table.drag(*(table.point(*cell) for cell in [(0, 2), (0, 3), (1, 3), (1, 2)]))
    assert table.cells_that_are("clash") >= {(0, 2), (0, 3), (1, 2), (1, 3)}

    table.button("Clear").click()
    table.click(0, 0)
    assert table.cells_that_are("clash") == {(1, 0)}

    table.button("Clear").click()
    table.place([(3, 3, "#"), (3, 4, "#"), (5, 5, "#")])
    assert table.cells_that_are("clash") == set()
    table.click(4, 5, button="right")
    assert (5, 5) in table.cells_that_are("clash")
    expect(table.voice).to_contain_text("must join up into one wall")


def test_a_second_finger_cancels_the_stroke_and_leaves_no_history(sit):
    table = sit("tapa", phone=True)
    fingers = Fingers(table.page)
    fingers.down(table.point(3, 1))
    fingers.move(table.point(3, 2))
    table.expect_mark(3, 2, "#")

    fingers.down(table.point(3, 2), table.point(5, 5))
    fingers.move(table.point(3, 3), table.point(5, 3))
    fingers.lift()

    table.expect_mark(3, 2, ".")
    expect(table.button("Undo")).to_be_disabled()
    assert table.stored_marks() == table.marks() == {}


def test_new_puzzle_serves_another_board_of_the_same_level(sit):
    first, second = stock_level("tapa", 1, count=2)
    table = sit(first, mode=Mode.LEVEL, level=1)

    table.button("New Puzzle").click()

    table.page.wait_for_url(re.compile(f"/play/(?!{table.attempt.pk})"))
    newest = Attempt.objects.latest("started_at")
    assert (newest.puzzle, newest.level, newest.player) == (second, 1, table.attempt.player)


def test_the_largest_board_takes_a_phones_full_width_with_legible_clues(sit):
    table = sit(make_puzzle("tapa", "12x12", "easy"), phone=True)

    assert table.board.bounding_box()["width"] == 360
    for name in ("Undo", "Hint", "Clear", "New Puzzle"):
        expect(table.button(name)).to_be_in_viewport(ratio=1)
    pixels = table.board.locator("text").evaluate_all(
        "all => all.map((text) => text.getAttribute('font-size') * text.getCTM().a)"
    )
    assert min(pixels) >= 13


def test_a_long_press_dots_a_tapa_cell_and_a_second_one_clears_it(sit):
    table = sit("tapa", phone=True)
    fingers = Fingers(table.page)
    fingers.down(table.point(3, 2))
    table.expect_mark(3, 2, "o")
    fingers.lift()
    assert table.stored_marks() == {(3, 2): "o"}

    fingers.down(table.point(3, 2))
    table.expect_mark(3, 2, ".")
    fingers.lift()
    assert table.marks() == {}
