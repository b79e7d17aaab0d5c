"""The board is the fixed one of `game.py`, whose top three rows are nearly all white."""

from playwright.sync_api import expect

from tests.browser.game.game_page import QUARTERS, Fingers


def test_a_click_puts_the_black_corner_in_its_quarter_and_again_clears_it(sit):
    game = sit("shakashaka")
    for col, within in enumerate(QUARTERS.values()):
        game.click(2, col, within)
    game.cell(2, 4).click()
    game.click(0, 3)
    assert game.marks() == {(2, 0): "1", (2, 1): "2", (2, 2): "3", (2, 3): "4", (2, 4): "4"}

    game.click(2, 0, QUARTERS["1"])
    game.click(2, 1, QUARTERS["3"])
    assert game.stored_marks() == {(2, 1): "3", (2, 2): "3", (2, 3): "4", (2, 4): "4"}


def test_the_turn_to_be_placed_is_previewed_under_the_pointer(sit):
    game = sit("shakashaka")
    preview = game.board.locator(".preview path")
    for within in QUARTERS.values():
        game.page.mouse.move(*game.point(1, 1, within))
        promised = preview.get_attribute("d")
        game.click(1, 1, within)
        assert game.board.locator(".marks path").get_attribute("d") == promised
    game.page.mouse.move(*game.point(0, 3))
    expect(preview).to_have_count(0)


def test_dots_come_from_dot_mode_or_the_right_button_and_trade_places_with_triangles(sit):
    game = sit("shakashaka")
    expect(game.button("Triangle")).to_have_attribute("aria-pressed", "true")
    game.click(0, 0, button="right")
    game.click(0, 1, button="right")
    game.click(0, 1, QUARTERS["2"])
    game.click(0, 2)
    assert game.marks() == {(0, 0): "o", (0, 1): "2", (0, 2): "4"}

    game.button("Dot").click()
    game.click(0, 0)
    game.click(0, 1)
    game.click(0, 2, button="right")
    assert game.marks() == {(0, 1): "o", (0, 2): "o"}

    game.press("m")
    expect(game.button("Triangle")).to_have_attribute("aria-pressed", "true")


def test_a_short_drag_picks_the_corner_and_one_along_the_edge_repeats_it(sit):
    game = sit("shakashaka")
    game.drag(game.point(2, 0, (0.9, 0.9)), game.point(2, 0, (0.55, 0.55)))
    assert game.marks() == {(2, 0): "1"}

    game.drag(game.point(2, 0), game.point(1, 1, (0.2, 0.4)), game.point(0, 2))
    assert game.marks() == {(2, 0): "1", (1, 1): "1", (0, 2): "1"}

    game.button("Undo").click()
    assert game.marks() == {(2, 0): "1"}


def test_a_finger_taps_flicks_and_holds(sit):
    game = sit("shakashaka", phone=True)
    fingers = Fingers(game.page)
    game.tap(0, 0, QUARTERS["2"])
    game.cell(0, 1).tap()

    fingers.down(game.point(1, 0))
    game.expect_mark(1, 0, "o")
    fingers.lift()

    fingers.down(game.point(1, 2))
    game.expect_mark(1, 2, "o")
    fingers.move(game.point(2, 1))
    fingers.lift()

    game.expect_mark(1, 2, "3")
    assert game.stored_marks() == {(0, 0): "2", (0, 1): "4", (1, 0): "o", (1, 2): "3"}


def test_the_cursor_begins_on_the_first_white_cell_and_skips_black_ones(sit):
    game = sit("shakashaka")
    walk = [
        (["ArrowLeft"], (0, 0)),
        (["ArrowRight"] * 3, (0, 4)),
        (["ArrowDown"] * 3, (4, 4)),
        (["ArrowRight"], (4, 4)),
        (["Home", "ArrowUp"], (2, 0)),
        (["End"], (2, 5)),
    ]
    for keys, cell in walk:
        game.press(*keys)
        expect(game.cell(*cell)).to_be_focused()


def test_keys_set_marks_and_never_toggle_them(sit):
    game = sit("shakashaka")
    for key, mark in zip("1q2e3z4cQ", "112233441", strict=True):
        game.press(key)
        assert game.marks() == {(0, 0): mark}
    for key in (".", "Space"):
        game.press(key)
        assert game.marks() == {(0, 0): "o"}
    for key in ("0", "Delete", "Backspace"):
        game.press("1", key)
        assert game.marks() == {}


def test_the_cycling_style_steps_through_the_turns_both_ways(sit):
    game = sit("shakashaka", preferences={"pointer_style": "cycle"})
    for button, marks in (("left", "1234."), ("right", "4321.")):
        for mark in marks:
            game.click(1, 1, button=button)
            assert game.marks().get((1, 1), ".") == mark


def test_reset_can_be_undone_and_redone(sit):
    game = sit("shakashaka")
    expect(game.button("Undo")).to_be_disabled()
    game.press("1", "ArrowRight", "2")
    game.button("Reset").click()
    assert game.marks() == {}
    game.button("Undo").click()
    assert game.marks() == {(0, 0): "1", (0, 1): "2"}
    game.button("Redo").click()
    assert game.marks() == {}
    game.press("Control+z", "Control+z", "Control+z", "Control+y", "Control+Shift+Z")
    assert game.marks() == {(0, 0): "1", (0, 1): "2"}
    game.button("Triangle").click()
    game.press("Space")
    assert game.marks() == {(0, 0): "1", (0, 1): "o"}


def test_numbers_fade_when_met_and_clash_when_they_cannot_be(sit):
    game = sit("shakashaka")
    game.click(2, 1, QUARTERS["3"])
    assert game.cells_that_are("met") == {(3, 1)}
    expect(game.board.locator(".met text")).to_have_css("opacity", "0.5")

    game.click(3, 2)
    assert game.cells_that_are("clash") >= {(3, 1), (4, 2)}
    expect(game.voice).to_contain_text("Clash at row 4, column 2. A number has too many")

    game.button("Reset").click()
    for cell in ((2, 1), (3, 2), (4, 1)):
        game.click(*cell, button="right")
    assert game.cells_that_are("clash") == {(3, 1)}


def test_a_wrong_region_shows_only_once_it_has_no_blank(sit):
    game = sit("shakashaka")
    game.click(4, 0, QUARTERS["1"])
    game.click(4, 1, button="right")
    game.click(5, 0, button="right")
    region = {(4, 0), (4, 1), (5, 0), (5, 1)}
    assert not game.cells_that_are("clash") & region
    game.click(5, 1, button="right")
    assert game.cells_that_are("clash") >= region
    expect(game.board.locator(".hatch")).to_have_count(4)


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
        game = sit("shakashaka", preferences={"pointer_style": style})
        controls = game.page.locator("puzzle-controls")
        expect(controls).to_contain_text(told)
        expect(controls).not_to_contain_text(untold)
