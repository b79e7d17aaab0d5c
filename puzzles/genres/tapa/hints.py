"""The next move of the solve path, in words."""

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Hint
from puzzles.genres.tapa.chains import what_if_hint
from puzzles.genres.tapa.deduction import Move, next_move
from puzzles.genres.tapa.frame import bits
from puzzles.genres.tapa.guide import RING, WHAT_IF
from puzzles.genres.tapa.position import Position
from puzzles.genres.tapa.steps import explain, mark_of


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    move = next_move(position, budget)
    if move is None:
        return None
    shade = bool(move.shade)
    if move.technique is WHAT_IF:
        return what_if_hint(position, move.shade | move.dot, shade, budget)
    bit = _plainest_cell(position, move) if move.technique is RING else move.shade | move.dot
    step = explain(position, bit, shade, budget)
    assert step is not None
    return Hint(step.technique, step.text, step.cell, mark_of(shade), step.because)


def _plainest_cell(position: Position, move: Move) -> int:
    """Prefer a shaded cell, which tells a player more than a dot, and a clue with few ways left."""

    def fewest_ways(bit: int) -> int:
        clues = bits(position.frame.around(bit) & position.clue_cells)
        choices = (position.arrangements(position.clues[clue]) for clue in clues)
        return min(len(ways) for ways in choices if len({way & bit for way in ways}) == 1)

    return min(bits(move.shade or move.dot), key=fewest_ways)
