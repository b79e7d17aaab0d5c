"""The board is the fixed one of `table.py`, whose top three rows are nearly all white."""

from playwright.sync_api import expect

from tests.browser.game.game_page import QUARTERS, Fingers


def test_a_click_puts_the_black_corner_in_its_quarter_and_again_clears_it(sit):
    table = sit("shakashaka")
    for col, within in enumerate(QUARTERS.values()):
        table.click(2, col, within)
    table.cell(2, 4).click()
    table.click(0, 3)
    assert table.marks() == {(2, 0): "1", (2, 1): "2", (2, 2): "3", (2, 3): "4", (2, 4): "4"}

    table.click(2, 0, QUARTERS["1"])
    table.click(2, 1, QUARTERS["3"])
    assert table.stored_marks() == {(2, 1): "3", (2, 2): "3", (2, 3): "4", (2, 4): "4"}


def test_the_turn_to_be_placed_is_previewed_under_the_pointer(sit):
    table = sit("shakashaka")
    preview = table.board.locator(".preview path")
    for within in QUARTERS.values():
        table.page.mouse.move(*table.point(1, 1, within))
        promised = preview.get_attribute("d")
        table.click(1, 1, within)
        assert table.board.locator(".marks path").get_attribute("d") == promised
    table.page.mouse.move(*table.point(0, 3))
    expect(preview).to_have_count(0)


def test_dots_come_from_dot_mode_or_the_right_button_and_trade_places_with_triangles(sit):
    table = sit("shakashaka")
    expect(table.button("Triangle")).to_have_attribute("aria-pressed", "true")
    table.click(0, 0, button="right")
    table.click(0, 1, button="right")
    table.click(0, 1, QUARTERS["2"])
    table.click(0, 2)
    assert table.marks() == {(0, 0): "o", (0, 1): "2", (0, 2): "4"}

    table.button("Dot").click()
    table.click(0, 0)
    table.click(0, 1)
    table.click(0, 2, button="right")
    assert table.marks() == {(0, 1): "o", (0, 2): "o"}

    table.press("m")
    expect(table.button("Triangle")).to_have_attribute("aria-pressed", "true")


def test_a_short_drag_picks_the_corner_and_one_along_the_edge_repeats_it(sit):
    table = sit("shakashaka")
    table.drag(table.point(2, 0, (0.9, 0.9)), table.point(2, 0, (0.55, 0.55)))
    assert table.marks() == {(2, 0): "1"}

    table.drag(table.point(2, 0), table.point(1, 1, (0.2, 0.4)), table.point(0, 2))
    assert table.marks() == {(2, 0): "1", (1, 1): "1", (0, 2): "1"}

    table.button("Undo").click()
    assert table.marks() == {(2, 0): "1"}


def test_a_finger_taps_flicks_and_holds(sit):
    table = sit("shakashaka", phone=True)
    fingers = Fingers(table.page)
    table.tap(0, 0, QUARTERS["2"])
    table.cell(0, 1).tap()

    fingers.down(table.point(1, 0))
    table.expect_mark(1, 0, "o")
    fingers.lift()

    fingers.down(table.point(1, 2))
    table.expect_mark(1, 2, "o")
    fingers.move(table.point(2, 1))
    fingers.lift()

    table.expect_mark(1, 2, "3")
    assert table.stored_marks() == {(0, 0): "2", (0, 1): "4", (1, 0): "o", (1, 2): "3"}


def test_the_cursor_begins_on_the_first_white_cell_and_skips_black_ones(sit):
    table = sit("shakashaka")
    walk = [
        (["ArrowLeft"], (0, 0)),
        (["ArrowRight"] * 3, (0, 4)),
        (["ArrowDown"] * 3, (4, 4)),
        (["ArrowRight"], (4, 4)),
        (["Home", "ArrowUp"], (2, 0)),
        (["End"], (2, 5)),
    ]
    for keys, cell in walk:
        table.press(*keys)
        expect(table.cell(*cell)).to_be_focused()


