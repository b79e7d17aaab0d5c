"""A player's hands on the guided board or a drill."""

from puzzles.engine.board import DOT
from tests.browser.game.game_page import CENTRE, QUARTERS

KEYS = {DOT: ".", "#": "s"}


class ExercisePage:
    def __init__(self, page):
        self.page, self.status, self.help = page, page.get_by_role("status"), page.locator("#help")
        page.get_by_role("grid").wait_for()

    def cell(self, row, col):
        return self.page.get_by_role("row").nth(row).get_by_role("gridcell").nth(col)

    def click(self, row, col, mark):
        button = "right" if mark == DOT else "left"
        self.cell(row, col).click(position=self._aim(row, col, mark), button=button)

    def tap(self, row, col, mark):
        """A dot takes its mode where there is one, and otherwise a second tap."""
        modes = self.page.locator(".modes:visible button")
        if has_modes := modes.count():
            modes.nth(int(mark == DOT)).press("Enter")
        for _ in range(2 if mark == DOT and not has_modes else 1):
            self.cell(row, col).tap(position=self._aim(row, col, mark))

    def type(self, row, col, mark):
        """The page keys step the cursor through the cells in reading order."""
        self.page.locator("[role=gridcell][tabindex='0']").focus()
        while order := self.cell(row, col).evaluate(
            "cell => document.activeElement.compareDocumentPosition(cell)"
        ):
            self.page.keyboard.press("PageDown" if order & 4 else "PageUp")
        self.page.keyboard.press(KEYS.get(mark, mark))

    def _aim(self, row, col, mark):
        box, (x, y) = self.cell(row, col).bounding_box(), QUARTERS.get(mark, CENTRE)
        return {"x": box["width"] * x, "y": box["height"] * y}
