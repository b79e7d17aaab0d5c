"""One-time links that give a member's seat to whoever opens them. They sign nobody in."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.clubs.errors import OrganisersSeatError
from puzzles.clubs.members import lock_club
from puzzles.clubs.models.clubs import Membership, new_code
from puzzles.clubs.moved_seats import note_move
from puzzles.clubs.roster import lock_as_organiser, member_or_404, require_room_to_join
from puzzles.clubs.signals import seat_moved
from shakaserver.lib.transactions import atomic_with_retries

LIFETIME = timedelta(days=7)


@atomic_with_retries
def make_seat_link(user: User | None, code: str, member_id: int) -> Membership:
    """The member's earlier link stops working."""
    member = member_or_404(lock_as_organiser(user, code), member_id)
    if member.is_organiser:
        raise OrganisersSeatError
    member.seat_code, member.seat_code_expires_at = new_code(), timezone.now() + LIFETIME
    member.save()
    return member


def linked_seat(seat_code: str, user: User | None) -> Membership:
    """The seat of a link that still works, or of one that this player has used."""
    seats = Membership.objects.select_related("club", "user").exclude(seat_code="")
    seat = seats.filter(seat_code=seat_code).first()
    if seat and (seat.has_seat_link or seat.user == user):
        return seat
    raise Http404(_("This seat link has been used or has expired. Ask an organiser for another."))


@atomic_with_retries
def take_seat(user: User, seat_code: str) -> Membership:
    """Any other seat that the player has in the club is given up."""
    lock_club(linked_seat(seat_code, user).club.code)
    seat = linked_seat(seat_code, user)
    previous, name = seat.user, seat.name
    seat.seat_code_expires_at = None
    if previous != user:
        other = user.club_memberships.filter(club=seat.club)
        if other.filter(is_organiser=True).exists():
            raise OrganisersSeatError
        other.delete()
        require_room_to_join(user)
        seat.club.barred.remove(user)
        seat.user, seat.given_name = user, "" if name == user.display_name else name
    seat.save()
    if previous != user:
        seat_moved.send(sender=Membership, membership=seat, previous=previous)
        note_move(seat.club_id, previous)
    return seat
