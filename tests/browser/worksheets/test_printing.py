import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.factories import fill_only, get_pool, stock

POINTS = {"A4": (595, 842), "Letter": (612, 792)}


def printed(page):
    """The size of each page of the PDF, in points."""
    expect(page.locator("puzzle-picture:empty")).to_have_count(0)
    pdf = page.pdf(prefer_css_page_size=True)
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    return [pytest.approx((float(width), float(height)), abs=1) for width, height in boxes]


def test_a_teacher_makes_a_mixed_sheet_prints_it_every_way_and_opens_it_again(page):
    for kind, count in (("tapa", "6x6", "easy"), 5), (("shakashaka", "7x7", "easy"), 4):
        fill_only(get_pool(*kind), 2)
        stock(*kind, count=count)
    page.add_init_script("print = () => (document.body.dataset.printed = document.title)")
    page.goto("/worksheet/")
    page.get_by_label("Kind of puzzle").select_option(label="Tapa 6×6 easy")
    page.get_by_role("button", name="Make a worksheet").click()
    page.get_by_text("Add fresh puzzles").click()
    page.get_by_label("Kind of puzzle").select_option(label="Shakashaka 7×7 easy")
    page.get_by_label("How many").fill("3")
    page.get_by_role("button", name="Add to the sheet").click()
    boards = page.get_by_role("img", name="The puzzle’s clues")
    expect(boards).to_have_count(7)
    expect(page.get_by_role("img", name="QR code")).to_have_count(7)
    expect(page.get_by_role("img", name="The puzzle’s answer")).to_have_count(7)

    # The seven answers take two more pages.
    for per_page, paper, pages in (1, "Letter", 9), (2, "A4", 6), (4, "Letter", 4), (6, "A4", 4):
        page.get_by_role("radio", name=str(per_page), exact=True).check()
        page.get_by_role("radio", name=paper).check()
        expect(page.locator(f".{paper.lower()} .sheet:first-child .up-{per_page}")).to_be_visible()
        assert printed(page) == [POINTS[paper]] * pages

    page.get_by_role("switch", name="Answers").uncheck()
    page.get_by_label("Title").fill("Class 5")
    page.get_by_role("button", name="Print").click()
    expect(page.locator("body")).to_have_attribute("data-printed", "Class 5 · Shaka")
    assert printed(page) == [POINTS["A4"]] * 2

    grids = "all => all.map((board) => board.firstChild.dataset.grid)"
    before = boards.evaluate_all(grids)
    page.reload()
    assert boards.evaluate_all(grids) == before
    expect(page.get_by_role("heading", name="Class 5")).to_have_count(2)
    assert_accessible(page)
