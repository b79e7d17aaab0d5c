"""Who made each mark on a shared board. The browser's `game/move-log.js` follows the same rule."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from puzzles.engine.board import Cell
from puzzles.play.models import Move


@dataclass(frozen=True, slots=True)
class Credit:
    """`setter` is the seat that last changed the cell."""

    mark: str
    author: int
    setter: int


def credits_of(log: Iterable[Move]) -> dict[Cell, Credit]:
    """A mark that someone takes off and puts back keeps its author, as when a reset is undone."""
    cells: dict[Cell, Credit] = {}
    taken_off: dict[Cell, dict[tuple[int, str], int]] = defaultdict(dict)
    for move in log:
        for row, col, mark in move.cells:
            cell = row, col
            author = taken_off[cell].get((move.seat, mark), move.seat)
            if old := cells.get(cell):
                taken_off[cell][move.seat, old.mark] = old.author
            cells[cell] = Credit(mark, author, move.seat)
    return cells
