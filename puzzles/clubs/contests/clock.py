"""Copies a contest's times onto its attempts and puzzles, where `play` and `catalog` read them.

Nothing has to run when a contest opens or closes, because every rule is a time in those rows.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from puzzles.catalog.models import Puzzle
from puzzles.clubs.contests.events import announce
from puzzles.clubs.models import Contest, Entrant
from puzzles.play.attempts import lock_boards
from puzzles.play.models import Attempt, Board


def reschedule(contest: Contest, changed: Iterable[Entrant] = ()) -> None:
    """Apply these entrants' deadlines, and close when the last extension ends.

    The caller has locked the contest. One that is over keeps its times.
    """
    if not contest.is_over:
        for entrant in changed:
            theirs = Attempt.objects.filter(
                answer__entrant__contest=contest, answer__entrant__player=entrant.player_id
            )
            _set_deadline(theirs, entrant.deadline)
        extended = contest.entrants.filter(extra_minutes__gt=0, is_spare=False).exclude(player=None)
        # An extension that is taken back ends now at the earliest.
        _end_at(contest, max(contest.closes_at, timezone.now(), *(e.deadline for e in extended)))
    revise(contest)


def end_now(contest: Contest) -> None:
    now = timezone.now()
    _set_deadline(_attempts_of(contest).filter(closes_at__gt=now), now)
    _end_at(contest, now)


def revise(contest: Contest) -> None:
    """Save a locked contest, and have its standings built and sent again."""
    contest.revision += 1
    contest.save()
    announce(contest.pk)


def _set_deadline(attempts: QuerySet[Attempt], deadline: datetime) -> None:
    boards = list(attempts.values_list("board", flat=True))
    lock_boards(boards)
    Attempt.objects.filter(board__in=boards).update(closes_at=deadline)
    Board.objects.filter(pk__in=boards).update(paused_at=deadline)


def _end_at(contest: Contest, moment: datetime) -> None:
    if moment != contest.ends_at:
        contest.ends_at = moment
        _attempts_of(contest).update(sealed_until=moment, reopens_at=moment)
        fresh = contest.puzzles.filter(is_fresh=True).values("puzzle")
        Puzzle.objects.filter(pk__in=fresh).update(held_until=moment)


def _attempts_of(contest: Contest) -> QuerySet[Attempt]:
    return Attempt.objects.filter(answer__entrant__contest=contest)
