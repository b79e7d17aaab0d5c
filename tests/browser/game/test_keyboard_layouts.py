"""Playwright types on a US keyboard only, so these keys are sent through DevTools."""

import json

from playwright.sync_api import expect

from puzzles.catalog.models import PuzzleStatus
from tests.browser.game.game_page import fixed_puzzle
from tests.curation.helpers import at, make_curator, status_of
from tests.factories import sign_in

CTRL = 2
AZERTY = {"KeyQ": "a", "KeyE": "e", "KeyZ": "w", "KeyC": "c"}
DVORAK = {"KeyQ": "'", "KeyE": ".", "KeyZ": ";", "KeyC": "j"}


def press(page, key, code, modifiers=0):
    devtools = page.context.new_cdp_session(page)
    event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
    devtools.send("Input.dispatchKeyEvent", event)


def report_layout(page, layout):
    page.add_init_script(
        f"navigator.keyboard.getLayoutMap = async () => new Map({json.dumps([*layout.items()])})"
    )


def keys_for(page, effect):
    return page.locator("puzzle-controls dl > div").filter(has_text=effect).first.locator("kbd")


def test_azerty_has_its_corner_keys_in_the_corners_and_undo_on_its_own_z(sit, page):
    report_layout(page, AZERTY)
    game = sit("shakashaka", page=page)
    for (code, key), mark in zip(AZERTY.items(), "1234", strict=True):
        press(page, key, code)
        assert game.marks() == {(0, 0): mark}
    press(page, "z", "KeyW", CTRL)
    assert game.marks() == {(0, 0): "3"}
    expect(keys_for(page, "Top-left")).to_have_text(["A", "1"])
    expect(keys_for(page, "Bottom-left")).to_have_text(["W", "3"])
    expect(page.locator("puzzle-controls")).not_to_contain_text("QWERTY")


def test_dvorak_has_a_corner_on_its_full_stop_and_trial_on_its_own_t(sit, page):
    report_layout(page, DVORAK)
    game = sit("shakashaka", page=page)
    press(page, ".", "KeyE")
    press(page, "y", "KeyT")
    assert game.marks() == {(0, 0): "2"}
    expect(game.button("Keep")).to_be_hidden()
    press(page, "t", "KeyK")
    expect(game.button("Keep")).to_be_visible()
    expect(keys_for(page, "Top-right")).to_have_text([".", "2"])
    expect(keys_for(page, "Space")).to_have_text(["Space"])


def test_a_cyrillic_keyboard_shades_dots_undoes_redoes_and_asks_for_a_hint(sit):
    game = sit("tapa")
    presses = [("ы", "KeyS", 0), ("в", "KeyD", 0), ("я", "KeyZ", CTRL), ("н", "KeyY", CTRL)]
    for key, mark in zip(presses, "#o#o", strict=True):
        press(game.page, *key)
        assert game.marks() == {(0, 0): mark}
    press(game.page, "\N{CYRILLIC SMALL LETTER ER}", "KeyH")
    expect(game.page.locator(".board.hinting")).to_be_visible()


def test_a_cyrillic_keyboard_approves_in_the_review_queue(page, server_url):
    puzzle = fixed_puzzle("tapa", status=PuzzleStatus.PENDING)
    sign_in(page, server_url, make_curator())
    page.goto(at("catalog_puzzle_review"))
    with page.expect_navigation():
        press(page, "ф", "KeyA")
    assert status_of(puzzle) == PuzzleStatus.LIVE


def test_a_browser_that_hides_its_layout_is_told_that_corner_keys_go_by_place(page):
    page.add_init_script("delete Navigator.prototype.keyboard")
    page.goto("/how-to-play/shakashaka/")
    expect(keys_for(page, "Top-left")).to_have_text(["Q", "1"])
    expect(page.locator("puzzle-controls")).to_contain_text("as on a QWERTY keyboard")


def test_every_key_listed_in_how_to_play_works_on_its_board(page, genre_name):
    page.goto(f"/how-to-play/{genre_name}/")
    page.locator("puzzle-tryout [role=gridcell][tabindex]").focus()
    page.evaluate("addEventListener('keydown', (event) => { taken = event.defaultPrevented })")
    keycaps = page.locator("puzzle-controls kbd")
    keycaps.first.wait_for()
    for label in keycaps.all_inner_texts():
        page.keyboard.press(label.replace("Arrow keys", "ArrowLeft").replace("Ctrl", "Control"))
        assert page.evaluate("taken"), label


def test_a_genre_with_one_plain_list_of_controls_has_it_shown(sit, page):
    older = """
        import tapa from "./tapa.js?current";
        const { pointerControls, keyControls, ...rest } = tapa;
        export default { ...rest, controls: [["Poke", "Shade a cell"]] };
    """
    page.route(
        "**/tapa.js", lambda route: route.fulfill(body=older, content_type="text/javascript")
    )
    sit("tapa", page=page)
    expect(page.locator("puzzle-controls dl > div").first).to_have_text("PokeShade a cell")
