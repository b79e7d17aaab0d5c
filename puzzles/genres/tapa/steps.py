"""Give the simplest reason for one mark."""

from puzzles.engine.board import DOT
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Step
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.position import SHADED, Position
from puzzles.genres.tapa.ring_reasons import pair_reason, ring_reason
from puzzles.genres.tapa.wall_reasons import bridge_reason, pool_reason, unreachable_reason

REASONS = (
    (guide.RING, ring_reason),
    (guide.NO_POOL, pool_reason),
    (guide.UNREACHABLE, unreachable_reason),
    (guide.BRIDGE, bridge_reason),
    (guide.RING_PAIR, pair_reason),
)


def mark_of(shade: bool) -> str:
    return SHADED if shade else DOT


def explain(
    position: Position, bit: int, shade: bool, budget: Budget, *, pairs: bool = True
) -> Step | None:
    """Return None if no direct technique settles the cell in that way."""
    budget.spend(4)
    frame = position.frame
    for technique, find_reason in REASONS if pairs else REASONS[:-1]:
        if reason := find_reason(position, bit, shade, budget):
            because = frame.cells(reason.because)
            return Step(technique.name, reason.text, frame.cell(bit), mark_of(shade), because)
    return None
