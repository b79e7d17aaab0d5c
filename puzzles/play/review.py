"""Where a solve stalled, and what would have moved it on."""

from dataclasses import dataclass
from heapq import nlargest

from puzzles.catalog.models import Puzzle
from puzzles.engine.board import DOT, Marks, apply_changes
from puzzles.engine.budget import Budget
from puzzles.engine.hints import HINT_BUDGET, MISTAKE, REVEAL
from puzzles.engine.reasoning import Hint
from puzzles.engine.validation import blank_marks
from puzzles.play.errors import NotSolvedError
from puzzles.play.hints import hint_on
from puzzles.play.levels import find_technique
from puzzles.play.models import Attempt, Move, Stall
from puzzles.play.moves import moves_after, timed

STALLS_SHOWN = 3
SHORTEST_STALL_MS = 2_000
# A longer pause is more likely a break than thought, so it adds no more than this to a tally.
LONGEST_TALLIED_MS = 300_000
DOTS_LOOKED_PAST = 40


@dataclass(frozen=True)
class Pause:
    """The wait before move `seq`, which began `at_ms` into the game.

    `marks` is the player's board at the time, with any dots that the hint builds on, and any
    marks that an earlier stall has explained.
    """

    seq: int
    at_ms: int
    duration_ms: int
    hint: Hint
    marks: Marks


@dataclass(frozen=True)
class Review:
    moves: list[Move]
    stalls: list[Pause]


def review(attempt: Attempt) -> Review:
    if not attempt.solved:
        raise NotSolvedError
    moves = timed(attempt, moves_after(attempt.board))
    times = [attempt.borrowed_ms, *(move.at_ms for move in moves)]
    waits = {move.seq: times[n + 1] - times[n] for n, move in enumerate(moves) if move.cells}
    longest = nlargest(STALLS_SHOWN, waits, key=waits.__getitem__)
    stalled = {seq for seq in longest if waits[seq] >= SHORTEST_STALL_MS}

    puzzle = attempt.puzzle
    stalls: list[Pause] = []
    marks = blank_marks(puzzle.rules, puzzle.clues)
    for move, began in zip(moves, times, strict=False):
        if move.seq in stalled and (way := _way_forward(puzzle, marks, move, stalls)):
            stalls.append(Pause(move.seq, began, waits[move.seq], *way))
        marks = apply_changes(marks, move.cells)
    return Review(moves, stalls)


def tally(attempt: Attempt) -> None:
    """Add a solve's stalls to its player's record, once."""
    if Attempt.objects.filter(pk=attempt.pk, stalls_pending=True).update(stalls_pending=False):
        Stall.objects.bulk_create(
            Stall(
                attempt=attempt,
                technique=pause.hint.technique,
                pattern=pause.hint.pattern or "",
                duration_ms=min(pause.duration_ms, LONGEST_TALLIED_MS),
            )
            for pause in review(attempt).stalls
            if find_technique(attempt.puzzle.rules, pause.hint.technique)
        )


def _way_forward(
    puzzle: Puzzle, marks: Marks, played: Move, earlier: list[Pause]
) -> tuple[Hint, Marks] | None:
    """The hardest step on the way to a real mark, or to the cell that the player marked next.

    Many players keep dots in their heads, so the very next hint is often one that they had seen.
    A step that an earlier stall has explained is passed over.
    """
    genre, budget = puzzle.rules, Budget(HINT_BUDGET // STALLS_SHOWN)
    cells = [(row, col) for row, col, _ in played.cells]
    steps: list[tuple[Hint, Marks]] = []
    for _ in range(DOTS_LOOKED_PAST):
        if (hint := hint_on(puzzle, marks, cells[0], budget)) is None:
            break
        if not any(_explains(stall.hint, hint) for stall in earlier):
            steps.append((hint, marks))
            if hint.mark != DOT or hint.technique in (MISTAKE, REVEAL) or hint.cell in cells:
                break
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])
    order = {technique.name: place for place, technique in enumerate(genre.techniques)}
    return max(steps, key=lambda step: order.get(step[0].technique, len(order)), default=None)


def _explains(one: Hint, other: Hint) -> bool:
    cells = [one.cell, *(change[:2] for change in one.also)]
    return one.text == other.text or (one.technique == other.technique and other.cell in cells)
