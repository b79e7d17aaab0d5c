"""What a move costs the browser on a 30×30 board, beside drawing that board afresh.

The real game runs in Chromium against a stand-in for the API. A move is a press and a release
of the mouse. Its time is the main thread's CPU time until the next frame is painted, which
covers input, clashes, local storage, style, layout and paint.
"""

import json
import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlparse

from django.conf import settings
from django.template import Context, Engine
from playwright.sync_api import Page, Route, sync_playwright

import frontend
from benchmarks.timing import Figure, percentile, report
from puzzles.engine.board import Difficulty, Size, apply_changes, as_grid, changes_between
from puzzles.engine.generation import generate
from puzzles.engine.genre import Genre
from puzzles.engine.recipe import Recipe
from puzzles.engine.validation import blank_marks
from puzzles.genres import all_genres

FRONTEND = Path(frontend.__file__).parent
SHEETS = ["tokens", "base", "components", "board", "game"]
SIDE, TILE = 30, 10
TIMED_MOVES = 100
FRAME_MS = 16

MOUNT = """async (attempt) => {
  const { mountGame } = await import("/js/game/game.js");
  window.game?.destroy();
  window.game = await mountGame(document.querySelector(".game"), attempt);
}"""
NEXT_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
PRESS = f"""([x, y]) => {{
  const grid = document.querySelector("[role=grid]");
  const event = {{ clientX: x, clientY: y, isPrimary: true, bubbles: true }};
  grid.dispatchEvent(new PointerEvent("pointerdown", event));
  grid.dispatchEvent(new PointerEvent("pointerup", event));
  return {NEXT_PAINT};
}}"""
WHERE_TO_PRESS = """([row, col, mark]) => {
  const { left, top, width } = document.querySelector("[role=grid]").getBoundingClientRect();
  const [x, y] = game.board.genre.marks[mark].spot ?? [50, 50];
  const side = width / game.board.grid.length;
  return [left + (col + x / 100) * side, top + (row + y / 100) * side];
}"""


def large_game(genre: Genre) -> tuple[dict[str, Any], list[tuple[int, int, str]]]:
    """Tile a puzzle, and return a blank attempt at it with the moves of its solution.

    Marks that would clash at a seam are left out, because a board with no clash is the slow
    case: only then does the browser also ask whether it is complete.
    """
    tile = generate(genre, Recipe(Size(TILE, TILE), Difficulty.EASY), "redraw")
    repeats = SIDE // TILE
    grid = as_grid([row * repeats for row in tile.grid] * repeats)
    marks = blank = blank_marks(genre, grid)
    for change in changes_between(blank, [row * repeats for row in tile.solution] * repeats):
        if not genre.clashes(grid, changed := apply_changes(marks, [change])):
            marks = changed
    moves = changes_between(blank, marks)
    attempt = {"id": genre.name, "genre": genre.name, "grid": grid, "marks": blank, "seq": 0}
    return attempt | {"seat": 0, "closed": False, "elapsed_ms": 0, "hints_left": None}, moves


def answer(attempt: dict[str, Any], route: Route) -> None:
    path = urlparse(route.request.url).path
    if path == "/":
        engine = Engine(
            [str(FRONTEND / "templates")], libraries={"i18n": "django.templatetags.i18n"}
        )
        game = engine.get_template("game/game.html")
        links = "".join(f'<link rel="stylesheet" href="/css/{name}.css">' for name in SHEETS)
        page = f"<!DOCTYPE html>{links}{game.render(Context())}"
        route.fulfill(body=page, content_type="text/html", headers={"Set-Cookie": "csrftoken=x"})
    elif path.startswith("/api/"):
        for move in json.loads(route.request.post_data or "{}").get("moves", []):
            attempt["marks"] = apply_changes(attempt["marks"], move["cells"])
            attempt["seq"] += 1
        route.fulfill(json={"seq": attempt["seq"], "marks": attempt["marks"], "moves": []})
    else:
        route.fulfill(path=FRONTEND / "static" / path.lstrip("/"))


def stopwatch(page: Page) -> Callable[[str, object], float]:
    """A function that runs a script and returns the main thread's milliseconds."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def run(script: str, argument: object) -> float:
        before = busy()
        page.evaluate(script, argument)
        return 1000 * (busy() - before)

    return run


def measure(page: Page, genre: Genre) -> list[Figure]:
    attempt, moves = large_game(genre)
    page.route("**/*", partial(answer, attempt))
    page.goto("http://localhost/")
    page.evaluate(MOUNT, attempt)
    run = stopwatch(page)
    # Every move is played, so that the timed ones come with a full board and a long history.
    points = page.evaluate(f"(moves) => moves.map({WHERE_TO_PRESS})", moves)
    page.evaluate(f"(points) => points.forEach({PRESS})", points[:-TIMED_MOVES])
    page.evaluate("game.sync.flush()")
    times = [run(PRESS, point) for point in points[-TIMED_MOVES:]]
    assert tuple(page.evaluate("game.marks")) == apply_changes(attempt["marks"], moves)
    mount = f"async (attempt) => {{ await ({MOUNT})(attempt); await {NEXT_PAINT}; }}"
    afresh = median(run(mount, attempt) for _ in range(5))
    return [
        Figure(f"{genre.title}: a move, median", median(times), " ms", at_most=FRAME_MS),
        Figure(f"{genre.title}: a move, 95th", percentile(times, 95), " ms", at_most=FRAME_MS),
        Figure(f"{genre.title}: the board afresh", afresh, " ms"),
        Figure(f"{genre.title}: afresh over a move", afresh / median(times), "×"),
    ]


def main() -> bool:
    settings.configure(USE_I18N=False)
    chromium = os.environ.get("SHAKA_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        pages = {genre: browser.new_page() for genre in all_genres()}
        figures = [figure for genre, page in pages.items() for figure in measure(page, genre)]
    return report(f"A move on a {SIDE}×{SIDE} board", figures)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
