"""The move log: the server numbers each board's moves and applies each id once."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.engine.board import Change, apply_changes
from puzzles.engine.validation import validate_change
from puzzles.play.attempts import lock_attempt, open_if_spare
from puzzles.play.authors import credits_of
from puzzles.play.errors import BoardClosedError, TooManyMovesError
from puzzles.play.models import Attempt, Board, Move, MoveKind, milliseconds
from puzzles.play.signals import moves_stored
from puzzles.play.sql import write_moves

MAX_MOVES_PER_BATCH = 200
MAX_MOVES_PER_BOARD = 20_000
# A review or an export reads a whole log, so its weight is capped as well as its length.
MAX_CELLS_PER_BOARD = 100_000
MOVES_PER_PAGE = 1_000


@dataclass(frozen=True, slots=True)
class Gesture:
    """A move as a client sends it. `undoes` names the move that it takes back."""

    id: UUID
    cells: Sequence[Change]
    age_ms: int = 0
    undoes: UUID | None = None


def store_moves(player: User | None, attempt_id: UUID, gestures: Sequence[Gesture]) -> Board:
    """Store the gestures that are new, all or none, and return the board after them."""
    # Nearly every batch is wholly new, so ids are looked up only after a try that fails.
    with suppress(IntegrityError, BoardClosedError, TooManyMovesError), transaction.atomic():
        return _store(lock_attempt(player, attempt_id), gestures)
    with transaction.atomic():
        attempt = lock_attempt(player, attempt_id)
        return _store(attempt, _not_yet_stored(attempt.board, gestures))


def ensure_log_fits(board: Board, gestures: Sequence[Gesture]) -> None:
    cells = board.cells_logged + sum(len(gesture.cells) for gesture in gestures)
    if board.seq + len(gestures) > MAX_MOVES_PER_BOARD or cells > MAX_CELLS_PER_BOARD:
        # Translators: both numbers are fixed limits, in the tens of thousands or more.
        detail = _(
            "A board takes at most %(moves)s moves, of %(cells)s cells in all. "
            "It can still be submitted."
        )
        limits = {
            "moves": number_format(MAX_MOVES_PER_BOARD, force_grouping=True),
            "cells": number_format(MAX_CELLS_PER_BOARD, force_grouping=True),
        }
        raise TooManyMovesError(detail % limits)


def append_moves(attempt: Attempt, gestures: Sequence[Gesture], kind: MoveKind) -> list[Move]:
    """Number and apply checked gestures. The caller holds the board's lock."""
    board, now = attempt.board, timezone.now()
    moves = []
    for gesture in gestures:
        open_if_spare(attempt, gesture.age_ms)
        board.seq += 1
        board.cells_logged += len(gesture.cells)
        board.marks = list(apply_changes(board.marks, gesture.cells))
        # `age_ms` comes from the client. It paces the replay and never reorders moves.
        board.moved_at = max(board.moved_at, now - timedelta(milliseconds=gesture.age_ms))
        board.end_pause(board.moved_at)
        moves.append(
            Move(
                board=board,
                seq=board.seq,
                client_id=gesture.id,
                cells=[list(change) for change in gesture.cells],
                seat=attempt.seat,
                kind=kind,
                made_at=board.moved_at,
                paused_ms=board.paused_ms,
            )
        )
    write_moves(board, moves)
    moves_stored.send(Move, attempt=attempt, moves=moves)
    return moves


def moves_after(board: Board, seq: int = 0) -> QuerySet[Move]:
    """The log from `seq` up to the marks that `board` holds, though it may have grown since."""
    return board.moves.filter(seq__gt=seq, seq__lte=board.seq).order_by("seq")


def timed(attempt: Attempt, log: Iterable[Move]) -> list[Move]:
    """Give each move its `at_ms`, counted from the attempt's start and without its pauses."""
    moves = list(log)
    for move in moves:
        move.at_ms = max(milliseconds(attempt.started_at, move.made_at) - move.paused_ms, 0)
    return moves


def _store(attempt: Attempt, gestures: Sequence[Gesture]) -> Board:
    for gesture in gestures:
        for change in gesture.cells:
            validate_change(attempt.puzzle.rules, attempt.puzzle.grid, change)
    if gestures:
        if attempt.closed:
            raise BoardClosedError
        ensure_log_fits(attempt.board, gestures)
        append_moves(attempt, _sparing_others(attempt, gestures), MoveKind.MOVE)
    return attempt.board


def _not_yet_stored(board: Board, gestures: Sequence[Gesture]) -> list[Gesture]:
    ids = [gesture.id for gesture in gestures]
    known = set(board.moves.filter(client_id__in=ids).values_list("client_id", flat=True))
    fresh = []
    for gesture in gestures:
        if gesture.id not in known:
            known.add(gesture.id)
            fresh.append(gesture)
    return fresh


def _sparing_others(attempt: Attempt, gestures: Sequence[Gesture]) -> Sequence[Gesture]:
    """Undo is personal: it leaves the cells that another seat has changed, and not put back."""
    undone_ids = [gesture.undoes for gesture in gestures if gesture.undoes]
    if not attempt.shared_board or not undone_ids:
        return gestures
    board = attempt.board
    undone = dict(board.moves.filter(client_id__in=undone_ids).values_list("client_id", "seq"))
    theirs = moves_after(board, min(undone.values(), default=board.seq)).exclude(seat=attempt.seat)
    changed_at = {(row, col): move.seq for move in theirs for row, col, _mark in move.cells}
    # The whole log is read only for an undo that meets someone else's change.
    if any(change[:2] in changed_at for each in gestures if each.undoes for change in each.cells):
        for cell, credit in credits_of(moves_after(board)).items():
            if attempt.seat in (credit.author, credit.setter):
                changed_at.pop(cell, None)

    def spared(gesture: Gesture) -> Gesture:
        since = undone.get(gesture.undoes, board.seq) if gesture.undoes else board.seq
        cells = [change for change in gesture.cells if changed_at.get(change[:2], 0) <= since]
        return replace(gesture, cells=cells)

    return [spared(gesture) for gesture in gestures]
