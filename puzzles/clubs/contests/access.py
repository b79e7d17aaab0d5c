"""Who may see and run a contest, and its locks. The refusals serve both pages and the API."""

from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.clubs.contests.errors import CancelledError, ContestClosedError
from puzzles.clubs.models import Contest, Entrant, Membership
from puzzles.clubs.moved_seats import refuse_if_moved


@dataclass(frozen=True)
class Access:
    """A contest as one player comes to it. Staff organise those that have no club."""

    contest: Contest
    player: User | None
    is_organiser: bool

    def entrant(self) -> Entrant | None:
        entrants = self.contest.entrants.filter(player=self.player, is_spare=False)
        return entrants.first() if self.player else None


def contest_or_404(contest_id: UUID, player: User | None) -> Access:
    """An outsider cannot tell a club's contest from no contest."""
    if contest := Contest.objects.select_related("club").filter(pk=contest_id).first():
        if contest.club_id is None:
            return Access(contest, player, bool(player and player.is_staff))
        seats = Membership.objects.filter(club=contest.club_id, user=player)
        if player and (roles := list(seats.values_list("is_organiser", flat=True))):
            return Access(contest, player, roles[0])
        refuse_if_moved(contest.club_id, player)
    raise Http404(_("You have no contest with this id."))


def organised_or_403(contest_id: UUID, player: User | None) -> Access:
    access = contest_or_404(contest_id, player)
    if not access.is_organiser:
        raise PermissionDenied(_("Only an organiser of the contest can do this."))
    return access


def lock_contest(contest_id: UUID) -> None:
    """Queue behind starts and other changes. Call it in a transaction, before any lookup."""
    list(Contest.objects.select_for_update(no_key=True).filter(pk=contest_id).values("pk"))


def hold_contest(contest_id: UUID) -> None:
    """As `lock_contest`, but shared: starts keep changes out, and never wait for each other."""
    # The ORM has no shared lock, and SQLite's transactions already hold the whole database.
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM clubs_contest WHERE id = %s FOR SHARE", [contest_id])


def require_not_over(contest: Contest) -> None:
    if contest.is_over:
        raise CancelledError if contest.cancelled else ContestClosedError
