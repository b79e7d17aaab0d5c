"""How much of a board is marked, and by whom. Nothing here looks at the solution."""

from collections.abc import Iterable

from puzzles.catalog.models import Puzzle
from puzzles.engine.board import BLANK, open_cells
from puzzles.play.authors import credits_of
from puzzles.play.models import Board, Move

NOBODY = "."


def fraction_marked(puzzle: Puzzle, board: Board) -> float:
    cells = list(open_cells(puzzle.grid))
    if board.solved or not cells:
        return float(board.solved)
    marked = [(row, col) for row, col in cells if board.marks[row][col] != BLANK]
    return round(len(marked) / len(cells), 3)


def authors_of(puzzle: Puzzle, log: Iterable[Move]) -> list[str]:
    """A string for each row, with the seat that made each mark."""
    rows = [[NOBODY] * puzzle.cols for _ in range(puzzle.rows)]
    for (row, col), credit in credits_of(log).items():
        if credit.mark != BLANK:
            rows[row][col] = str(credit.author)
    return ["".join(row) for row in rows]
