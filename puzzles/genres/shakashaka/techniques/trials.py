"""The hard techniques, which suppose something and follow the lower ones from there."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.options import IS_OPEN, SPLIT, TRIANGLE, WHITE
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, all_but, holds

Case = tuple[Fact, ...]


class Outcome(NamedTuple):
    """Where a case leads, which is nowhere if it breaks a rule, and the bans that it took."""

    position: Position | None
    length: int


def follow(position: Position, case: Case, budget: Budget) -> Outcome:
    trial, queue = position.copy(), list(case)
    survives = trial.ban(queue, MEDIUM, budget)
    return Outcome(trial if survives else None, len(queue))


def probe(position: Position, budget: Budget) -> Iterator[tuple[Fact, int]]:
    """Yield each option that leads to a contradiction, and the length of the way there.

    The caller may narrow the position as options arrive.
    """
    options = position.options
    safe = [0] * len(options)
    for cell in sorted(position.open_cells(), key=lambda cell: options[cell].bit_count()):
        for option in SPLIT[options[cell]]:
            if not option & options[cell] & ~safe[cell] or option == options[cell]:
                continue
            trial, queue = position.copy(), [(cell, all_but(option))]
            if not trial.ban(queue, MEDIUM, budget):
                yield (cell, option), len(queue)
                continue
            # A mark that a surviving trial placed would survive a trial of its own.
            for reached, _ in queue:
                if not IS_OPEN[left := trial.options[reached]]:
                    safe[reached] |= left


def agree(position: Position, budget: Budget) -> Iterator[tuple[int, list[Fact], int]]:
    """Yield each cell or number whose cases all rule something out, with the bans and length.

    Here too the caller may narrow the position.
    """
    for pivot in (*position.clues.numbers, *position.open_cells()):
        cases = cases_of(position, pivot)
        if len(cases) < 2:
            continue
        doomed, length = position.packed(), 0
        for case in cases:
            outcome = follow(position, case, budget)
            length += outcome.length
            if outcome.position and not (doomed := doomed & ~outcome.position.packed()):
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


def run_trials(position: Position, budget: Budget) -> list[tuple[str, int]] | None:
    """Apply both techniques to a settled position until they stall.

    Return the name and length of each use, or None if the position has no solution.
    """
    uses: list[tuple[str, int]] = []
    while True:
        before = len(uses)
        for ban, length in probe(position, budget):
            uses.append(("probe", length))
            if not position.ban([ban], MEDIUM, budget):
                return None
        if len(uses) > before:
            continue
        for _, bans, length in agree(position, budget):
            uses.append(("agree", length))
            if not position.ban(bans, MEDIUM, budget):
                return None
        if len(uses) == before:
            return uses
