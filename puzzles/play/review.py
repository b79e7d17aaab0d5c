"""Where a solve stalled, and what would have moved it on."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from heapq import nlargest
from typing import Any, NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.db import transaction

from puzzles.catalog.crashes import SetAsideError, counting_crashes
from puzzles.catalog.models import HINTS_VERSION
from puzzles.engine.board import Marks, apply_changes
from puzzles.engine.reasoning import Hint
from puzzles.engine.validation import blank_marks
from puzzles.play.errors import NotSolvedError
from puzzles.play.hints import problem_of
from puzzles.play.jobs import STALLS_SHOWN, ways_forward
from puzzles.play.levels import find_technique
from puzzles.play.models import Attempt, Move, Stall, milliseconds
from puzzles.play.moves import MOVES_PER_PAGE, moves_after
from shakaserver.lib import engine_pool, process_pool

SHORTEST_STALL_MS = 2_000
# A longer pause is more likely a break than thought, so it adds no more than this to a tally.
LONGEST_TALLIED_MS = 300_000
KEPT_SECONDS = 24 * 60 * 60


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


class LoggedMove(NamedTuple):
    """A log may hold 20,000 moves, which as models would take far more time and memory."""

    seq: int
    client_id: UUID
    cells: list[Any]
    seat: int
    kind: str
    made_at: datetime
    at_ms: int


@dataclass(frozen=True)
class Review:
    moves: list[LoggedMove]
    stalls: list[Pause]


def review(attempt: Attempt) -> Review:
    if not attempt.solved:
        raise NotSolvedError
    moves = _log_of(attempt)
    # A merge can move an attempt's start, and with it the time of every stall.
    key = f"stalls:{attempt.pk}:{attempt.started_at.timestamp()}:{attempt.borrowed_ms}"
    if (stalls := cache.get(key, version=HINTS_VERSION)) is None:
        stalls = _stalls(attempt, moves, partial(engine_pool.run, attempt.player_id))
        cache.set(key, stalls, KEPT_SECONDS, version=HINTS_VERSION)
    return Review(moves, stalls)


def _log_of(attempt: Attempt) -> list[LoggedMove]:
    rows = moves_after(attempt.board).values_list(
        "seq", "client_id", "cells", "seat", "kind", "made_at", "paused_ms"
    )
    start = attempt.started_at
    return [
        LoggedMove(seq, id, cells, seat, kind, made, max(milliseconds(start, made) - paused_ms, 0))
        for after in range(0, attempt.board.seq, MOVES_PER_PAGE)
        for seq, id, cells, seat, kind, made, paused_ms in rows.filter(
            seq__gt=after, seq__lte=after + MOVES_PER_PAGE
        )
    ]


def _stalls(attempt: Attempt, moves: list[LoggedMove], run: Callable[..., Any]) -> list[Pause]:
    times = _waits_began(attempt, moves)
    waits = {move.seq: move.at_ms - times[n] for n, move in enumerate(moves) if move.cells}
    longest = nlargest(STALLS_SHOWN, waits, key=waits.__getitem__)
    stalled = {seq for seq in longest if waits[seq] >= SHORTEST_STALL_MS}

    puzzle = attempt.puzzle
    marks, stuck, positions = blank_marks(puzzle.rules, puzzle.clues), [], []
    for move, began in zip(moves, times, strict=False):
        if move.seq in stalled:
            stuck.append((move.seq, began, waits[move.seq]))
            positions.append((marks, [(row, col) for row, col, _ in move.cells]))
        marks = apply_changes(marks, move.cells)
    ways = run(ways_forward, problem_of(puzzle), positions) if positions else []
    return [Pause(*when, *way) for when, way in zip(stuck, ways, strict=True) if way]


def _waits_began(attempt: Attempt, moves: list[LoggedMove]) -> list[int]:
    """When the player made the move before each, on this board or on one that shares its clock."""
    times = [attempt.borrowed_ms, *(move.at_ms for move in moves)]
    if attempt.reopens_at:
        on_the_clock = Attempt.objects.filter(
            player=attempt.player_id, started_at=attempt.started_at, reopens_at=attempt.reopens_at
        )
        elsewhere = Move.objects.filter(
            board__in=on_the_clock.exclude(pk=attempt.pk).values("board")
        )
        moments = sorted(elsewhere.values_list("made_at", flat=True))
        for n, move in enumerate(moves):
            if earlier := bisect_left(moments, move.made_at):
                since = milliseconds(moments[earlier - 1], move.made_at)
                times[n] = max(times[n], move.at_ms - since)
    return times


def tally(attempt: Attempt) -> None:
    """Add a solve's stalls to its player's record, once."""
    pauses: list[Pause] = []
    with suppress(SetAsideError), counting_crashes(f"Tallying the stalls of attempt {attempt.pk}"):
        pauses = _stalls(attempt, _log_of(attempt), process_pool.run)
    with transaction.atomic():
        if Attempt.objects.filter(pk=attempt.pk, stalls_pending=True).update(stalls_pending=False):
            Stall.objects.bulk_create(
                Stall(
                    attempt=attempt,
                    technique=pause.hint.technique,
                    pattern=pause.hint.pattern or "",
                    cell=pause.hint.cell,
                    duration_ms=min(pause.duration_ms, LONGEST_TALLIED_MS),
                )
                for pause in pauses
                if find_technique(attempt.puzzle.rules, pause.hint.technique)
            )
