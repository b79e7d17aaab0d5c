"""Grade a board by bringing in the techniques one at a time, easiest first."""

from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Grading
from puzzles.genres.shakashaka.guide import GRADE_OF
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.solver import glance
from puzzles.genres.shakashaka.tables import EASY, MEDIUM, UP_TO
from puzzles.genres.shakashaka.techniques.trials import run_trials

BANS_PER_STEP = 4
"""About how many bans of a trial make one step that a person would take."""


def grade(grid: Grid, budget: Budget) -> tuple[Grading, Marks | None]:
    """The grading names each technique at which those before it had stalled.

    Each cell costs one step for every technique that it had to wait for, and trials add their
    lengths. Effort is the steps for each cell of the board.
    """
    position = Position.of(grid)
    needed, steps = [], 0.0
    left, consistent = len(position.open_cells()), True
    for technique, table in UP_TO.items():
        steps += left
        consistent = position.settle(table, budget)
        before, left = left, len(position.open_cells())
        if left < before:
            needed.append(technique)
        if not (consistent and left):
            break
    else:
        uses = run_trials(position, budget)
        consistent, left = uses is not None, len(position.open_cells())
        needed += dict.fromkeys(name for name, _ in uses or ())
        steps += sum(length for _, length in uses or ()) / BANS_PER_STEP

    effort = round(steps / position.clues.lattice.size.area, 3)
    if left or not consistent:
        return Grading(Difficulty.EXPERT, tuple(needed), effort), None
    difficulty = GRADE_OF[needed[-1]] if needed else Difficulty.EASY
    return Grading(difficulty, tuple(needed), effort), position.solution()


def stalled_cells(position: Position, difficulty: Difficulty, budget: Budget) -> list[int]:
    """Cells that a grade leaves open in a position that has a solution."""
    position.settle(EASY if difficulty is Difficulty.EASY else MEDIUM, budget)
    stalled = position.open_cells()
    if difficulty is not Difficulty.HARD or not stalled:
        return stalled
    # Trials are slow to give up, and cannot finish a board that has a second solution.
    if len(glance(position, 2, budget) or ()) < 2:
        run_trials(position, budget)
    return position.open_cells()
