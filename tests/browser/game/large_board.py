"""Large puzzles made of small ones, and what a viewport shows of them."""

import time

from playwright.sync_api import expect

from puzzles.catalog.models import Puzzle
from tests.browser.game.game_page import Fingers, fixed_puzzle


def tiled_puzzle(rows, cols, genre="shakashaka"):
    """The fixed puzzle repeated. Black cells between Shakashaka's tiles keep its solution right."""
    puzzle = fixed_puzzle(genre)
    wall = "#" if genre == "shakashaka" else "."

    def tiled(tile):
        def token(row, col):
            whole = row - row % 7 + 6 <= rows and col - col % 7 + 6 <= cols
            return tile[row % 7][col % 7] if whole and 6 not in (row % 7, col % 7) else wall

        return [[token(row, col) for col in range(cols)] for row in range(rows)]

    solution = ["".join(row) for row in tiled(puzzle.solution)]
    Puzzle.objects.filter(pk=puzzle.pk).update(
        rows=rows, cols=cols, grid=tiled(puzzle.grid), solution=solution
    )
    return Puzzle.objects.get(pk=puzzle.pk)


class Hand(Fingers):
    """Fingers that glide, lift one at a time, and tap twice."""

    def glide(self, start, end, steps=4):
        for step in range(1, steps + 1):
            share = step / steps
            ways = zip(start, end, strict=True)
            self.move(*[(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in ways])

    def swipe(self, start, end):
        self.down(*start)
        self.glide(start, end)
        self.lift()

    def lift_first(self, point):
        self._touch("touchEnd", point, 0)

    def move_second(self, point):
        self._touch("touchMove", point, 1)

    def double_tap(self, point):
        """The events carry their own times, so a busy machine cannot part the taps."""
        now = time.time()
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            self._touch(kind, point, 0, timestamp=now + step * 0.06)

    def _touch(self, kind, point, finger, **more):
        touches = [{"x": point[0], "y": point[1], "id": finger}]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **more}
        )


def side(game):
    return game.cell(0, 0).bounding_box()["width"]


def expect_whole(page):
    expect(page.get_by_role("button", name="Whole board")).to_be_disabled()
    expect(page.locator(".zoom .board")).to_be_in_viewport(ratio=0.99)


def cell_at(game, point):
    """The cell that is drawn at a point of the screen."""
    drawn = game.board.locator("svg").first.bounding_box()
    size = drawn["width"] / game.puzzle.cols
    return int((point[1] - drawn["y"]) // size), int((point[0] - drawn["x"]) // size)
