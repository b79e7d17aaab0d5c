"""How much of a board is marked, and by whom. Nothing here looks at the solution."""

from collections.abc import Iterable

from puzzles.catalog.models import Puzzle
from puzzles.engine.board import BLANK, open_cells
from puzzles.play.models import Board, Move

NOBODY = "."


def share_marked(puzzle: Puzzle, board: Board) -> float:
    cells = list(open_cells(puzzle.grid))
    if board.solved or not cells:
        return float(board.solved)
    marked = [(row, col) for row, col in cells if board.marks[row][col] != BLANK]
    return round(len(marked) / len(cells), 3)


def authors_of(puzzle: Puzzle, log: Iterable[Move]) -> list[str]:
    """A string for each row, with the seat that placed each mark.

    A mark that someone takes off and puts back keeps its author, or undoing a reset would
    make the whole board theirs.
    """
    rows = [[(BLANK, NOBODY)] * puzzle.cols for _ in range(puzzle.rows)]
    taken_off: dict[tuple[int, int, int, str], str] = {}
    for move in log:
        for row, col, mark in move.cells:
            old_mark, old_author = rows[row][col]
            taken_off[move.seat, row, col, old_mark] = old_author
            author = taken_off.get((move.seat, row, col, mark), str(move.seat))
            rows[row][col] = mark, NOBODY if mark == BLANK else author
    return ["".join(author for _, author in row) for row in rows]
