"""Ending a game: withdrawing its players and recording its result.

The caller holds the room's lock. Locks go room, boards, attempts, entries, ratings. A solve holds
its board, so it leaves the room alone until it has committed.
"""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from puzzles.catalog.stock import end_hold
from puzzles.play.attempts import lock_boards
from puzzles.play.models import Attempt, Mode
from puzzles.play.moves import moves_after
from puzzles.rooms.models import Entry, Game, Status
from puzzles.rooms.progress import authors_of
from puzzles.rooms.ratings import rate_race
from puzzles.rooms.snapshots import Snapshot, snapshot_of


def withdraw(entries: Sequence[Entry], status: Status = Status.RESIGNED) -> None:
    """Close these attempts and store why, unless they are solved or closed by now."""
    lock_boards(entry.attempt.board_id for entry in entries)
    ids = list(Attempt.objects.filter(entry__in=entries).still_open().values_list("pk", flat=True))
    Attempt.objects.filter(pk__in=ids).update(closes_at=timezone.now())
    Entry.objects.filter(attempt__in=ids).update(status=status)


def reopen(entry: Entry) -> None:
    """Undo a withdrawal, unless the board is solved by now."""
    lock_boards([entry.attempt.board_id])
    attempt = Attempt.objects.filter(entry=entry, board__solved=False)
    if attempt.update(closes_at=entry.game.closes_at):
        Entry.objects.filter(pk=entry.pk).update(status=Status.PLAYING)


def record_result(snapshot: Snapshot) -> None:
    """Record the result of a game that nobody is playing any more."""
    # A solve that was accepted just inside the time limit may not have committed yet.
    lock_boards(entry.attempt.board_id for entry in snapshot.entries)
    snapshot = snapshot_of(snapshot.room)
    if (game := snapshot.game) is None or not snapshot.result_is_due:
        return
    rivals = snapshot.rivals
    for entry in snapshot.entries:
        entry.status, entry.rated = snapshot.status_of(entry), entry in rivals
    Entry.objects.bulk_update(snapshot.entries, ["status", "rated"])
    if game.mode == Mode.RACE:
        absent = [entry for entry in snapshot.entries if entry.status == Status.ABSENT]
        withdraw(absent, Status.ABSENT)
        rate_race(game, rivals, snapshot.finishers)
    elif snapshot.entries:
        _credit_authors(game, snapshot.entries)
    if game.holds_puzzle:
        end_hold(game.puzzle_id)
    game.settled_at = snapshot.now
    game.save(update_fields=["settled_at", "authors"])


def _credit_authors(game: Game, entries: Sequence[Entry]) -> None:
    log = list(moves_after(entries[0].attempt.board))
    game.authors = authors_of(game.puzzle, log)
    moves = Counter(move.seat for move in log if move.cells)
    for entry in entries:
        entry.moves = moves[entry.attempt.seat]
    Entry.objects.bulk_update(entries, ["moves"])
