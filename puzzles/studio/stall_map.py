"""Where other players' solves of a puzzle stalled."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.engine.board import Cell
from puzzles.play.levels import find_pattern, find_technique
from puzzles.play.models import Stall

LATEST_STALLS = 3000


@dataclass(frozen=True)
class StallSpot:
    """A cell that would have moved solvers on. `weight` is 1 where they lost the most time."""

    cell: Cell
    solvers: int
    mean_ms: int
    weight: float
    step: str
    """The title of the pattern or technique that they most often needed there."""


def stall_map(puzzle: Puzzle, setter: User) -> list[StallSpot]:
    """The spot that cost the most time comes first."""
    stalls = Stall.objects.filter(attempt__puzzle=puzzle, attempt__exclusion="", cell__isnull=False)
    latest = stalls.exclude(attempt__player=setter).order_by("-pk")[:LATEST_STALLS]
    lost: Counter[Cell] = Counter()
    solvers: dict[Cell, set[int]] = defaultdict(set)
    steps: dict[Cell, Counter[tuple[str, str]]] = defaultdict(Counter)
    fields = ("cell", "attempt__player", "duration_ms", "technique", "pattern")
    for (row, col), solver, ms, technique, pattern in latest.values_list(*fields):
        lost[row, col] += ms
        solvers[row, col].add(solver)
        steps[row, col][technique, pattern] += 1
    worst = max(lost.values(), default=0)
    return [
        StallSpot(
            cell,
            len(solvers[cell]),
            ms // steps[cell].total(),
            ms / worst,
            _title(puzzle, *steps[cell].most_common(1)[0][0]),
        )
        for cell, ms in lost.most_common()
    ]


def _title(puzzle: Puzzle, technique: str, pattern: str) -> str:
    step = find_pattern(puzzle.rules, pattern) or find_technique(puzzle.rules, technique)
    return step.title if step else ""
