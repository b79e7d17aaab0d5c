"""What a move costs the browser on a 30×30 board, and on a zoomed 50×50 on a phone.

The real game runs in Chromium against a stand-in for the API. A move is a press and a release
of the mouse. Its time is the main thread's CPU time until the next frame is painted, which
covers input, clashes, local storage, style, layout and paint. A frame of a pan is timed likewise.
"""

import json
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
from tests.support.programs import find_chromium

FRONTEND = Path(frontend.__file__).parent
SHEETS = ["tokens", "base", "components", "board", "game"]
SIDE, ZOOMED_SIDE, TILE = 30, 50, 10
PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
TIMED_MOVES, UNDO_DEPTH = 100, 500
FRAME_MS = 16

MOUNT = """async (attempt) => {
  const { mountGame } = await import("/js/game/game.js");
  window.game?.destroy();
  window.game = await mountGame(document.querySelector(".game"), attempt);
}"""
WITHOUT_CLASHES = """async ([name, grid, blank, changes]) => {
  const { applyChanges } = await import("/js/board/notation.js");
  const { clashes } = await import(`/js/genres/${name}/rules.js`);
  return changes.reduce((marks, change) => {
    const changed = applyChanges(marks, [change]);
    return clashes(grid, changed).next().done ? changed : marks;
  }, blank);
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
LOOK_AT = f"(move) => {{ game.board.drawing.zoom.reveal([move]); return {NEXT_PAINT}; }}"
TOUCH = f"""([type, points]) => {{
  const target = document.querySelector("[role=grid]");
  const touches = points.map(([clientX, clientY], identifier) =>
    new Touch({{ identifier, target, clientX, clientY }}));
  target.dispatchEvent(new TouchEvent(type, {{ touches, bubbles: true, cancelable: true }}));
  return {NEXT_PAINT};
}}"""


def large_game(
    page: Page, genre: Genre, side: int
) -> tuple[dict[str, Any], list[tuple[int, int, str]]]:
    """Tile a puzzle, and return a blank attempt at it with the moves of its solution.

    Marks that would clash at a seam are left out, because a board with no clash is the slow
    case: only then does the browser also ask whether it is complete.
    """
    tile = generate(genre, Recipe(Size(TILE, TILE), Difficulty.EASY), "redraw")
    repeats = side // TILE
    grid = as_grid([row * repeats for row in tile.grid] * repeats)
    blank = blank_marks(genre, grid)
    changes = changes_between(blank, [row * repeats for row in tile.solution] * repeats)
    moves = changes_between(
        blank, page.evaluate(WITHOUT_CLASHES, [genre.name, grid, blank, changes])
    )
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


def time_moves(page: Page, genre: Genre, side: int) -> tuple[dict[str, Any], list[float]]:
    """Play a large game, and return its attempt with the times of its last moves."""
    attempt: dict[str, Any] = {}
    page.route("**/*", partial(answer, attempt))
    page.goto("http://localhost/")
    blank_attempt, moves = large_game(page, genre, side)
    attempt |= blank_attempt
    # The timed moves come with a full board and as long a history as undo keeps.
    attempt["marks"] = apply_changes(attempt["marks"], moves[: -UNDO_DEPTH - TIMED_MOVES])
    page.evaluate(MOUNT, attempt)
    run = stopwatch(page)
    earlier = moves[-UNDO_DEPTH - TIMED_MOVES : -TIMED_MOVES]
    page.evaluate(f"(moves) => moves.map({WHERE_TO_PRESS}).forEach({PRESS})", earlier)
    page.evaluate("game.sync.flush()")
    times = []
    for move in moves[-TIMED_MOVES:]:
        if side == ZOOMED_SIDE:
            page.evaluate(LOOK_AT, move)
        times.append(run(PRESS, page.evaluate(WHERE_TO_PRESS, move)))
    assert tuple(page.evaluate("game.marks")) == apply_changes(attempt["marks"], moves)
    return attempt, times


def within_a_frame(name: str, times: list[float]) -> list[Figure]:
    return [
        Figure(f"{name}, median", median(times), " ms", at_most=FRAME_MS),
        Figure(f"{name}, 95th", percentile(times, 95), " ms", at_most=FRAME_MS),
    ]


def measure_zoomed(page: Page, genre: Genre) -> list[Figure]:
    _, times = time_moves(page, genre, ZOOMED_SIDE)
    run = stopwatch(page)
    page.evaluate(LOOK_AT, [0, 0])
    grips = [[(100 - way, 200 - way), (200 - way, 200 - way)] for way in range(0, 1500, 15)]
    page.evaluate(TOUCH, ["touchstart", grips[0]])
    frames = [run(TOUCH, ["touchmove", grip]) for grip in grips[1:]]
    assert page.evaluate("document.querySelector('.zoom-viewport').scrollLeft") > 1400
    return [
        *within_a_frame(f"{genre.title}: a zoomed move", times),
        *within_a_frame(f"{genre.title}: a frame of a pan", frames),
    ]


def measure(page: Page, genre: Genre) -> list[Figure]:
    attempt, times = time_moves(page, genre, SIDE)
    run = stopwatch(page)
    mount = f"async (attempt) => {{ await ({MOUNT})(attempt); await {NEXT_PAINT}; }}"
    afresh = median(run(mount, attempt) for _ in range(5))
    return [
        *within_a_frame(f"{genre.title}: a move", times),
        Figure(f"{genre.title}: the board afresh", afresh, " ms"),
        Figure(f"{genre.title}: afresh over a move", afresh / median(times), "×"),
    ]


def main() -> bool:
    settings.configure(USE_I18N=False)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-background-networking"]
        )
        figures = []
        for genre in all_genres():
            with browser.new_page() as desktop, browser.new_page(**PHONE) as phone:
                figures += measure(desktop, genre) + measure_zoomed(phone, genre)
    return report(
        f"A move on a {SIDE}×{SIDE} board, and a zoomed {ZOOMED_SIDE}×{ZOOMED_SIDE}", figures
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
