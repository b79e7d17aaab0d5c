"""Hints from a player's own board: a mistake first, then the next deduction."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from math import dist
from typing import cast

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import (
    BLANK,
    DOT,
    OPEN,
    Cell,
    Difficulty,
    Grid,
    Marks,
    Size,
    apply_changes,
    open_cells,
)
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre, Teacher
from puzzles.engine.guide import Illustration, Pattern
from puzzles.engine.messages import _, place
from puzzles.engine.reasoning import Grading, Hint, Nudge, Slide, Step
from puzzles.engine.validation import blank_marks

MISTAKE = "mistake"
REVEAL = "reveal"

HINT_BUDGET = 100_000

_TITLES: dict[str, str] = {MISTAKE: _("A mistake"), REVEAL: _("A revealed cell")}
_NUDGES: dict[str | None, str] = {
    MISTAKE: _("One of your marks here is wrong."),
    REVEAL: _("No short reason is left, so try a mark here and see where it leads."),
    None: _("Try a mark in one of these cells, and follow it until a rule breaks."),
}


def next_hint(
    genre: Genre,
    grid: Grid,
    solution: Marks,
    marks: Marks,
    budget: Budget | None = None,
    last_move: Cell | None = None,
    grade: Difficulty | None = None,
) -> Hint | None:
    """Return None only when every open cell holds its right mark.

    A caller that knows the board's `grade` saves having it worked out.
    """
    blanks = []
    for row, (tokens, line, solved) in enumerate(zip(grid, marks, solution, strict=True)):
        for col, (token, mark, right) in enumerate(zip(tokens, line, solved, strict=True)):
            if token != OPEN:
                continue
            if mark == BLANK:
                blanks.append((row, col))
            elif mark != (DOT if right == BLANK else right):
                return _mistake(genre, grid, solution, marks, (row, col))
    if not blanks:
        return None
    budget = budget or Budget(HINT_BUDGET)
    with suppress(BudgetError):
        if teacher := _teacher(genre):
            hint = teacher.explain(
                grid, marks, budget, grade or _grade(genre.grade, grid), last_move
            )
        else:
            hint = genre.deduce(grid, marks, budget)
        if hint:
            return hint if hint.walkthrough else _with_walkthrough(genre, hint)
    return _reveal(genre, solution, blanks)


def solve_path(
    genre: Genre, grid: Grid, solution: Marks, grade: Difficulty | None = None
) -> Iterator[Hint]:
    """Yield the hints that fill a blank board, in order, each following on from the last."""
    marks, last = blank_marks(genre, grid), None
    while hint := next_hint(genre, grid, solution, marks, None, last, grade):
        yield hint
        marks, last = apply_changes(marks, [(*hint.cell, hint.mark)]), hint.cell


def nudge_for(genre: Genre, grid: Grid, hint: Hint, marks: Marks | None = None) -> Nudge:
    """The cells of a hint, with nothing to single out the one that it marks among `marks`."""
    cells, size = {hint.cell, *hint.because}, Size.of(grid)
    if hint.technique in (MISTAKE, REVEAL) or len(cells) == 1:
        # The block is one of a fixed tiling, so the cell need not be at its centre.
        top, left = (
            max(min(n - n % 3, side - 3), 0) for n, side in zip(hint.cell, size, strict=True)
        )
        cells = {(r, c) for r, c in open_cells(grid) if 0 <= r - top < 3 and 0 <= c - left < 3}
    if marks and hint.technique != MISTAKE:
        cells = _with_another_blank(grid, marks, cells, hint.cell)
    rows, cols = zip(*cells, strict=True)
    where = _(
        "Look between %(first)s and %(last)s.",
        first=place((min(rows), min(cols))),
        last=place((max(rows), max(cols))),
    )
    nudges = _NUDGES | {pattern.name: pattern.nudge for pattern in patterns_of(genre)}
    return Nudge(hint.pattern, where, nudges[hint.pattern], tuple(sorted(cells)))


def patterns_of(genre: Genre) -> tuple[Pattern, ...]:
    """A genre with no patterns of its own has one for each technique."""
    if teacher := _teacher(genre):
        return teacher.patterns
    return tuple(Pattern(t.name, t.grade, t.title, t.summary, t.summary) for t in genre.techniques)


def patterns_shown(genre: Genre, hints: Iterable[Hint]) -> tuple[str, ...]:
    shown = {hint.pattern for hint in hints}
    return tuple(pattern.name for pattern in patterns_of(genre) if pattern.name in shown)


@lru_cache(maxsize=256)
def illustration(genre: Genre, grid: Grid, marks: Marks) -> Illustration:
    """A position from a genre's guide, with the hint that the genre really gives on it."""
    hint = genre.deduce(grid, marks, Budget(HINT_BUDGET))
    assert hint is not None
    return Illustration(grid, marks, hint)


