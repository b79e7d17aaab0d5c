"""What a player is told of a contest as it runs, over HTTP and on its socket alike."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from puzzles.clubs.contests.access import Access
from puzzles.clubs.contests.standings import Standings, standings_of
from puzzles.clubs.models import Answer, Contest, ContestPuzzle, Entrant
from puzzles.play.models import milliseconds

MOST_ROWS_SHOWN = 500


def sees_table(access: Access, standings: Standings) -> bool:
    """Hidden standings are shown only to organisers who are not competing for a place."""
    seat = standings.seats.get(access.player.pk) if access.player else None
    competes = seat is not None and not seat.row["unofficial"]
    return not access.contest.standings_hidden or (access.is_organiser and not competes)


def table_of(standings: Standings, *, for_organiser: bool) -> list[dict[str, Any]]:
    """Extra time is private. A player finds their own in their status."""
    withheld = {} if for_organiser else {"extra_minutes": None}
    return [{**row, **withheld} for row in standings.rows[:MOST_ROWS_SHOWN]]


def report_for(access: Access) -> dict[str, Any]:
    standings = standings_of(access.contest)
    table = table_of(standings, for_organiser=access.is_organiser)
    shown = table if sees_table(access, standings) else []
    return status_of(access, standings) | {"standings": shown}


def status_of(access: Access, standings: Standings) -> dict[str, Any]:
    """Everything but the table. It tells nothing of anyone else's score while that is hidden."""
    contest = access.contest
    you: dict[str, Any] | None = None
    if access.player and (seat := standings.seats.get(access.player.pk)):
        you = {**seat.row, "deadline": _moment(seat.deadline)}
        if contest.standings_hidden:
            you["place"] = None
    return {
        "now": _moment(timezone.now()),
        "state": contest.state.value,
        "closes_at": _moment(contest.closes_at),
        "ends_at": _moment(contest.ends_at),
        "in_extra_time": contest.in_extra_time,
        "hidden": contest.standings_hidden,
        "void": standings.void,
        "started": len(standings.rows),
        "you": you,
    }


def own_status(
    contest: Contest, entrant: Entrant | None, puzzles: list[tuple[ContestPuzzle, Answer | None]]
) -> dict[str, Any]:
    """The part of a status that a board's page starts from. It reads no standings."""
    you = None
    if entrant and (began := entrant.started_at):
        solves = (answer.solved_at if answer else None for _, answer in puzzles)
        you = {
            "times_ms": [milliseconds(began, moment) if moment else None for moment in solves],
            "extra_minutes": entrant.extra_minutes,
            "deadline": _moment(entrant.deadline),
        }
    return {
        "now": _moment(timezone.now()),
        "state": contest.state.value,
        "void": [item.number for item, _ in puzzles if item.void],
        "you": you,
    }


def _moment(moment: datetime) -> str:
    return moment.isoformat(timespec="microseconds")
