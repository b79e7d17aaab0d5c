"""Small fixed puzzles, and a player's hands and eyes on the game page."""

import re

from playwright.sync_api import expect

from puzzles.catalog.models import PuzzleSource
from puzzles.catalog.stock import store_puzzle
from puzzles.engine.board import as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.genres import get_genre
from tests.factories import solution_changes

GRIDS = {
    "shakashaka": """
        . . . # . .
        . . . . . #
        . . . . . .
        0 1 . # # .
        . . 0 . . #
        . . # . . #
    """,
    "tapa": """
        . .   . . 5   .
        0 1,1 . . .   .
        . .   . . 1,5 .
        3 .   . . .   .
        . .   7 . .   .
        2 .   . . 5   .
    """,
}

MARKS = {
    "blank": ".",
    "dot": "o",
    "shaded": "#",
    "top-left triangle": "1",
    "top-right triangle": "2",
    "bottom-left triangle": "3",
    "bottom-right triangle": "4",
}
NAMES = {mark: name for name, mark in MARKS.items()}

CENTRE = (0.5, 0.5)
QUARTERS = {"1": (0.25, 0.25), "2": (0.75, 0.25), "3": (0.25, 0.75), "4": (0.75, 0.75)}
MOVES = re.compile(r"/moves/")


def fixed_puzzle(genre, **details):
    rules = get_genre(genre)
    grid = as_grid(line.split() for line in GRIDS[genre].strip().splitlines())
    grading, solution = rules.grade(grid, Budget(100_000))
    graded = GradedPuzzle(grid, solution, grading)
    return store_puzzle(rules, graded, source=PuzzleSource.IMPORTED, **details)[0]


class GamePage:
    """A page with a game on it. Marks are read as a screen reader would read them."""

    def __init__(self, page, attempt):
        self.page, self.attempt, self.puzzle = page, attempt, attempt.puzzle
        self.status = page.get_by_role("status")
        self.saving = page.locator(".game-saving")
        self.board = page.locator(".game-board .board")
        self.caption = page.locator(".walkthrough-caption").filter(visible=True)
        self.voice = self.board.locator("[aria-live]")

    def open(self):
        self.page.goto(f"/play/{self.attempt.pk}/")
        return self.ready()

    def ready(self):
        self.board.wait_for()
        return self

    def reload(self):
        self.page.reload()
        self.ready()

    def another_tab(self):
        return GamePage(self.page.context.new_page(), self.attempt).open()

    def cell(self, row, col):
        return self.page.locator("[role=gridcell]").nth(row * self.puzzle.cols + col)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def point(self, row, col, within=CENTRE):
        box = self.cell(row, col).bounding_box()
        return box["x"] + box["width"] * within[0], box["y"] + box["height"] * within[1]

    def click(self, row, col, within=CENTRE, button="left"):
        self.page.mouse.click(*self.point(row, col, within), button=button)

    def tap(self, row, col, within=CENTRE):
        self.page.touchscreen.tap(*self.point(row, col, within))

    def drag(self, *points, button="left"):
        self.page.mouse.move(*points[0])
        self.page.mouse.down(button=button)
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up(button=button)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def place(self, changes):
        for row, col, mark in changes:
            self.click(row, col, QUARTERS.get(mark, CENTRE))

    def solve(self):
        self.place(solution_changes(self.puzzle))
        expect(self.status).to_contain_text("Solved")

    def labels(self):
        cells = self.page.locator("[role=gridcell]")
        labels = cells.evaluate_all("cells => cells.map((cell) => cell.ariaLabel)")
        return {divmod(index, self.puzzle.cols): label for index, label in enumerate(labels)}

    def marks(self):
        """The cells that are not blank."""
        found = {cell: MARKS.get(label.split(",")[0], ".") for cell, label in self.labels().items()}
        return {cell: mark for cell, mark in found.items() if mark != "."}

    def cells_that_are(self, word):
        return {cell for cell, label in self.labels().items() if word in label.split(", ")}

    def expect_mark(self, row, col, mark):
        expect(self.cell(row, col)).to_have_attribute("aria-label", re.compile(f"^{NAMES[mark]},"))

    def look_away(self):
        """The window loses the focus, and so sends its batch without waiting."""
        self.page.evaluate("dispatchEvent(new Event('blur'))")

    def look_back(self):
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def save(self):
        self.look_away()
        expect(self.saving).to_have_text("Saved")

    def stored_marks(self):
        """The server's marks that are not blank, once the page says that it has saved."""
        self.save()
        self.attempt.board.refresh_from_db()
        return {
            (row, col): mark
            for row, marks in enumerate(self.attempt.board.marks)
            for col, mark in enumerate(marks)
            if mark != "." and self.puzzle.grid[row][col] == "."
        }


class Fingers:
    """Real touch input, with as many fingers as a test needs."""

    def __init__(self, page):
        self._devtools = page.context.new_cdp_session(page)

    def down(self, *points):
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def lift(self):
        self._send("touchEnd", [])

    def _send(self, kind, points):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
