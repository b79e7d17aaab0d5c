"""The hard techniques, which suppose something and follow the lower ones from there."""

from collections.abc import Iterator
from itertools import combinations

from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.state.options import (
    IS_OPEN,
    SPLIT,
    TRIANGLE,
    WHITE,
    Fact,
    all_but,
    holds,
)
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

Case = tuple[Fact, ...]


def probe(position: Position, budget: Budget) -> Iterator[tuple[Fact, int]]:
    """Yield each option that leads to a conflict, and the length of the way there.

    The caller may narrow the position as options arrive.
    """
    options = position.options
    safe = [0] * len(options)
    for cell in sorted(position.open_cells(), key=lambda cell: options[cell].bit_count()):
        for option in SPLIT[options[cell]]:
            if not option & options[cell] & ~safe[cell] or option == options[cell]:
                continue
            trial, queue = position.copy(), [(cell, all_but(option))]
            if not trial.prune(queue, MEDIUM, budget):
                yield (cell, option), len(queue)
                continue
            # A mark that a surviving trial placed would survive a trial of its own.
            for reached, _ in queue:
                if not IS_OPEN[left := trial.options[reached]]:
                    safe[reached] |= left


def agree(position: Position, budget: Budget) -> Iterator[tuple[int, list[Fact], int]]:
    """Yield each cell or number whose cases agree, what they all prune, and their length.

    The caller may narrow the position as results arrive.
    """
    for pivot in (*position.clues.numbers, *position.open_cells()):
        cases = cases_of(position, pivot)
        if len(cases) < 2:
            continue
        doomed, length = position.packed(), 0
        for case in cases:
            trial, queue = position.copy(), list(case)
            survives = trial.prune(queue, MEDIUM, budget)
            length += len(queue)
            if survives and not (doomed := doomed & ~trial.packed()):
                break
        else:
            lost = doomed.to_bytes(len(position.options), "little")
            yield pivot, [(cell, options) for cell, options in enumerate(lost) if options], length


def cases_of(position: Position, pivot: int) -> list[Case]:
    """The ways to fill a cell, or to choose which cells hold a number's missing triangles."""
    options, numbers = position.options, position.clues.numbers
    if pivot not in numbers:
        return [(holds(pivot, option),) for option in SPLIT[options[pivot]]]
    beside = position.clues.lattice.beside(pivot)
    unsure = [cell for cell in beside if options[cell] & WHITE and options[cell] & TRIANGLE]
    missing = numbers[pivot] - sum(not options[cell] & ~TRIANGLE for cell in beside)
    return [
        tuple(holds(cell, TRIANGLE if cell in chosen else WHITE) for cell in unsure)
        for chosen in combinations(unsure, missing)
    ]


def run_lookahead(position: Position, budget: Budget) -> list[tuple[str, int]] | None:
    """Apply both techniques to a propagated position until they stall.

    Return the name and length of each use, or None if the position has no solution.
    """
    uses: list[tuple[str, int]] = []
    while True:
        before = len(uses)
        for pruning, length in probe(position, budget):
            uses.append(("probe", length))
            if not position.prune([pruning], MEDIUM, budget):
                return None
        if len(uses) > before:
            continue
        for _, prunings, length in agree(position, budget):
            uses.append(("agree", length))
            if not position.prune(prunings, MEDIUM, budget):
                return None
        if len(uses) == before:
            return uses