def test_keys_set_marks_and_never_toggle_them(sit):
    table = sit("shakashaka")
    for key, mark in zip("1q2e3z4cQ", "112233441", strict=True):
        table.press(key)
        assert table.marks() == {(0, 0): mark}
    for key in (".", "Space"):
        table.press(key)
        assert table.marks() == {(0, 0): "o"}
    for key in ("0", "Delete", "Backspace"):
        table.press("1", key)
        assert table.marks() == {}


def test_the_cycling_style_steps_through_the_turns_both_ways(sit):
    table = sit("shakashaka", preferences={"pointer_style": "cycle"})
    for button, marks in (("left", "1234."), ("right", "4321.")):
        for mark in marks:
            table.click(1, 1, button=button)
            assert table.marks().get((1, 1), ".") == mark


def test_reset_can_be_undone_and_redone(sit):
    table = sit("shakashaka")
    expect(table.button("Undo")).to_be_disabled()
    table.press("1", "ArrowRight", "2")
    table.button("Reset").click()
    assert table.marks() == {}
    table.button("Undo").click()
    assert table.marks() == {(0, 0): "1", (0, 1): "2"}
    table.button("Redo").click()
    assert table.marks() == {}
    table.press("Control+z", "Control+z", "Control+z", "Control+y", "Control+Shift+Z")
    assert table.marks() == {(0, 0): "1", (0, 1): "2"}
    table.button("Triangle").click()
    table.press("Space")
    assert table.marks() == {(0, 0): "1", (0, 1): "o"}


def test_numbers_fade_when_met_and_clash_when_they_cannot_be(sit):
    table = sit("shakashaka")
    table.click(2, 1, QUARTERS["3"])
    assert table.cells_that_are("met") == {(3, 1)}
    expect(table.board.locator(".met text")).to_have_css("opacity", "0.5")

    table.click(3, 2)
    assert table.cells_that_are("clash") >= {(3, 1), (4, 2)}
    expect(table.voice).to_contain_text("Clash at row 4, column 2. A number has too many")

    table.button("Reset").click()
    for cell in ((2, 1), (3, 2), (4, 1)):
        table.click(*cell, button="right")
    assert table.cells_that_are("clash") == {(3, 1)}


def test_a_wrong_region_shows_only_once_it_has_no_blank(sit):
    table = sit("shakashaka")
    table.click(4, 0, QUARTERS["1"])
    table.click(4, 1, button="right")
    table.click(5, 0, button="right")
    region = {(4, 0), (4, 1), (5, 0), (5, 1)}
    assert not table.cells_that_are("clash") & region
    table.click(5, 1, button="right")
    assert table.cells_that_are("clash") >= region
    expect(table.board.locator(".hatch")).to_have_count(4)


def test_bad_points_show_by_setting_or_on_check(sit):
    plain = sit("shakashaka")
    markers = plain.board.locator(".points circle")
    plain.click(0, 1, QUARTERS["4"])
    expect(markers).to_have_count(0)
    plain.button("Check").click()
    expect(plain.status).to_contain_text("No rectangle fits at a marked point.")
    assert (markers.count(), plain.cells_that_are("clash")) == (1, set())
    plain.button("Undo").click()
    assert (markers.count(), plain.cells_that_are("clash")) == (0, set())

    marked = sit("shakashaka", preferences={"clash_markers": True})
    marked.click(0, 1, QUARTERS["4"])
    assert marked.board.locator(".points circle").count() == 1


def test_controls_describe_the_pointer_style_that_the_player_chose(sit):
    for style, told, untold in (
        ("position", "Tap a corner", "Step back"),
        ("cycle", "Step back", "Tap a corner"),
    ):
        table = sit("shakashaka", preferences={"pointer_style": style})
        controls = table.page.locator("puzzle-controls")
        expect(controls).to_contain_text(told)
        expect(controls).not_to_contain_text(untold)
