"""The standings. They are built from the database, and a crowded contest's are shared by all."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import TypedDict
from uuid import UUID
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.db.models import Count
from django.utils.translation import get_language

from puzzles.clubs.models import Answer, Contest, Entrant, Membership
from puzzles.play.models import milliseconds

CROWD = 25
# Only a change of name can wait this long, since every other change is counted or revised.
SHARED_SECONDS = 5


class Row(TypedDict):
    entrant: int
    place: int | None
    name: str
    account: str
    deleted: bool
    unofficial: bool
    points: int
    solved: int
    time_ms: int | None
    times_ms: list[int | None]
    extra_minutes: int


@dataclass(frozen=True)
class Seat:
    """What a player who has started is told of themselves."""

    row: Row
    deadline: datetime


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    seats: dict[int, Seat]  # By player.
    void: list[int]


_builders: WeakValueDictionary[UUID, Lock] = WeakValueDictionary()


def standings_of(contest: Contest) -> Standings:
    """Never behind on a start or a solve: a shared copy serves only if it has counted them all."""
    # Guests are named in the reader's language.
    key, counts = f"standings:{contest.pk}:{contest.revision}:{get_language()}", _count(contest)
    if standings := _shared(key, counts):
        return standings
    # In a burst, one thread of the process builds for all of those that have asked meanwhile.
    with _builders.setdefault(contest.pk, Lock()):
        if standings := _shared(key, counts):
            return standings
        counts, standings = _count(contest), _build(contest)
        if len(standings.rows) >= CROWD:
            cache.set(key, (counts, standings), SHARED_SECONDS)
    return standings


def _count(contest: Contest) -> dict[str, int]:
    """Within one revision these only grow."""
    answers = Answer.objects.filter(puzzle__contest=contest)
    return answers.aggregate(boards=Count("pk"), solves=Count("solved_at"))


def _shared(key: str, counts: dict[str, int]) -> Standings | None:
    copy: tuple[dict[str, int], Standings] | None = cache.get(key)
    return copy[1] if copy and all(copy[0][name] >= counts[name] for name in counts) else None


def _build(contest: Contest) -> Standings:
    items = list(contest.puzzles.all())
    points = {item.pk: item.points for item in items if not item.void}
    entrants = [] if contest.cancelled else _started(contest)
    solves: dict[int, dict[int, datetime]] = defaultdict(dict)
    solved = Answer.objects.filter(puzzle__contest=contest, solved_at__isnull=False)
    for entrant_id, item_id, moment in solved.values_list("entrant", "puzzle", "solved_at"):
        if moment:
            solves[entrant_id][item_id] = moment
    members = Membership.objects.filter(club=contest.club_id).values_list("user", "given_name")
    given_names = dict(members) if contest.club_id else None

    rows, seats = [], {}
    for entrant in entrants:
        began, theirs = entrant.started_at or contest.opens_at, solves[entrant.pk]
        times = {item_id: milliseconds(began, moment) for item_id, moment in theirs.items()}
        scoring = times.keys() & points.keys()
        name, account = _names(entrant, given_names)
        row = Row(
            entrant=entrant.pk,
            place=None,
            name=name,
            account=account,
            deleted=entrant.player is None,
            unofficial=entrant.unofficial,
            points=sum(points[item_id] for item_id in scoring),
            solved=len(scoring),
            time_ms=max((times[item_id] for item_id in scoring), default=None),
            times_ms=[times.get(item.pk) for item in items],
            extra_minutes=entrant.extra_minutes,
        )
        rows.append(row)
        if entrant.player_id and not entrant.is_spare:
            seats[entrant.player_id] = Seat(row, entrant.deadline)
    return Standings(_ranked(rows), seats, [item.number for item in items if item.void])


def _started(contest: Contest) -> list[Entrant]:
    entrants = contest.entrants.exclude(started_at=None).select_related("player")
    unread = ("chosen_preferences", "last_login", "last_seen", "date_joined")
    return list(entrants.defer(*(f"player__{field}" for field in unread)).order_by("pk"))


def _names(entrant: Entrant, given_names: dict[int, str] | None) -> tuple[str, str]:
    """A public table also gives the account's own name, since anyone may choose a display name."""
    player = entrant.player
    if player and given_names is not None:
        return given_names.get(player.pk, entrant.given_name) or player.display_name, ""
    if player and player.on_leaderboards and player.is_active:
        return player.display_name, player.name
    return "", ""


def _ranked(rows: list[Row]) -> list[Row]:
    """Equal scores share a place. Unofficial entries come last, and have none."""

    def score(row: Row) -> tuple[bool, int, int]:
        return row["unofficial"], -row["points"], row["time_ms"] or 0

    rows.sort(key=score)
    places: dict[tuple[bool, int, int], int] = {}
    for place, row in enumerate(rows, 1):
        if not row["unofficial"]:
            row["place"] = places.setdefault(score(row), place)
    return rows
