"""The positions that become drills: those on a puzzle's solve path, and the illustrations."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from puzzles.catalog.models import Puzzle
from puzzles.drills.models import Drill
from puzzles.engine.analysis import ANALYSIS_BUDGET
from puzzles.engine.board import Difficulty, Grid, Marks, Size, apply_changes, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import HINT_BUDGET, nudge_for, patterns_of
from puzzles.engine.reasoning import Hint, Nudge
from puzzles.engine.symmetry import orientations
from puzzles.engine.validation import blank_marks
from puzzles.play.hints import hint_on
from puzzles.play.stored_hints import dump_hint

# A whole solve path gets the work that a single hint may take.
CUT_BUDGET = HINT_BUDGET
SHORTEST_LIT_SIDE = 3


def cut(puzzle: Puzzle) -> list[Drill]:
    """An unsaved drill for each pattern on a puzzle's path, where its walkthrough is shortest."""
    names = {pattern.name for pattern in patterns_of(puzzle.rules)}
    clearest: dict[str, tuple[Marks, Hint]] = {}
    for marks, hint in sorted(_path(puzzle), key=lambda step: len(step[1].walkthrough)):
        if hint.pattern in names:
            clearest.setdefault(hint.pattern, (marks, hint))
    return [
        Drill(
            genre=puzzle.genre,
            pattern=pattern,
            puzzle=puzzle,
            grid=puzzle.grid,
            marks=marks,
            solution=puzzle.solution,
            difficulty=puzzle.difficulty,
            explanation=dump_hint(hint),
        )
        for pattern, (marks, hint) in clearest.items()
    ]


def illustrated(genre: Genre, pattern: str) -> Iterator[Drill]:
    """Unsaved drills of a pattern's illustration. The pictured one is last, as it is known."""
    for orientation, picture, solution in reversed(_turned_illustrations(genre, pattern)):
        yield Drill(
            genre=genre.name,
            pattern=pattern,
            orientation=orientation,
            grid=picture.grid,
            marks=picture.marks,
            solution=solution,
            difficulty=Difficulty.HARD,
            explanation=dump_hint(picture.hint),
        )


def illustration_of(genre: Genre, pattern: str) -> Illustration:
    """An older genre's patterns are its techniques."""
    picture: Illustration = getattr(genre, "illustrate_pattern", genre.illustrate)(pattern)
    return picture


def lit_region(drill: Drill) -> Nudge:
    """A rectangle round the reason, with room enough that it singles out no cell."""
    hint = drill.hint
    cells = [hint.cell, *hint.because, *(change[:2] for change in hint.also)]
    sides = zip(zip(*cells, strict=True), Size.of(drill.grid), strict=True)
    rows, cols = (_widened(min(places), max(places) + 1, side) for places, side in sides)
    region = replace(hint, pattern=drill.pattern, because=tuple(product(rows, cols)))
    return nudge_for(drill.rules, drill.clues, region)


def _widened(start: int, stop: int, side: int) -> range:
    length = min(max(stop - start, SHORTEST_LIT_SIDE), side)
    start = min(start, side - length)
    return range(start, start + length)


def _path(puzzle: Puzzle) -> Iterator[tuple[Marks, Hint]]:
    """The solve path as far as the budget goes."""
    marks, last, budget = blank_marks(puzzle.rules, puzzle.clues), None, Budget(CUT_BUDGET)
    while budget.left > 0 and (hint := hint_on(puzzle, marks, last, budget)):
        yield marks, hint
        marks, last = apply_changes(marks, [(*hint.cell, hint.mark)]), hint.cell


def _turned_illustrations(
    genre: Genre, pattern: str
) -> list[tuple[int, Illustration, Marks | None]]:
    original = illustration_of(genre, pattern)
    found = [(0, original, _only_solution(genre, original.grid))]
    if not hasattr(genre, "illustrate_pattern"):
        return found
    grids = orientations(original.grid, {}, {})
    boards = orientations(as_grid(original.marks), genre.turned_marks, genre.mirrored_marks)
    for orientation, (grid, rows) in enumerate(zip(grids, boards, strict=True)):
        marks = tuple(map("".join, rows))
        if any((grid, marks) == (seen.grid, seen.marks) for _, seen, _ in found):
            continue
        # A turned board may have another hint first.
        hint = genre.deduce(grid, marks, Budget(HINT_BUDGET))
        if hint and hint.pattern == pattern:
            picture = Illustration(grid, marks, hint)
            found.append((orientation, picture, _only_solution(genre, grid)))
    return found


def _only_solution(genre: Genre, grid: Grid) -> Marks | None:
    with suppress(BudgetError, ValueError):
        [solution] = genre.solutions(grid, 2, Budget(ANALYSIS_BUDGET))
        return solution
    return None
