"""What an organiser can do to a contest. Each of these is safe to repeat."""

from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.clubs.contests.access import Access, lock_contest, organised_or_403, require_not_over
from puzzles.clubs.contests.clock import end_now, reschedule, revise
from puzzles.clubs.contests.errors import CancelledError
from puzzles.clubs.models import Contest, ContestPuzzle, Entrant, Membership
from puzzles.play.models import Attempt
from shakaserver.lib.transactions import atomic_with_retries

MOST_EXTRA_MINUTES = 24 * 60


@atomic_with_retries
def preview(contest_id: UUID, player: User) -> list[ContestPuzzle]:
    """Show an organiser the puzzles. One who has not started can then only play unofficially."""
    access = _locked(contest_id, player)
    contest = access.contest
    if contest.cancelled:
        raise CancelledError
    items = list(contest.puzzles.select_related("puzzle", "link"))
    if not contest.is_over:
        entrant = access.entrant() or contest.entrants.create(player=player)
        if entrant.started_at is None:
            entrant.unofficial = True
            entrant.save(update_fields=["unofficial"])
            revise(contest)
    return items


@atomic_with_retries
def give_extra_time(
    contest_id: UUID,
    organiser: User | None,
    minutes: int,
    member: int | None = None,
    entrant: int | None = None,
) -> None:
    """Set all the extra time of an entrant, or of a club's member, who need not have started."""
    contest = _locked(contest_id, organiser).contest
    require_not_over(contest)
    chosen = _entrant_of_member(contest, member) if member else _entrant(contest, entrant)
    chosen.extra_minutes = minutes
    chosen.save(update_fields=["extra_minutes"])
    reschedule(contest, [chosen])


@atomic_with_retries
def set_void(contest_id: UUID, organiser: User | None, number: int, *, void: bool) -> None:
    """Take a puzzle out of the score, or put it back. This also works after the close."""
    contest = _locked(contest_id, organiser).contest
    if contest.cancelled:
        raise CancelledError
    if not contest.puzzles.filter(number=number).update(void=void):
        raise NotFound(_("This contest has no puzzle with that number."))
    revise(contest)


@atomic_with_retries
def cancel(contest_id: UUID, organiser: User | None) -> None:
    contest = _locked(contest_id, organiser).contest
    if not contest.cancelled:
        require_not_over(contest)
        call_off(contest)


def call_off(contest: Contest) -> None:
    """End a locked contest without a result. Boards that were begun become casual games."""
    contest.cancelled = True
    end_now(contest)
    if not contest.entrants.exclude(started_at=None, unofficial=False).exists():
        _restock(contest)
    revise(contest)


def _restock(contest: Contest) -> None:
    """Put back the fresh puzzles, which nobody has seen."""
    fresh = contest.puzzles.filter(is_fresh=True)
    tried = Exists(Attempt.objects.filter(puzzle=OuterRef("pk")))
    unseen = Puzzle.objects.filter(~tried, pk__in=fresh.values("puzzle"), collection=None)
    unseen.update(drawn_at=None, held_until=None)
    fresh.delete()


def _locked(contest_id: UUID, organiser: User | None) -> Access:
    lock_contest(contest_id)
    return organised_or_403(contest_id, organiser)


def _entrant(contest: Contest, entrant_id: int | None) -> Entrant:
    playing = contest.entrants.filter(is_spare=False, left_at=None).exclude(player=None)
    if entrant_id and (entrant := playing.filter(pk=entrant_id).first()):
        return entrant
    raise NotFound(_("This player is not in the contest."))


def _entrant_of_member(contest: Contest, member_id: int) -> Entrant:
    if seat := Membership.objects.filter(club=contest.club_id, pk=member_id).first():
        return contest.entrants.get_or_create(player=seat.user, is_spare=False)[0]
    raise NotFound(_("This player is not in the club."))
