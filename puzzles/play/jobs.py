"""The engine's work for a game, for `engine_pool.run`. It imports no models."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles.engine.board import (
    BLANK,
    DOT,
    Cell,
    Change,
    Difficulty,
    Grid,
    Marks,
    Size,
    apply_changes,
)
from puzzles.engine.budget import Budget
from puzzles.engine.genre import Genre
from puzzles.engine.hints import HINT_BUDGET, MISTAKE, REVEAL, next_hint
from puzzles.engine.reasoning import Hint, Violation
from puzzles.genres import all_genres, get_genre

STALLS_SHOWN = 3
DOTS_LOOKED_PAST = 40
HINTS_PER_PAGE = 25
# Every hint reads the whole board, so a large board has shorter pages.
CELLS_READ_PER_PAGE = 20_000


class Problem(NamedTuple):
    """What the engine needs to know of a stored puzzle."""

    genre: str
    grid: Grid
    solution: Marks
    grade: Difficulty

    @property
    def rules(self) -> Genre:
        return get_genre(self.genre)


def warm_up() -> None:
    all_genres()


def find_hint(
    problem: Problem, marks: Marks, near: Cell | None, budget: Budget | None = None
) -> Hint | None:
    _, grid, solution, grade = problem
    return next_hint(problem.rules, grid, solution, marks, budget, near, grade)


def whole_of(hint: Hint, marks: Marks) -> list[Change]:
    """A hint's own mark, and then its others in the cells that are still blank."""
    others = [(row, col, mark) for row, col, mark in hint.also if marks[row][col] == BLANK]
    return [(*hint.cell, hint.mark), *others]


def find_violations(genre: str, grid: Grid, marks: Marks) -> list[Violation]:
    return get_genre(genre).check(grid, marks)


def page_of_hints(
    problem: Problem, marks: Marks, near: Cell | None
) -> tuple[list[tuple[Hint, list[Change]]], Marks | None]:
    """Hints with the marks that each places, and the board after them unless it is finished."""
    hints: list[tuple[Hint, list[Change]]] = []
    most, spent = min(HINTS_PER_PAGE, CELLS_READ_PER_PAGE // Size.of(marks).area), 0
    while len(hints) < most and spent < HINT_BUDGET:
        budget = Budget(HINT_BUDGET)
        if (hint := find_hint(problem, marks, near, budget)) is None:
            return hints, None
        placed = whole_of(hint, marks)
        hints.append((hint, placed))
        marks, near = apply_changes(marks, placed), hint.cell
        spent += HINT_BUDGET - budget.left
    return hints, marks


def ways_forward(
    problem: Problem, stalls: Sequence[tuple[Marks, list[Cell]]]
) -> list[tuple[Hint, Marks] | None]:
    """A step for each stall, which is a board and the cells that the player marked next."""
    ways: list[tuple[Hint, Marks] | None] = []
    for marks, cells in stalls:
        ways.append(_way_forward(problem, marks, cells, [way[0] for way in ways if way]))
    return ways


def _way_forward(
    problem: Problem, marks: Marks, cells: list[Cell], earlier: list[Hint]
) -> tuple[Hint, Marks] | None:
    """The hardest step on the way to a real mark, or to the cell that the player marked next.

    Many players keep dots in their heads, so the very next hint is often one that they had seen.
    A step that an earlier stall has explained is passed over.
    """
    budget = Budget(HINT_BUDGET // STALLS_SHOWN)
    steps: list[tuple[Hint, Marks]] = []
    for _ in range(DOTS_LOOKED_PAST):
        if (hint := find_hint(problem, marks, cells[0], budget)) is None:
            break
        if not any(_explains(other, hint) for other in earlier):
            steps.append((hint, marks))
            if hint.mark != DOT or hint.technique in (MISTAKE, REVEAL) or hint.cell in cells:
                break
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])
    order = {technique.name: place for place, technique in enumerate(problem.rules.techniques)}
    return max(steps, key=lambda step: order.get(step[0].technique, len(order)), default=None)


def _explains(one: Hint, other: Hint) -> bool:
    cells = [one.cell, *(change[:2] for change in one.also)]
    return one.text == other.text or (one.technique == other.technique and other.cell in cells)
