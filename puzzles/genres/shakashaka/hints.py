from puzzles.engine.board import GRADES, Grid, Marks, cell_name
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Hint
from puzzles.genres.shakashaka.grading import advance
from puzzles.genres.shakashaka.options import MARK_OF
from puzzles.genres.shakashaka.position import Position


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    blanks = position.open_cells()
    for difficulty, name in zip(GRADES, ("blocked-side", "corner-angle", "probe"), strict=True):
        advance(position, difficulty, budget)
        for index in blanks:
            if mark := MARK_OF.get(position.options[index]):
                cell = position.clues.lattice.cell(index)
                return Hint(name, f"Only one mark fits {cell_name(cell)}.", cell, mark)
    return None
