"""All that can be said of a draft. Each part has a budget, and holds only what was proved."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import (
    BLANK,
    GRADES,
    Cell,
    Change,
    Difficulty,
    Grid,
    Marks,
    Size,
    apply_changes,
    changes_between,
)
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre
from puzzles.engine.hints import HINT_BUDGET, hint_title, next_hint, patterns_of
from puzzles.engine.reasoning import Hint
from puzzles.engine.setting.analyst import analyst_of, clues_in, with_tokens
from puzzles.engine.setting.conflicts import find_conflict
from puzzles.engine.validation import blank_marks

QUICK_BUDGET = 20_000
PART_BUDGET = 150_000
SHARES_OF_BUDGET = 5
"""One clue's test for redundancy may use up only one of these."""


class Part(StrEnum):
    SOLUTIONS = "solutions"
    AMBIGUOUS = "ambiguous"
    CONFLICT = "conflict"
    REDUNDANT = "redundant"
    DEDUCED = "deduced"
    DIFFICULTY = "difficulty"
    PATH = "path"


class PathStep(NamedTuple):
    technique: str
    pattern: str | None
    title: str
    text: str
    placed: list[Change]
    because: tuple[Cell, ...]


class PatternUse(NamedTuple):
    name: str
    title: str
    uses: int


@dataclass
class Report:
    solutions: int | None = None
    examples: list[Marks] = field(default_factory=list)
    ambiguous: list[Cell] = field(default_factory=list)
    conflict: list[Cell] = field(default_factory=list)
    redundant: list[Cell] = field(default_factory=list)
    deduced: Marks = ()
    difficulty: Difficulty | None = None
    path: list[PathStep] = field(default_factory=list)
    patterns: list[PatternUse] = field(default_factory=list)
    hardest: int | None = None
    unfinished: list[Part] = field(default_factory=list)


def quick_report(genre: Genre, grid: Grid, budget_class: type[Budget] = Budget) -> Report:
    """Only the count, the examples and the ambiguous cells."""
    reporter = _Reporter(genre, grid, budget_class)
    reporter.count(QUICK_BUDGET, QUICK_BUDGET)
    return reporter.report


def full_report(
    genre: Genre,
    grid: Grid,
    up_to: Difficulty = Difficulty.HARD,
    budget_class: type[Budget] = Budget,
) -> Report:
    """`deduced` uses the techniques of the grades `up_to` this one."""
    reporter = _Reporter(genre, grid, budget_class)
    report = reporter.report
    report.deduced = blank_marks(genre, grid)
    reporter.count(ANALYSIS_BUDGET, PART_BUDGET)
    if report.solutions == 0:
        reporter.find_conflict()
    else:
        reporter.deduce(up_to)
    if report.solutions == 1:
        reporter.grade()
        reporter.find_redundant()
        reporter.walk()
    return report


class _Reporter:
    def __init__(self, genre: Genre, grid: Grid, budget_class: type[Budget]) -> None:
        self.genre, self.grid, self.budget_class = genre, grid, budget_class
        self.analyst, self.report = analyst_of(genre), Report()

    def count(self, units: int, units_after_two: int) -> None:
        report, found = self.report, self.report.examples
        differing: set[Cell] = set()
        with self._part(Part.AMBIGUOUS, units) as budget:
            for solution in self.analyst.variants(self.grid, budget):
                if len(found) < 2:
                    found.append(solution)
                if len(found) == 2:
                    budget.left = min(budget.left, units_after_two)
                    differing.update(change[:2] for change in changes_between(found[0], solution))
        report.ambiguous = sorted(differing)
        if report.unfinished and len(found) < 2:
            report.unfinished.insert(0, Part.SOLUTIONS)
        else:
            report.solutions = len(found)

    def find_conflict(self) -> None:
        budget = self.budget_class(PART_BUDGET)
        self.report.conflict, is_minimal = find_conflict(self.analyst, self.grid, budget)
        if not is_minimal:
            self.report.unfinished.append(Part.CONFLICT)

    def deduce(self, up_to: Difficulty) -> None:
        with self._part(Part.DEDUCED) as budget:
            for grade in GRADES[: up_to.rank + 1]:
                marks = self.analyst.deduced(self.grid, grade, budget)
                self.report.deduced = marks or self.report.deduced

    def grade(self) -> None:
        with self._part(Part.DIFFICULTY, ANALYSIS_BUDGET) as budget:
            self.report.difficulty = self.genre.grade(self.grid, budget)[0].difficulty

    def find_redundant(self) -> None:
        erased = self.analyst.erased
        clues = [cell for cell, token in clues_in(self.grid).items() if token != erased]
        with self._part(Part.REDUNDANT) as budget:
            undecided = len(clues)
            for cell in clues:
                with budget.portion(PART_BUDGET // SHARES_OF_BUDGET) as part:
                    part.spend(Size.of(self.grid).area // 10)
                    without = with_tokens(self.grid, {cell: erased})
                    if len(self.genre.solutions(without, 2, part)) == 1:
                        self.report.redundant.append(cell)
                    undecided -= 1
            if undecided:
                raise BudgetError

    def walk(self) -> None:
        report, genre = self.report, self.genre
        weights = []
        with self._part(Part.PATH) as budget:
            for hint, placed in self._hints(budget):
                title = hint_title(genre, hint)
                step = hint.technique, hint.pattern, title, hint.text, placed, hint.because
                report.path.append(PathStep(*step))
                weights.append(_weight(genre, hint))
            report.hardest = weights.index(max(weights)) if weights else None
        uses = Counter(step.pattern for step in report.path)
        report.patterns = [
            PatternUse(each.name, each.title, uses[each.name])
            for each in patterns_of(genre)
            if each.name in uses
        ]

    def _hints(self, budget: Budget) -> Iterator[tuple[Hint, list[Change]]]:
        """The hints that a player would get, each with all the marks that its reason gives."""
        genre, grid, grade = self.genre, self.grid, self.report.difficulty or Difficulty.EXPERT
        marks, last = blank_marks(genre, grid), None
        while True:
            # A hint that is short of budget reveals a cell, so each has as much as in a game.
            own = self.budget_class(HINT_BUDGET)
            hint = next_hint(genre, grid, self.report.examples[0], marks, own, last, grade)
            if hint is None:
                return
            budget.spend(HINT_BUDGET - own.left + Size.of(grid).area // 4)
            placed = [(*hint.cell, hint.mark)]
            placed += [change for change in hint.also if marks[change[0]][change[1]] == BLANK]
            yield hint, placed
            marks, last = apply_changes(marks, placed), hint.cell

    @contextmanager
    def _part(self, part: Part, units: int = PART_BUDGET) -> Iterator[Budget]:
        try:
            yield self.budget_class(units)
        except BudgetError:
            self.report.unfinished.append(part)


def _weight(genre: Genre, hint: Hint) -> tuple[int, int, int]:
    """A step is harder by its grade, then by its length, then by its technique."""
    for place, technique in enumerate(genre.techniques):
        if technique.name == hint.technique:
            return technique.grade.rank, len(hint.walkthrough), place
    return Difficulty.EXPERT.rank, 0, 0
