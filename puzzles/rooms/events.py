"""Live events, sent after the commit. Any may be lost, so each only tells what a read would."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction

from puzzles.play.api.serializers.games import MoveSerializer
from puzzles.play.models import Attempt, Move
from puzzles.play.moves import timed
from puzzles.rooms.progress import fraction_marked
from shakaserver.lib.channel_layers import publish

# One serializer serves every event, since building one costs more than using it.
MOVE = MoveSerializer()


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def board_group(board_id: int) -> str:
    """Moves are sent to their board's group, which spares each a query for its room."""
    return f"board.{board_id}"


def announce_change(room_id: int) -> None:
    """Have each process with sockets in the room read it again."""
    _send(room_group(room_id), {"type": "room.changed"})


def announce_moves(attempt: Attempt, moves: Sequence[Move]) -> None:
    board = attempt.board
    if attempt.shared_board:
        log = [MOVE.to_representation(move) for move in timed(attempt, moves)]
        frame = {"type": "moves", "moves": log}
        event: dict[str, Any] = {"type": "board.moved", "frame": frame}
    else:
        fraction = fraction_marked(attempt.puzzle, board)
        progress = {"type": "progress", "seat": attempt.seat, "progress": fraction}
        event = {"type": "racer.moved", "frame": progress, "marks": board.marks}
    _send(board_group(board.pk), event | {"board": board.pk})


def _send(group: str, event: dict[str, Any]) -> None:
    transaction.on_commit(partial(publish, group, event))
