import re

import pytest
from playwright.sync_api import expect

from puzzles.engine.setting import proposals
from puzzles.formats.links import write_url
from puzzles.studio.models import Draft
from tests.browser.axe import assert_accessible
from tests.factories import make_daily, make_guest, sign_in

HEAR_DRAFT = "addEventListener('studio:draft', (event) => { window.heard = event.detail }, true)"


class Editor:
    def __init__(self, page, path):
        self.page, self.cells = page, page.get_by_role("gridcell")
        self.verdict = page.locator("[data-part=headline]")
        page.add_init_script(HEAR_DRAFT)
        page.goto(path)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        """By key, since a second click in the same place would be taken for a double tap."""
        for name in names:
            self.button(name).press("Enter")

    def cells_that(self, words):
        return self.page.get_by_role("gridcell", name=re.compile(words))

    def saved_grid(self):
        expect(self.page.locator("[data-part=saving]")).to_have_text("Saved")
        draft = Draft.objects.get(pk=self.page.evaluate("heard.id"))
        assert self.page.url.endswith(f"/studio/{draft.pk}/")
        return "/".join(" ".join(row) for row in draft.grid)


@pytest.fixture(autouse=True)
def little_polish(monkeypatch):
    monkeypatch.setattr(proposals, "POLISH_BUDGET", 1000)


def test_a_visitor_writes_a_puzzle_on_a_phone(phone):
    editor = Editor(phone, "/studio/?genre=tapa&rows=4&cols=4")
    editor.cells.nth(0).tap()
    editor.button("clue 4").tap()
    expect(editor.verdict).to_have_text("No solution")
    expect(editor.cells_that("in the conflict")).to_have_accessible_name(re.compile("^clue 4"))

    editor.button("clue 1").tap()
    editor.button("clue 2").tap()
    expect(editor.cells.nth(0)).to_have_accessible_name(re.compile("^clue 2,"))
    editor.button("Remove the clue").tap()
    editor.button("clue 3").tap()
    expect(editor.verdict).to_have_text("Several solutions")
    expect(editor.cells_that("^shaded")).to_have_count(3)
    differing = editor.cells_that("solutions differ")
    editor.button("Solution A").tap()
    first = [cell.get_attribute("aria-label") for cell in differing.all()]
    editor.button("Solution B").tap()
    assert first != [cell.get_attribute("aria-label") for cell in differing.all()]
    assert editor.saved_grid() == "3 . . ./. . . ./. . . ./. . . ."

    editor.press("Finish")
    expect(editor.cells_that("proposed change").first).to_be_visible()
    assert editor.saved_grid() == "3 . . ./. . . ./. . . ./. . . ."
    editor.press("Apply")
    expect(editor.verdict).to_have_text(re.compile("One solution, (easy|medium)"))
    finished = editor.saved_grid()
    assert phone.evaluate("heard.saved && heard.unique")
    editor.press("Hardest step")
    expect(editor.cells_that("placed by this step").first).to_be_visible()
    assert_accessible(phone)

    editor.press("Undo")
    expect(editor.verdict).to_have_text("Several solutions")
    assert not phone.evaluate("heard.unique")
    editor.press("Redo")
    phone.reload()
    assert editor.saved_grid() == finished
    expect(editor.cells_that("^clue")).to_have_count(len(re.findall(r"[^ /.]+", finished)))


def test_two_tabs_draw_by_mouse_and_keys_and_neither_loses_its_work(page, server_url):
    sign_in(page, server_url, make_guest())
    editor = Editor(page, "/studio/?rows=2&cols=3")
    editor.press("Shape", "Add a row at the top")
    page.get_by_label("Symmetry lock").select_option("half-turn")
    editor.cells.nth(0).drag_to(editor.cells.nth(1))
    for key in ("1", "ArrowRight", "Delete", "Control+z"):
        page.keyboard.press(key)
    editor.press("Turn")
    assert editor.saved_grid() == ". . 1/# . #/# . ."

    stale = Editor(page.context.new_page(), page.url)
    expect(stale.cells).to_have_count(9)
    Draft.objects.update(title="From the other tab", version=99)
    stale.cells.nth(2).click(button="right")
    stale.press("Save mine as a new draft")
    assert stale.saved_grid() == ". . ./# . #/. . ."
    assert Draft.objects.get(version=99).grid[0] == [".", ".", "1"]

    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_label("Draft’s title")).to_have_value("From the other tab")

    daily = make_daily("tapa").puzzle
    editor.press("New")
    page.get_by_label("Link or file").check()
    page.get_by_label("or a typed grid").fill(write_url(daily.rules, daily.clues))
    editor.press("Start")
    expect(editor.verdict).to_have_text("Cannot be analysed for now")
    expect(editor.cells_that("^(shaded|dot)")).to_have_count(0)

    unknown = {"solutions": None, "ambiguous": [], "unfinished": ["solutions"], "detail": ""}
    page.route("**/analysis/", lambda route: route.fulfill(json=unknown))
    editor.press("Try again")
    expect(editor.verdict).to_have_text("The solver ran out of time")
