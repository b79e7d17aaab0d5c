"""Finish and Thin, which propose changes to a draft's clues."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice, product
from random import Random
from typing import NamedTuple

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import (
    BLANK,
    OPEN,
    Cell,
    Change,
    Difficulty,
    Grid,
    Marks,
    Size,
    apply_changes,
    open_cells,
)
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre
from puzzles.engine.setting.analyst import analyst_of, clues_in, with_tokens
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.engine.validation import blank_marks

PROPOSAL_BUDGET = 500_000
POLISH_BUDGET = 60_000
"""What Finish spends on looking for fewer clues, once it has some of the right grade."""
MOST_TRIES = 200
SHARES_OF_BUDGET = 10
"""One search on one grid may use up only one of these."""
REFILL_UNITS_PER_CELL = 30
FAILURES_PER_WIDENING = 8
MOST_FAILURES = 80
STALLS_PER_FIXED_CLUE = 2
CELLS_PER_UNIT = 4


class Outcome(StrEnum):
    PROPOSED = "proposed"
    UNCHANGED = "unchanged"
    UNSOLVABLE = "unsolvable"
    NOT_UNIQUE = "not_unique"
    NOT_FOUND = "not_found"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Proposal:
    """`difficulty` is always the true grade of `grid`, even where another was asked for."""

    outcome: Outcome
    grid: Grid
    changes: tuple[Change, ...] = ()
    difficulty: Difficulty | None = None
    cut_short: bool = False


def thin(
    genre: Genre,
    grid: Grid,
    symmetry: Symmetry = Symmetry.NONE,
    hardest: Difficulty | None = None,
    budget_class: type[Budget] = Budget,
) -> Proposal:
    """Erase clues from a unique puzzle while it stays within a grade, by default its own."""
    editor = _Editor(genre, grid, symmetry, Random(0), budget_class)
    try:
        count, own = editor.assess()
    except BudgetError:
        return Proposal(Outcome.UNDECIDED, grid)
    if own is None:
        return Proposal(Outcome.NOT_UNIQUE if count else Outcome.UNSOLVABLE, grid)
    thinned = editor.thinned(grid, list(clues_in(grid)), hardest or own)
    if thinned == grid:
        outcome = Outcome.UNDECIDED if editor.cut_short else Outcome.UNCHANGED
        return Proposal(outcome, grid, difficulty=own)
    return editor.proposal(thinned) or Proposal(Outcome.UNDECIDED, grid, difficulty=own)


def finish(
    genre: Genre,
    grid: Grid,
    grade: Difficulty,
    symmetry: Symmetry = Symmetry.NONE,
    seed: int = 0,
    budget_class: type[Budget] = Budget,
) -> Proposal:
    """Add few clues that make a draft unique at a grade, or else at the nearest one below it."""
    editor = _Editor(genre, grid, symmetry, Random(seed), budget_class)
    budget, own = editor.budget, None
    found: list[Proposal] = []
    with suppress(BudgetError):
        with budget.portion(PROPOSAL_BUDGET // 2) as part:
            _, own = editor.assess(part)
        if own and own.rank <= grade.rank:
            return Proposal(Outcome.UNCHANGED, grid, difficulty=own)
        for tries in range(MOST_TRIES):
            if (sketch := editor.first_sketch(as_drawn=tries % 4 < 3)) is None:
                return Proposal(Outcome.UNSOLVABLE, grid)
            if proposal := editor.finished(sketch, grade):
                found.append(proposal)
                if proposal.difficulty == grade:
                    budget.left = min(budget.left, POLISH_BUDGET)
    if not found:
        return Proposal(Outcome.NOT_FOUND, grid, difficulty=own)
    return min(found, key=lambda each: (-(each.difficulty or grade).rank, len(each.changes)))


class _Sketch(NamedTuple):
    """A filled board, and the draft with every clue that the board and the symmetry allow."""

    marks: Marks
    grid: Grid
    added: list[Cell]


class _Editor:
    def __init__(
        self, genre: Genre, grid: Grid, symmetry: Symmetry, rng: Random, budget_class: type[Budget]
    ) -> None:
        self.genre, self.analyst, self.draft = genre, analyst_of(genre), grid
        self.rng, self.budget = rng, budget_class(PROPOSAL_BUDGET)
        self.size, self.blank = Size.of(grid), blank_marks(genre, grid)
        cells = product(range(self.size.rows), range(self.size.cols))
        self.orbits = {cell: symmetry.orbit(cell, self.size) for cell in cells}
        self.open = set(open_cells(grid))
        self.cut_short = False

    def assess(self, budget: Budget | None = None) -> tuple[int, Difficulty | None]:
        """The draft's count of solutions, and its grade if that is one."""
        budget = budget or self.budget
        count = len(list(islice(self.analyst.variants(self.draft, budget), 2)))
        return count, self.genre.grade(self.draft, budget)[0].difficulty if count == 1 else None

    def proposal(self, grid: Grid) -> Proposal | None:
        """Grade a grid that is known to be unique. That has a budget apart, so no work is lost."""
        try:
            grading, _ = self.genre.grade(grid, type(self.budget)(ANALYSIS_BUDGET))
        except BudgetError:
            return None
        changes = tuple(
            (row, col, grid[row][col])
            for row, col in self.orbits
            if grid[row][col] != self.draft[row][col]
        )
        return Proposal(Outcome.PROPOSED, grid, changes, grading.difficulty, self.cut_short)

    def thinned(self, grid: Grid, cells: list[Cell], grade: Difficulty) -> Grid:
        """Erase what can go of these clues, as far as the budget lasts."""
        erased = self.analyst.erased
        cells = [(row, col) for row, col in cells if grid[row][col] != erased]
        # A clue that leaves a black cell behind cannot spoil the symmetry.
        groups = sorted({self.orbits[cell] if erased == OPEN else (cell,) for cell in cells})
        self.rng.shuffle(groups)
        untested, allowed = len(groups), set(cells)
        with suppress(BudgetError):
            for group in groups:
                fewer = with_tokens(grid, dict.fromkeys(allowed.intersection(group), erased))
                with self._portion() as part:
                    grid = grid if self._stalls(fewer, grade, part) else fewer
                    untested -= 1
        self.cut_short = untested > 0
        return grid

    def first_sketch(self, *, as_drawn: bool) -> _Sketch | None:
        """Return None only if no added clue can give the draft a solution."""
        if as_drawn:
            with self._portion() as part:
                if marks := self.analyst.fill(self.draft, self.blank, (), self.rng, part):
                    return self._sketch(marks)
        orbits = self._orbits_in(self.open)
        marks = self.analyst.fill(self.draft, self.blank, orbits, self.rng, self.budget)
        return self._sketch(marks) if marks else None

    def finished(self, sketch: _Sketch, grade: Difficulty) -> Proposal | None:
        """Redraw a sketch where it stalls until the grade solves it, and then thin its clues."""
        stalls, failures = self._stalls(sketch.grid, grade, self.budget), 0
        while stalls:
            failures += 1
            if failures > MOST_FAILURES:
                return None
            reach = 2 + failures // FAILURES_PER_WIDENING
            for other in self._redrawn(sketch, self.rng.choice(stalls), reach):
                with self._portion() as part:
                    other_stalls = self._stalls(other.grid, grade, part)
                    gain = self._cost(sketch, stalls) - self._cost(other, other_stalls)
                    if gain >= 0 or not other_stalls:
                        sketch, stalls, failures = other, other_stalls, 0 if gain else failures
        grid = self.thinned(sketch.grid, sketch.added, grade)
        return self.proposal(grid)

    def _redrawn(self, sketch: _Sketch, centre: Cell, reach: int) -> Iterator[_Sketch]:
        """Fill the cells round one cell afresh, and at times keep one of them for a new clue."""
        near = self._square(centre, reach)
        window = {image for cell in near for image in self.orbits[cell]} & self.open
        changes = [(*cell, BLANK) for cell in window]
        if self.rng.random() < 0.5:
            spot = self.rng.choice(self._square(centre, 1))
            changes += [(*cell, self.analyst.reserved) for cell in self._orbit(spot)]
        marks, orbits = apply_changes(sketch.marks, changes), self._orbits_in(window)
        filled = None
        with self.budget.portion(REFILL_UNITS_PER_CELL * len(window) + self.size.area) as part:
            filled = self.analyst.fill(self.draft, marks, orbits, self.rng, part)
        if filled and filled != sketch.marks:
            yield self._sketch(filled)

    def _sketch(self, marks: Marks) -> _Sketch:
        self.budget.spend(self.size.area // CELLS_PER_UNIT)
        clues = self.analyst.clues_of(marks)
        added = {
            (row, col): clue
            for (row, col), clue in clues.items()
            if self.draft[row][col] == self.analyst.erased != OPEN
            or ((row, col) in self.open and all(each in clues for each in self.orbits[row, col]))
        }
        return _Sketch(marks, with_tokens(self.draft, added), list(added))

    def _cost(self, sketch: _Sketch, stalls: list[Cell]) -> int:
        """New clues count only in a genre where thinning cannot take them away again."""
        fixed = len(self.open.intersection(sketch.added)) if self.analyst.erased != OPEN else 0
        return len(stalls) + STALLS_PER_FIXED_CLUE * fixed

    def _stalls(self, grid: Grid, grade: Difficulty, budget: Budget) -> list[Cell]:
        """The cells that a grade leaves open, in a grid that has a solution."""
        stalls = self._left_by(grid, min(grade, Difficulty.MEDIUM, key=lambda g: g.rank), budget)
        if not stalls or grade.rank < Difficulty.HARD.rank:
            return stalls
        # Lookahead is slow to give up, and cannot finish a board that has a second solution.
        if len(list(islice(self.analyst.variants(grid, budget), 2))) > 1:
            return stalls
        return self._left_by(grid, grade, budget) if grade is Difficulty.HARD else []

    def _left_by(self, grid: Grid, grade: Difficulty, budget: Budget) -> list[Cell]:
        budget.spend(self.size.area // CELLS_PER_UNIT)
        marks = self.analyst.deduced(grid, grade, budget)
        assert marks is not None
        return [(row, col) for row, col in open_cells(grid) if marks[row][col] == BLANK]

    def _square(self, centre: Cell, reach: int) -> list[Cell]:
        rows, cols = (range(n - reach, n + reach + 1) for n in centre)
        return [cell for cell in product(rows, cols) if cell in self.orbits]

    def _orbit(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of an orbit that the setter has left open."""
        return tuple(image for image in self.orbits[cell] if image in self.open)

    def _orbits_in(self, cells: set[Cell]) -> list[tuple[Cell, ...]]:
        return sorted({self._orbit(cell) for cell in cells})

    def _portion(self) -> AbstractContextManager[Budget]:
        return self.budget.portion(PROPOSAL_BUDGET // SHARES_OF_BUDGET)
