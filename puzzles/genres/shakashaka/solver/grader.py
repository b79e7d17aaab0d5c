"""Grade a board by bringing in the techniques one at a time, easiest first."""

from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Grading
from puzzles.genres.shakashaka.guide import GRADE_OF
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import run_lookahead
from puzzles.genres.shakashaka.techniques.tables import UP_TO

PRUNINGS_PER_STEP = 4
"""About how many prunings of a lookahead make one step that a person would take."""


def grade(grid: Grid, budget: Budget) -> tuple[Grading, Marks | None]:
    """Grade a board, naming each technique at which those before it had stalled.

    Each cell costs one step for every technique that it had to wait for, and lookaheads add
    their lengths. Effort is the steps for each cell of the board.
    """
    position = Position.of(grid)
    needed, steps = [], 0.0
    left, consistent = len(position.open_cells()), True
    for technique, table in UP_TO.items():
        steps += left
        consistent = position.propagate(table, budget)
        before, left = left, len(position.open_cells())
        if left < before:
            needed.append(technique)
        if not (consistent and left):
            break
    else:
        uses = run_lookahead(position, budget)
        consistent, left = uses is not None, len(position.open_cells())
        needed += dict.fromkeys(name for name, _ in uses or ())
        steps += sum(length for _, length in uses or ()) / PRUNINGS_PER_STEP

    effort = round(steps / position.clues.lattice.size.area, 3)
    if left or not consistent:
        return Grading(Difficulty.EXPERT, tuple(needed), effort), None
    difficulty = GRADE_OF[needed[-1]] if needed else Difficulty.EASY
    return Grading(difficulty, tuple(needed), effort), position.solution()
