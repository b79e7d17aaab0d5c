"""Who may see and run a club. These refusals are Django's, so they serve pages and the API."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.clubs.errors import ClubClosedError
from puzzles.clubs.models import Club, Membership
from puzzles.clubs.moved_seats import refuse_if_moved


def membership_or_404(code: str, user: User | None) -> Membership:
    """The caller's seat, with its club. An outsider cannot tell a club from no club."""
    seats = Membership.objects.select_related("club", "user")
    if user and (membership := seats.filter(club__code=code, user=user).first()):
        return membership
    refuse_if_moved(Club.objects.filter(code=code).values_list("pk", flat=True).first(), user)
    raise Http404(_("You are not in a club with this code."))


def organiser_or_403(code: str, user: User | None) -> Membership:
    membership = membership_or_404(code, user)
    if not membership.is_organiser:
        raise PermissionDenied(_("Only an organiser of the club can do this."))
    return membership


def lock_club(code: str) -> None:
    """Queue behind other changes to a club. Call it in a transaction, before any lookup."""
    Club.objects.select_for_update(no_key=True).filter(code=code).first()


def require_open(club: Club) -> None:
    if club.closed_at:
        raise ClubClosedError
