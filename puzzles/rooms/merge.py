"""Moving a guest's seats to the account that they sign in to."""

from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.play.attempts import lock_boards
from puzzles.play.models import Attempt, Mode
from puzzles.rooms.events import announce_change
from puzzles.rooms.locks import lock_room
from puzzles.rooms.models import Entry, Member, Ticket
from puzzles.rooms.results import withdraw


def merge_seats(guest: User, user: User) -> list[str]:
    """Seats are merged while the attempts are still the guest's, and `play` then moves those.

    Returns what the player should be told of running races in which they had two boards.
    """
    for code in guest.memberships.order_by("room").values_list("room__code", flat=True):
        announce_change(lock_room(code).pk)
    counting = _retire_second_entries(guest, user)
    seats = {entry.game.room_id: entry.attempt.seat for entry in counting}
    for theirs in guest.memberships.all():
        if ours := user.memberships.filter(room=theirs.room_id).first():
            _unite(ours, theirs, seats.get(theirs.room_id))
    guest.memberships.update(player=user)
    if not Ticket.objects.filter(player=user).exists():
        Ticket.objects.filter(player=guest).update(player=user)
    return [_notice(entry, guest) for entry in counting if entry.game.mode == Mode.RACE]


def _retire_second_entries(guest: User, user: User) -> list[Entry]:
    """Where both played a game, one entry counts. Returns those that count in running games."""
    entries = Entry.objects.select_related("game", "attempt__board")
    running = Attempt.objects.filter(player__in=[guest, user], entry__game__settled_at=None)
    lock_boards(running.filter(mode=Mode.RACE).values_list("board", flat=True))
    counting = []
    for theirs in entries.filter(attempt__player=guest, game__entries__attempt__player=user):
        for ours in entries.filter(game=theirs.game, attempt__player=user, attempt__counted=True):
            _pass_rating_on(ours, theirs)
            first, second = sorted([ours, theirs], key=_claim_to_count)
            # On a shared board the second stays open, so that its tab loses no move.
            if second.game.mode == Mode.RACE:
                withdraw([second])
            Attempt.objects.filter(pk=second.attempt_id).update(counted=False)
            if first.game.settled_at is None:
                counting.append(first)
    return counting


def _pass_rating_on(ours: Entry, theirs: Entry) -> None:
    """Move the account's stake in a race to the guest's board, if that has more work on it.

    The stake must be one that the player can no longer escape, and both boards undecided. So
    signing in neither dodges a loss nor claims a win.
    """
    is_undecided = not (ours.attempt.closed or theirs.attempt.closed)
    has_more_work = theirs.attempt.board.seq > ours.attempt.board.seq
    if ours.rated and ours.opened and theirs.opened and is_undecided and has_more_work:
        ours.rated, theirs.rated = False, True
        Entry.objects.bulk_update([ours, theirs], ["rated"])


def _notice(counting: Entry, guest: User) -> str:
    if counting.attempt.player_id == guest.pk:
        return _("You had two boards in a race. The one that you played as a guest counts.")
    return _("You had two boards in a race. The one on your account counts.")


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
