"""Follow the hints from a blank board to the end, to learn what a player would be shown."""

from puzzles.engine.board import Difficulty, Grid
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.guide import GRADE_OF, RANK
from puzzles.genres.shakashaka.hints import Proof, next_proof
from puzzles.genres.shakashaka.narration import techniques_in
from puzzles.genres.shakashaka.options import IS_OPEN
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import EASY, MEDIUM
from puzzles.genres.shakashaka.trail import Trail
from puzzles.genres.shakashaka.what_ifs import length_of

LONGEST_TRIAL = 10

# `clue-zero` comes first or never, so there is no need to wait for it.
AWAITED = [name for name in RANK if name != "clue-zero"]


def techniques_shown(grid: Grid, budget: Budget) -> tuple[str, ...] | None:
    """Return None if some hint needs trials that are too long to follow."""
    board = Position.of(grid)
    shown: set[str] = set()
    while proof := next_proof(Trail(board.copy(), budget)):
        if sum(length_of(step) for step in proof if step.arguments) > LONGEST_TRIAL:
            return None
        shown |= techniques_in(proof, board.options)
        _place(board, proof)
        _skip_ahead(board, shown, budget)
    return tuple(sorted(shown, key=RANK.__getitem__))


def _place(board: Position, proof: Proof) -> None:
    cell = proof[-1].cell
    for step in proof:
        if step.cell == cell:
            board.flip(cell, board.options[cell] & step.banned)


def _skip_ahead(board: Position, shown: set[str], budget: Budget) -> None:
    """Hints use up one grade before the next, so a grade with nothing new to show can be run."""
    lowest = next((GRADE_OF[name] for name in AWAITED if name not in shown), Difficulty.HARD)
    if lowest is not Difficulty.EASY:
        ahead = board.copy()
        ahead.settle(EASY if lowest is Difficulty.MEDIUM else MEDIUM, budget)
        _copy_marks(board, ahead)


def _copy_marks(board: Position, ahead: Position) -> None:
    """Copy marks alone, since a player's board does not record what was ruled out."""
    for cell in board.open_cells():
        if not IS_OPEN[ahead.options[cell]]:
            board.flip(cell, board.options[cell] & ~ahead.options[cell])
