"""The three statements behind every move.

They are written out because the ORM took longer to build them than the database took to run them.
"""

import json
from collections.abc import Sequence
from datetime import UTC
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model

from puzzles.catalog.models import Puzzle
from puzzles.play.models import Attempt, Board, Move

LOCK = """
    SELECT a.id, a.puzzle_id, a.board_id, a.mode, a.seat, a.started_at, a.closes_at,
           b.marks, b.seq, b.cells_logged, b.moved_at, b.solved AS board_solved, p.genre, p.grid
    FROM play_attempt a
    JOIN play_board b ON b.id = a.board_id
    JOIN catalog_puzzle p ON p.id = a.puzzle_id
    WHERE a.id = %s AND a.player_id = %s
"""
MOVE_COLUMNS = ("board_id", "seq", "client_id", "cells", "seat", "kind", "made_at")
BOARD_COLUMNS = ("marks", "seq", "cells_logged", "moved_at", "solved")


def select_for_move(player_id: int, attempt_id: UUID) -> Attempt | None:
    """Lock an attempt's board. Fields that a move does not need are deferred."""
    # SQLite has no row locks, and its transactions already hold the whole database.
    sql = LOCK + "FOR NO KEY UPDATE OF b" * connection.features.has_select_for_update
    key = Attempt._meta.pk.get_db_prep_value(attempt_id, connection)
    row: Any = next(iter(Attempt.objects.raw(sql, [key, player_id])), None)
    if row is None:
        return None
    moved_at = row.moved_at if row.moved_at.tzinfo else row.moved_at.replace(tzinfo=UTC)
    row.board = _loaded(
        Board,
        id=row.board_id,
        marks=json.loads(row.marks),
        seq=row.seq,
        cells_logged=row.cells_logged,
        moved_at=moved_at,
        solved=bool(row.board_solved),
    )
    row.puzzle = _loaded(Puzzle, id=row.puzzle_id, genre=row.genre, grid=json.loads(row.grid))
    attempt: Attempt = row
    return attempt


def write_moves(board: Board, moves: Sequence[Move]) -> None:
    """Insert moves, and save the board that they led to."""
    rows = ", ".join([f"({', '.join(['%s'] * len(MOVE_COLUMNS))})"] * len(moves))
    changes = ", ".join(f"{column} = %s" for column in BOARD_COLUMNS)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO play_move ({', '.join(MOVE_COLUMNS)}) VALUES {rows}",
            [value for move in moves for value in _values(move, MOVE_COLUMNS)],
        )
        cursor.execute(
            f"UPDATE play_board SET {changes} WHERE id = %s",
            [*_values(board, BOARD_COLUMNS), board.pk],
        )


def _loaded(model: type[Model], **values: Any) -> Model:
    """`values` are in the order of the model's fields."""
    return model.from_db(connection.alias, values, list(values.values()))


def _values(instance: Model, columns: Sequence[str]) -> list[Any]:
    fields: list[Any] = [instance._meta.get_field(column) for column in columns]
    return [
        field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields
    ]
