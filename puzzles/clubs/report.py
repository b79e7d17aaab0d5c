"""What an organiser sees of the members' play. The page of an invite promises no more."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max
from django.utils import timezone

from puzzles.catalog.clock import today
from puzzles.clubs.contests.standings import Row, standings_of
from puzzles.clubs.models import Club, Contest, Membership
from puzzles.clubs.roster import members_of
from puzzles.clubs.tables import players_in
from puzzles.genres import genre_names
from puzzles.play.models import Attempt, AttemptQuerySet
from puzzles.play.progress import CostlyTechnique, costly_techniques

RECENT = timedelta(days=30)
CONTESTS_SHOWN = 10


@dataclass(frozen=True)
class MemberRecord:
    """`levels` has each genre's highest solved level, and `solved` counts recent dailies."""

    member: Membership
    levels: dict[str, int]
    solved: int


def member_records(club: Club) -> list[MemberRecord]:
    solves = Attempt.objects.filter(player__in=players_in(club)).solved()
    by_genre = solves.filter(level__isnull=False).values_list("player", "puzzle__genre")
    levels = {(player, genre): top for player, genre, top in by_genre.annotate(top=Max("level"))}
    counts = dict(_recent_dailies(solves).values_list("player").annotate(count=Count("pk")))
    return [
        MemberRecord(
            member,
            {genre: levels.get((member.user_id, genre), 0) for genre in genre_names()},
            counts.get(member.user_id, 0),
        )
        for member in members_of(club)
    ]


def recent_results(member: Membership) -> AttemptQuerySet:
    """A member's solved dailies of every series, the latest first."""
    solves = _recent_dailies(member.user.attempts.solved())
    return solves.select_related("daily", "puzzle").order_by("-daily__date", "-solved_at")


def contest_results(member: Membership) -> list[tuple[Contest, Row]]:
    """A member's rows in the club's latest closed contests. Open ones may hide their standings."""
    entries = member.user.entrants.exclude(started_at=None)
    entered = Contest.objects.closed().filter(club=member.club_id, pk__in=entries.values("contest"))
    return [
        (contest, seat.row)
        for contest in entered.order_by("-ends_at")[:CONTESTS_SHOWN]
        if (seat := standings_of(contest).seats.get(member.user_id))
    ]


def group_stalls(club: Club) -> list[CostlyTechnique]:
    """The patterns that have lately cost the members most time, with nobody named."""
    since = timezone.now() - RECENT
    solves = Attempt.objects.filter(player__in=players_in(club), solved_at__gte=since)
    return costly_techniques(solves)


def _recent_dailies(attempts: AttemptQuerySet) -> AttemptQuerySet:
    return attempts.filter(daily__date__gt=today() - RECENT)
