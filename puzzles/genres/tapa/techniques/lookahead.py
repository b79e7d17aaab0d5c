"""Probing: assume a mark, and follow the easy and medium techniques until a rule breaks."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.lattice import first
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import ConflictError, rounds

SHORT = 2
"""A chain of this many rounds is not worth the search for a shorter one."""

ENDLESS = 10**6


class Refutation(NamedTuple):
    """Shading one cell, or dotting one, breaks a rule after `depth` rounds of deduction."""

    shade: int
    dot: int
    depth: int


def what_if(position: Position, budget: Budget) -> Refutation | None:
    """Take the first assumption that fails within SHORT rounds, or else the quickest to fail."""
    by_clues = position.lattice.around(position.clue_cells) & position.blank
    best = None
    for cells in (by_clues, position.blank ^ by_clues):
        for wrong in probe(position, cells, cells, budget, best.depth if best else ENDLESS):
            if wrong.depth <= SHORT:
                return wrong
            best = wrong
    return best


def probe(
    position: Position, to_shade: int, to_dot: int, budget: Budget, to_beat: int | None = None
) -> Iterator[Refutation]:
    """Try shading each cell of one set and dotting each of the other, in reading order.

    With a depth `to_beat`, each refutation is quicker than that and than the one before.
    """
    # The fences are brought up to date first, so that each trial adds only its own dots to them.
    position.current_fences(budget)
    while bit := first(to_shade | to_dot):
        shade, dot = (bit, 0) if bit & to_shade else (0, bit)
        to_shade ^= shade
        to_dot ^= dot
        trial, depth = position.assuming(shade, dot), 0
        try:
            for _ in rounds(trial, budget):
                if (depth := depth + 1) == to_beat:
                    break
            else:
                # Whatever follows from a harmless assumption is harmless too.
                to_shade &= ~trial.shaded
                to_dot &= trial.shaded | trial.blank
        except ConflictError:
            yield Refutation(shade, dot, depth)
            to_beat = to_beat and depth
