"""Live events, sent after the commit. Any may be lost, so each only tells what a read would."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction

from puzzles.play.models import Attempt, Mode, Move, milliseconds
from puzzles.rooms.progress import fraction_marked
from shakaserver.lib.channel_layers import publish


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def board_group(board_id: int) -> str:
    """Moves go by board, which spares each of them a query for its room."""
    return f"board.{board_id}"


def announce_change(room_id: int) -> None:
    """Have each socket read the room again, since no two members are shown the same."""
    _send(room_group(room_id), {"type": "room.changed"})


def announce_moves(attempt: Attempt, moves: Sequence[Move]) -> None:
    board = attempt.board
    if attempt.mode == Mode.COOP:
        frame = {"type": "moves", "moves": [_describe(attempt, move) for move in moves]}
        event: dict[str, Any] = {"type": "board.moved", "frame": frame}
    else:
        share = fraction_marked(attempt.puzzle, board)
        progress = {"type": "progress", "seat": attempt.seat, "progress": share}
        event = {"type": "racer.moved", "frame": progress, "marks": board.marks}
    _send(board_group(board.pk), event | {"board": board.pk})


def _describe(attempt: Attempt, move: Move) -> dict[str, Any]:
    """As the API lists a move. This runs for every move, so it builds no serializer."""
    return {
        "seq": move.seq,
        "id": str(move.client_id),
        "cells": move.cells,
        "seat": move.seat,
        "kind": str(move.kind),
        "at_ms": milliseconds(attempt.started_at, move.made_at),
    }


def _send(group: str, event: dict[str, Any]) -> None:
    transaction.on_commit(partial(publish, group, event))
