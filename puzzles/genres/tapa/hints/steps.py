"""Turn the next move of the solve path into a hint, with its chain."""

from itertools import groupby

from puzzles.engine.board import Grid, Marks, cell_name
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Chain, Hint, Step
from puzzles.engine.words import counted
from puzzles.genres.tapa.guide import RING, WHAT_IF
from puzzles.genres.tapa.hints.proofs import refute
from puzzles.genres.tapa.hints.sentences import explain, mark_of, shading
from puzzles.genres.tapa.solver.grader import Move, next_move
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import SHADED, Position

MOST_STEPS_SPELT_OUT = 3


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    move = next_move(position, budget)
    if move is None:
        return None
    shade = bool(move.shade)
    if move.technique is WHAT_IF:
        return _what_if_hint(position, move.shade | move.dot, shade, budget)
    bit = _plainest_cell(position, move) if move.technique is RING else move.shade | move.dot
    step = explain(position, bit, shade, budget)
    assert step is not None
    return Hint(step.technique, step.text, step.cell, mark_of(shade), step.because)


def _plainest_cell(position: Position, move: Move) -> int:
    """Prefer a shaded cell, which tells a player more than a dot, and a clue with few ways left."""

    def fewest_ways(bit: int) -> int:
        clues = bits(position.lattice.around(bit) & position.clue_cells)
        choices = (position.arrangements(position.clues[clue]) for clue in clues)
        return min(len(ways) for ways in choices if len({way & bit for way in ways}) == 1)

    return min(bits(move.shade or move.dot), key=fewest_ways)


def _what_if_hint(position: Position, bit: int, shade: bool, budget: Budget) -> Hint:
    """Show that the cell takes this mark, because the other one breaks a rule."""
    lattice = position.lattice
    steps, broken = refute(position, (bit, not shade), budget)
    cell, clash = lattice.cell(bit), lattice.cells(broken.because)
    chain = Chain(cell, mark_of(not shade), steps, clash, f"Then {broken.text}.")
    cited = sum(map(lattice.bit, {*clash, *(other for step in steps for other in step.because)}))
    text = (
        f"If {cell_name(cell)} were {shading(not shade)}, {_summary(steps)}, and {broken.text}. "
        f"So {cell_name(cell)} must be {shading(shade)}."
    )
    because = lattice.cells(cited & ~position.blank)
    return Hint(WHAT_IF.name, text, cell, mark_of(shade), because, chains=(chain,))


def _summary(steps: tuple[Step, ...]) -> str:
    if len(steps) > MOST_STEPS_SPELT_OUT:
        return f"{counted(len(steps), 'more cell', prose=True)} would be forced in turn"
    # Cells are joined without commas, since each name has one of its own.
    clauses: list[str] = []
    for mark, run in groupby(steps, key=lambda step: step.mark):
        cells = " and ".join(cell_name(step.cell) for step in run)
        verb = "" if clauses else "would have to be "
        clauses.append(f"{cells} {verb}{shading(mark == SHADED)}")
    return ", then ".join(clauses)
