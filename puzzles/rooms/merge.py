"""Moving a guest's seats to the account that they sign in to."""

from accounts.models import User
from puzzles.play.models import Attempt, Mode
from puzzles.rooms.events import announce_change
from puzzles.rooms.locks import lock_room
from puzzles.rooms.models import Entry, Member, Ticket
from puzzles.rooms.results import withdraw


def merge_seats(guest: User, user: User) -> None:
    """Seats are merged while the attempts are still the guest's, and `play` then moves those."""
    for code in guest.memberships.order_by("room").values_list("room__code", flat=True):
        announce_change(lock_room(code).pk)
    seats = _retire_second_entries(guest, user)
    for theirs in guest.memberships.all():
        if ours := user.memberships.filter(room=theirs.room_id).first():
            _unite(ours, theirs, seats.get(theirs.room_id))
    guest.memberships.update(player=user)
    if not Ticket.objects.filter(player=user).exists():
        Ticket.objects.filter(player=guest).update(player=user)


def _retire_second_entries(guest: User, user: User) -> dict[int, int]:
    """Where both played a game, one entry counts. Returns its seat by room, for running games."""
    entries = Entry.objects.select_related("game", "attempt__board")
    seats = {}
    for theirs in entries.filter(attempt__player=guest, game__entries__attempt__player=user):
        for ours in entries.filter(game=theirs.game, attempt__player=user, attempt__counted=True):
            first, second = sorted([ours, theirs], key=_claim_to_count)
            # On a shared board the second stays open, so that its tab loses no move.
            if second.game.mode == Mode.RACE:
                withdraw([second])
            Attempt.objects.filter(pk=second.attempt_id).update(counted=False)
            if first.game.settled_at is None:
                seats[first.game.room_id] = first.attempt.seat
    return seats


def _claim_to_count(entry: Entry) -> tuple[float, bool, bool, bool, int]:
    """A solve comes first, then a live board, an opened one, a rated one, and more work."""
    attempt = entry.attempt
    solved_at = attempt.solved_at.timestamp() if attempt.solved_at else float("inf")
    return solved_at, attempt.closed, not entry.opened, not entry.rated, -attempt.board.seq


def _unite(ours: Member, theirs: Member, seat: int | None) -> None:
    theirs.delete()
    ours.seat = seat if seat and seat == theirs.seat else ours.seat or theirs.seat
    ours.is_host = ours.is_host or theirs.is_host
    ours.removed = ours.removed and theirs.removed
    ours.present_until = max(filter(None, [ours.present_until, theirs.present_until]), default=None)
    ours.save()
