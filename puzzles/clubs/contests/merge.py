"""What becomes of entries when a player merges, moves seat, leaves the club or is deleted."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.clubs.contests.clock import reschedule
from puzzles.clubs.contests.controls import call_off
from puzzles.clubs.models import Answer, Club, Contest, ContestState, Entrant, Membership
from puzzles.play.attempts import lock_boards
from puzzles.play.models import Attempt


def hand_over(previous: User, player: User, club: Club | None = None) -> list[str]:
    """Give `player` the entries and boards of `previous`, in one club or else everywhere.

    Returns what the player should be told of contests that they had entered twice.
    """
    notices = []
    for contest in _locked(_entered_by(previous, club)):
        moving = contest.entrants.filter(player=previous)
        attempts = Attempt.objects.filter(answer__entrant__in=moving)
        lock_boards(attempts.values_list("board", flat=True))
        attempts.update(player=player)
        entries = contest.entrants.filter(player__in=[previous, player], is_spare=False)
        kept, *others = sorted(entries, key=_claim_to_count)
        for spare in others:
            if spare.started_at and not contest.is_over:
                notice = _(
                    "You had started “%(title)s” twice. All your solves count, "
                    "and your time runs from the earlier start."
                )
                notices.append(notice % {"title": contest.title})
            _absorb(kept, spare)
        moving.update(player=player)
        reschedule(contest, contest.entrants.filter(player=player, is_spare=False))
    return notices


def note_leaving(membership: Membership) -> None:
    """A former member's clocks stop. What they solved stays listed, under the club's name."""
    contests = Contest.objects.filter(club=membership.club_id)
    # Locking those that they have not entered makes this wait for a start that is on its way.
    entered = _entered_by(membership.user, membership.club).values("pk")
    for contest in _locked(contests.not_over() | contests.filter(pk__in=entered)):
        entries = contest.entrants.filter(player=membership.user)
        entries.update(given_name=membership.given_name)
        if not contest.is_over:
            entries.filter(left_at=None).update(left_at=timezone.now())
        reschedule(contest, entries.filter(is_spare=False))


def forget(player: User) -> None:
    """Take a player's name off their results."""
    for contest in _locked(_entered_by(player)):
        contest.entrants.filter(player=player).update(player=None, given_name="")
        reschedule(contest)


def cancel_upcoming(club: Club) -> None:
    """A contest that has opened runs to its end, even though its club has closed."""
    for contest in _locked(Contest.objects.filter(club=club).not_over()):
        if contest.state == ContestState.UPCOMING:
            call_off(contest)


def _entered_by(player: User, club: Club | None = None) -> QuerySet[Contest]:
    contests = Contest.objects.filter(club=club) if club else Contest.objects.all()
    return contests.filter(pk__in=player.entrants.values("contest"))


def _locked(contests: QuerySet[Contest]) -> list[Contest]:
    return list(contests.select_for_update(no_key=True).order_by("pk"))


def _claim_to_count(entrant: Entrant) -> tuple[datetime, bool, int]:
    """The earlier start counts, so that a trial run gains nothing."""
    return entrant.started_at or entrant.contest.ends_at, not entrant.answers.exists(), entrant.pk


def _absorb(kept: Entrant, spare: Entrant) -> None:
    """Make one entry of two. A closed contest keeps both, so that its results never change."""
    spare.is_spare = True
    if not kept.contest.is_over:
        kept.extra_minutes = max(kept.extra_minutes, spare.extra_minutes)
        kept.unofficial |= spare.unofficial
        kept.left_at = spare.left_at and kept.left_at
        kept.save()
        spare.started_at = None
        spare.answers.filter(solved_at__gte=kept.deadline).update(solved_at=None)
        answers = Answer.objects.select_related("attempt__board").order_by("puzzle")
        pairs = zip(answers.filter(entrant=kept), answers.filter(entrant=spare), strict=False)
        for ours, theirs in pairs:
            if _progress(theirs) > _progress(ours):
                ours.entrant, theirs.entrant = spare, kept
                Answer.objects.bulk_update([ours, theirs], ["entrant"])
        Attempt.objects.filter(answer__entrant=kept).update(counted=True)
        Attempt.objects.filter(answer__entrant=spare).update(counted=False)
    spare.save()


def _progress(answer: Answer) -> tuple[bool, float]:
    """The earlier solve is the better board, and then the one with more moves."""
    if answer.solved_at:
        return True, -answer.solved_at.timestamp()
    return False, answer.attempt.board.seq if answer.attempt else 0
