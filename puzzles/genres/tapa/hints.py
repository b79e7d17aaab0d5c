"""The next deduction, in words."""

from puzzles.engine.board import DOT, Grid, Marks, cell_name
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Hint
from puzzles.genres.tapa.deduction import steps
from puzzles.genres.tapa.guide import TECHNIQUES
from puzzles.genres.tapa.position import SHADED, Position


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    frame = position.frame
    for index, (shade, dot) in steps(position, budget):
        bit = (shade or dot) & -(shade or dot)
        text = f"{'Shade' if shade else 'Dot'} {cell_name(frame.cell(bit))}. {TECHNIQUES[index].summary}"
        because = frame.cells(frame.around(bit) & ~position.blank)
        return Hint(
            TECHNIQUES[index].name, text, frame.cell(bit), SHADED if shade else DOT, because
        )
    return None
