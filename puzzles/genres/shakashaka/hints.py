"""The next mark from a player's board."""

from puzzles.engine.board import Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Hint
from puzzles.genres.shakashaka.narration import Narrator
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.techniques.finding import holds
from puzzles.genres.shakashaka.trail import Deduction, Trail
from puzzles.genres.shakashaka.what_ifs import length_of, shortest_trials

Proof = list[Deduction]
"""The deductions that one mark needs. The last is about the marked cell."""


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    proof = next_proof(Trail(position.copy(), budget))
    return Narrator(position).hint(proof) if proof else None


def next_proof(trail: Trail) -> Proof | None:
    """Apply the easiest technique that has news until a cell is decided."""
    options = trail.position.options
    while deductions := trail.easiest() or shortest_trials(trail):
        decided = trail.apply(deductions)
        if trail.clash is not None:
            return None
        if decided:
            return min(
                (trail.trace(holds(cell, options[cell]))[0] for cell in decided), key=size_of
            )
    return None


def size_of(proof: Proof) -> int:
    """The steps that a person must hold in mind: one for each cell, and those of any trials."""
    trials = sum(length_of(deduction) for deduction in proof if deduction.arguments)
    return len({deduction.cell for deduction in proof}) + trials
