"""Making, joining, running and leaving a club.

Each change locks the club's row, and then the row of a player whose clubs it counts.
"""

from collections import defaultdict
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import sort_key
from accounts.preferences import update_settings
from puzzles.clubs import errors
from puzzles.clubs.members import lock_club, membership_or_404, organiser_or_403, require_open
from puzzles.clubs.models.clubs import (
    MOST_JOINED,
    MOST_MEMBERS,
    MOST_ORGANISED,
    Club,
    Membership,
    new_code,
)
from puzzles.clubs.moved_seats import forget_move
from puzzles.clubs.signals import club_closed, member_removed
from shakaserver.lib.transactions import atomic_with_retries


def memberships_of(user: User | None) -> QuerySet[Membership]:
    """Open clubs first, and then the latest joined."""
    seats = user.club_memberships.all() if user else Membership.objects.none()
    closed = Q(club__closed_at__isnull=False)
    return seats.select_related("club").alias(closed=closed).order_by("closed", "-joined_at")


def members_of(club: Club) -> list[Membership]:
    """Organisers first, and then by name. Namesakes are numbered in the order that they joined."""
    members = club.memberships.select_related("user").order_by("pk")
    by_name = defaultdict(list)
    for member in members:
        by_name[sort_key(member.name)].append(member)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            for number, member in enumerate(namesakes, 1):
                member.namesake_number = number
    return sorted(members, key=lambda member: (not member.is_organiser, sort_key(member.name)))


def member_or_404(club: Club, member_id: int) -> Membership:
    if member := club.memberships.select_related("user").filter(pk=member_id).first():
        return member
    raise Http404(_("That member is not in the club any more."))


def invited_club(invite: str) -> Club:
    """The club of an invite, which may be typed in either case or pasted as its whole link."""
    code = invite.strip().rstrip("/").rpartition("/")[2].replace(" ", "").lower()
    if club := Club.objects.filter(invite=code).first():
        return club
    raise Http404(_("No club has this invite. It may have been renewed, so ask for the new one."))


@atomic_with_retries
def create_club(user: User | None, name: str, request_id: UUID | None = None) -> Membership:
    if user is None or user.is_guest:
        raise errors.AccountNeededError
    _lock_player(user)
    if request_id and (earlier := memberships_of(user).filter(club__request_id=request_id).first()):
        return earlier
    _require_room_to_organise(user)
    require_room_to_join(user)
    # An id that made a club which is not this player's is no repeat.
    is_new = not Club.objects.filter(request_id=request_id).exists()
    club = Club.objects.create(name=name, request_id=request_id if is_new else None)
    return club.memberships.create(user=user, is_organiser=True)


@atomic_with_retries
def join(
    user: User, invite: str, display_name: str | None = None, *, allow_namesake: bool = True
) -> Membership:
    """A repeat gives the same seat."""
    lock_club(invited_club(invite).code)
    club = invited_club(invite)
    if display_name:
        update_settings(user, display_name=display_name)
    if seat := club.memberships.filter(user=user).first():
        return seat
    require_open(club)
    if club.barred.contains(user):
        raise errors.BarredError
    if club.memberships.count() >= MOST_MEMBERS:
        raise errors.ClubFullError
    require_room_to_join(user)
    if not allow_namesake:
        name = sort_key(display_name or user.display_name)
        if any(sort_key(member.name) == name for member in members_of(club)):
            raise errors.NameTakenError
    return club.memberships.create(user=user)


@atomic_with_retries
def leave(user: User | None, code: str) -> None:
    lock_club(code)
    _unseat(membership_or_404(code, user))


@atomic_with_retries
def rename_club(user: User | None, code: str, name: str) -> None:
    club = lock_as_organiser(user, code)
    club.name = name
    club.save(update_fields=["name"])


@atomic_with_retries
def renew_invite(user: User | None, code: str) -> None:
    club = lock_as_organiser(user, code)
    require_open(club)
    club.invite = new_code()
    club.save(update_fields=["invite"])
    club.barred.clear()


@atomic_with_retries
def close_club(user: User | None, code: str) -> None:
    close(lock_as_organiser(user, code))


@atomic_with_retries
def change_member(
    user: User | None,
    code: str,
    member_id: int,
    name: str | None = None,
    is_organiser: bool | None = None,
) -> None:
    """An empty name gives the member back their own."""
    member = member_or_404(lock_as_organiser(user, code), member_id)
    if name is not None:
        member.given_name = name
    if is_organiser and not member.is_organiser:
        _require_room_to_organise(member.user)
        # A seat link that is still about must not hand over the club.
        member.is_organiser, member.seat_code, member.seat_code_expires_at = True, "", None
    elif is_organiser is False:
        _require_successor(member)
        member.is_organiser = False
    member.save()


@atomic_with_retries
def remove_member(user: User | None, code: str, member_id: int) -> None:
    """A repeat changes nothing."""
    club = lock_as_organiser(user, code)
    for member in club.memberships.filter(pk=member_id):
        if member.user != user:
            club.barred.add(member.user)
        _unseat(member)


def wind_up_if_abandoned(club_id: int) -> None:
    """Close a club with no organiser, and delete one with no members."""
    for club in Club.objects.select_for_update(no_key=True).filter(pk=club_id):
        if not club.memberships.filter(is_organiser=True).exists():
            close(club)
        if not club.memberships.exists():
            club.delete()


def clubs_closing_without(user: User) -> QuerySet[Club]:
    """The open clubs that have no organiser but this one."""
    others = Membership.objects.filter(is_organiser=True).exclude(user=user)
    own = Club.objects.filter(memberships__user=user, memberships__is_organiser=True)
    return own.filter(closed_at=None).exclude(pk__in=others.values("club")).order_by("name")


def lock_as_organiser(user: User | None, code: str) -> Club:
    lock_club(code)
    return organiser_or_403(code, user).club


def require_room_to_join(user: User) -> None:
    _lock_player(user)
    if user.club_memberships.count() >= MOST_JOINED:
        raise errors.TooManyJoinedError


def _require_room_to_organise(user: User) -> None:
    if user.is_guest:
        raise errors.AccountNeededError
    _lock_player(user)
    organised = user.club_memberships.filter(is_organiser=True, club__closed_at=None)
    if organised.count() >= MOST_ORGANISED:
        raise errors.TooManyOrganisedError


def _require_successor(member: Membership) -> None:
    others = member.club.memberships.filter(is_organiser=True).exclude(pk=member.pk)
    if member.is_organiser and not member.club.closed_at and not others.exists():
        raise errors.LastOrganiserError


def _lock_player(user: User) -> None:
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()


def _unseat(member: Membership) -> None:
    _require_successor(member)
    member_removed.send(sender=Membership, membership=member)
    member.delete()
    forget_move(member.club_id, member.user)
    wind_up_if_abandoned(member.club_id)


def close(club: Club) -> None:
    """The caller has locked the club."""
    if club.closed_at is None:
        club.closed_at = timezone.now()
        club.save(update_fields=["closed_at"])
        club_closed.send(sender=Club, club=club)