def techniques_shown(genre: Genre, hints: Iterable[Hint]) -> tuple[str, ...]:
    """Every technique that a player meets who follows these hints."""
    shown = set()
    for hint in hints:
        steps = [*hint.steps, *(step for chain in hint.chains for step in chain.steps)]
        shown |= {hint.technique, *(step.technique for step in steps)}
    return tuple(technique.name for technique in genre.techniques if technique.name in shown)


def hint_title(genre: Genre, hint: Hint) -> str:
    """The title of its pattern, or else of its technique."""
    titles = _TITLES | {each.name: each.title for each in genre.techniques}
    titles |= {each.name: each.title for each in patterns_of(genre) if each.name == hint.pattern}
    return titles[hint.pattern or hint.technique]


def _with_another_blank(grid: Grid, marks: Marks, cells: set[Cell], target: Cell) -> set[Cell]:
    """Widen a region whose only blank is the target to a box that holds the nearest other one."""
    others = [(r, c) for r, c in open_cells(grid) if marks[r][c] == BLANK and (r, c) != target]
    if not others or not cells.isdisjoint(others):
        return cells
    rows, cols = zip(*cells, min(others, key=partial(dist, target)), strict=True)
    return cells | {
        (row, col)
        for row, col in open_cells(grid)
        if min(rows) <= row <= max(rows) and min(cols) <= col <= max(cols)
    }


def _teacher(genre: Genre) -> Teacher | None:
    return cast("Teacher", genre) if hasattr(genre, "explain") else None


@lru_cache(maxsize=64)
def _grade(grader: Callable[[Grid, Budget], tuple[Grading, object]], grid: Grid) -> Difficulty:
    with suppress(BudgetError):
        return grader(grid, Budget(ANALYSIS_BUDGET))[0].difficulty
    return Difficulty.EXPERT


def _with_walkthrough(genre: Genre, hint: Hint) -> Hint:
    """A genre that gives no walkthrough leads through its whole proof."""
    slides = []
    for chain in hint.chains:
        names = {"cell": place(chain.cell), "mark": _name(genre, chain.mark)}
        opening = _("Suppose that %(cell)s is %(mark)s.", **names)
        slides += [Slide(opening, opening, chain.cell), *map(_slide, chain.steps)]
        slides.append(Slide(chain.text, chain.text, because=chain.clash))
    slides += map(_slide, hint.steps[:-1])
    last = Slide(hint.text, hint.text, hint.cell, hint.mark, hint.because)
    pattern = None if hint.chains else hint.technique
    return replace(hint, pattern=pattern, walkthrough=(*slides, last))


def _slide(step: Step) -> Slide:
    return Slide(step.text, step.text, step.cell, None, step.because)


def _right_mark(solution: Marks, cell: Cell) -> str:
    mark = solution[cell[0]][cell[1]]
    return DOT if mark == BLANK else mark


def _name(genre: Genre, mark: str) -> str:
    return _("a dot") if mark == DOT else genre.mark_names[mark]


def _mistake(genre: Genre, grid: Grid, solution: Marks, marks: Marks, cell: Cell) -> Hint:
    mark = _right_mark(solution, cell)
    names = {"right": _name(genre, mark), "wrong": _name(genre, marks[cell[0]][cell[1]])}
    text = _(
        "The mark at %(cell)s is wrong: it should be %(right)s, not %(wrong)s.",
        cell=place(cell),
        **names,
    )
    caption = _("This cell should be %(right)s, not %(wrong)s.", **names)
    clash = next((clash for clash in genre.clashes(grid, marks) if cell in clash.cells), None)
    because = tuple(other for other in clash.cells if other != cell) if clash else ()
    slide = Slide(text, caption, cell, mark, because)
    return Hint(MISTAKE, text, cell, mark, because, pattern=MISTAKE, walkthrough=(slide,))


def _reveal(genre: Genre, solution: Marks, blanks: list[Cell]) -> Hint:
    # The revealed cell is not a dot if that can be helped, since a dot opens up less of the board.
    cell = next((cell for cell in blanks if _right_mark(solution, cell) != DOT), blanks[0])
    mark = _right_mark(solution, cell)
    text = _(
        "No short reason settles any cell from here, so this one comes from the solution: "
        "%(cell)s is %(mark)s.",
        cell=place(cell),
        mark=_name(genre, mark),
    )
    caption = _("No short reason settles any cell, so this one comes from the solution.")
    slide = Slide(text, caption, cell, mark)
    return Hint(REVEAL, text, cell, mark, pattern=REVEAL, walkthrough=(slide,))
