"""The prepared SQL that reads an attempt and stores a move."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.db import connection

from puzzles.catalog.models import Daily, Puzzle
from puzzles.catalog.series import Series
from puzzles.play.models import Attempt, Board, Move
from shakaserver.lib.prepared_sql import Columns, execute, first_row

ATTEMPT = Columns(Attempt)
TERMS = Columns(
    Attempt,
    "id",
    "puzzle_id",
    "board_id",
    "mode",
    "shared_board",
    "seat",
    "started_at",
    "closes_at",
    "reopens_at",
)
PUZZLE = Columns(Puzzle)
CLUES = Columns(Puzzle, "id", "genre", "grid")
BOARD = Columns(Board)
STATE = Columns(
    Board, "marks", "seq", "cells_logged", "moved_at", "solved", "paused_at", "paused_ms"
)
DAILY = Columns(Daily)
MOVE = Columns(
    Move, "board_id", "seq", "client_id", "cells", "seat", "kind", "made_at", "paused_ms"
)

TABLES = """play_attempt a
    JOIN play_board b ON b.id = a.board_id
    JOIN catalog_puzzle p ON p.id = a.puzzle_id"""
FOR_MOVE = f"""SELECT {TERMS.listed("a.{}")}, {CLUES.listed("p.{}")}, {BOARD.listed("b.{}")}
    FROM {TABLES} WHERE a.player_id = %s AND a.id = %s"""
IN_FULL = f"""SELECT {ATTEMPT.listed("a.{}")}, {PUZZLE.listed("p.{}")}, {BOARD.listed("b.{}")},
    {DAILY.listed("d.{}")}
    FROM {TABLES} LEFT JOIN catalog_daily d ON d.id = a.daily_id WHERE a.player_id = %s"""
INSERT = f"INSERT INTO play_move ({MOVE.listed()}) VALUES "
ROW = f"({MOVE.listed('%s')})"
UPDATE = f"UPDATE play_board SET {STATE.listed('{} = %s')} WHERE id = %s"


def select_in_full(player_id: int, attempt_id: UUID) -> Attempt | None:
    return _in_full(first_row(f"{IN_FULL} AND a.id = %s", [player_id, _key(attempt_id)]))


def select_daily(
    player_id: int, genre: str, day: date, series: str = Series.DAILY
) -> Attempt | None:
    params = [player_id, genre, str(series), connection.ops.adapt_datefield_value(day)]
    return _in_full(
        first_row(f"{IN_FULL} AND d.genre = %s AND d.series = %s AND d.date = %s", params)
    )


def select_for_move(player_id: int, attempt_id: UUID) -> Attempt | None:
    """Lock an attempt's board. Fields that a move does not need are deferred."""
    # SQLite has no row locks, and its transactions already hold the whole database.
    lock = " FOR NO KEY UPDATE OF b" if connection.features.has_select_for_update else ""
    if (row := first_row(FOR_MOVE + lock, [player_id, _key(attempt_id)])) is None:
        return None
    attempt = TERMS.load(row)
    attempt.puzzle, attempt.board = CLUES.load(row), BOARD.load(row)
    return attempt


def write_moves(board: Board, moves: Sequence[Move]) -> None:
    """Insert moves, and save the board that they led to."""
    values = [value for move in moves for value in MOVE.dump(move)]
    execute(INSERT + ", ".join([ROW] * len(moves)), values)
    execute(UPDATE, [*STATE.dump(board), board.pk])


def _in_full(row: Iterator[Any] | None) -> Attempt | None:
    if row is None:
        return None
    attempt = ATTEMPT.load(row)
    attempt.puzzle, attempt.board = PUZZLE.load(row), BOARD.load(row)
    if attempt.daily_id:
        attempt.daily = DAILY.load(row)
    return attempt


def _key(attempt_id: UUID) -> Any:
    return Attempt._meta.pk.get_db_prep_value(attempt_id, connection)
