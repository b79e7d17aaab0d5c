"""Probing: assume a mark, and follow the easy and medium techniques until a rule breaks."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.lattice import first
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import ConflictError, rounds

SHORT = 2
"""A chain of this many rounds is not worth the search for a shorter one."""


class Refutation(NamedTuple):
    """Shading one cell, or dotting one, breaks a rule after `depth` rounds of deduction."""

    shade: int
    dot: int
    depth: int


def what_if(position: Position, budget: Budget) -> Refutation | None:
    """Take the first assumption that fails within SHORT rounds, or else the quickest to fail."""
    by_clues = position.lattice.around(position.clue_cells) & position.blank
    longer = []
    for cells in (by_clues, position.blank ^ by_clues):
        for wrong in probe(position, cells, cells, budget):
            if wrong.depth <= SHORT:
                return wrong
            longer.append(wrong)
    return min(longer, key=lambda wrong: wrong.depth, default=None)


def probe(position: Position, to_shade: int, to_dot: int, budget: Budget) -> Iterator[Refutation]:
    """Try shading each cell of one set and dotting each of the other, in reading order."""
    # The fences are brought up to date first, so that each trial adds only its own dots to them.
    position.current_fences(budget)
    while bit := first(to_shade | to_dot):
        shade, dot = (bit, 0) if bit & to_shade else (0, bit)
        trial, depth = position.assuming(shade, dot), 0
        try:
            for _ in rounds(trial, budget):
                depth += 1
        except ConflictError:
            yield Refutation(shade, dot, depth)
            to_shade ^= shade
            to_dot ^= dot
        else:
            # Whatever follows from a harmless assumption is harmless too.
            to_shade &= ~trial.shaded
            to_dot &= trial.shaded | trial.blank
