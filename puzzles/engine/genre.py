"""The one interface between a genre and everything else."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.codec import Codec
from puzzles.engine.guide import Guide, Illustration, Lineup, Technique
from puzzles.engine.reasoning import GradedPuzzle, Grading, Hint, Violation
from puzzles.engine.recipe import Option, Recipe


class Genre(Protocol):
    """A puzzle in which players mark the open cells of a grid.

    Grids and marks have passed `puzzles.engine.validation` before they reach a method. One
    instance serves every thread of a process, so it keeps no state between calls.
    """

    name: str
    title: str
    guide: Guide
    lineup: Lineup
    codec: Codec

    techniques: tuple[Technique, ...]
    """In the order in which they are tried."""

    rules: Mapping[str, str]
    """A sentence for each rule that a violation can name. Read it with `violation_text`."""

    mark_names: Mapping[str, str]
    """Each mark of a solution besides the blank, as a phrase such as "shaded"."""

    clue_mark: str
    """What a string of marks holds at a cell that is not open."""

    turned_marks: Mapping[str, str]
    """The marks that change when the board makes a quarter turn clockwise."""

    mirrored_marks: Mapping[str, str]
    """The marks that change when left and right swap."""

    sides: range
    """The lengths of side that can be generated."""

    options: tuple[Option, ...]

    def read_clue(self, token: str) -> str:
        """Return a clue in the standard notation, or raise GridError to say why it is none."""

    def check(self, grid: Grid, marks: Marks) -> list[Violation]:
        """Judge a finished board by the written rules, reading blanks as dots."""

    def clashes(self, grid: Grid, marks: Marks) -> list[Violation]:
        """Find what a board in play already breaks. The browser's code is held equal to this."""

    def solutions(self, grid: Grid, limit: int, budget: Budget) -> list[Marks]:
        """Find up to `limit` solutions by exhaustive search."""

    def grade(self, grid: Grid, budget: Budget) -> tuple[Grading, Marks | None]:
        """Run the techniques on a blank board, and return the solution if they finish it.

        Techniques are sound, so that proves the solution unique. Where they stall or meet a
        contradiction the grading is expert, and holds only if a search finds one solution.
        """

    def deduce(self, grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
        """Explain the simplest next mark on a board with no mistake, if a technique gives one."""

    def illustrate(self, technique: str) -> Illustration:
        """Show a technique at work."""

    def draft(self, recipe: Recipe, rng: Random, budget: Budget) -> GradedPuzzle | None:
        """Make one try at a puzzle. The caller drops one that misses the recipe's grade."""


def violation_text(genre: Genre, violation: Violation) -> str:
    """The sentence that tells a player which rule is broken."""
    return genre.rules[violation.rule]
