"""A contest's results as CSV, and a player's contests for their own export."""

import csv
from io import StringIO
from typing import Any
from unicodedata import normalize

from django.db.models import F

from accounts.models import User
from puzzles.clubs.contests.standings import Standings
from puzzles.clubs.models import Contest, Entrant

COLUMNS = ["place", "name", "points", "solved", "seconds", "unofficial", "extra_minutes"]
# Excel reads a file as UTF-8 only if it begins with this.
BYTE_ORDER_MARK = "\ufeff"


def results_csv(contest: Contest, standings: Standings) -> str:
    file = StringIO()
    writer = csv.writer(file)
    items = contest.puzzles.all()
    times = [f"puzzle_{item.number}_{'void' if item.void else 'seconds'}" for item in items]
    writer.writerow([*COLUMNS, *times, *([] if contest.club_id else ["account"])])
    writer.writerows(
        [
            row["place"],
            _as_text(row["name"]),
            row["points"],
            row["solved"],
            _seconds(row["time_ms"]),
            "yes" if row["unofficial"] else "no",
            row["extra_minutes"],
            *map(_seconds, row["times_ms"]),
            *([] if contest.club_id else [_as_text(row["account"])]),
        ]
        for row in standings.rows
    )
    return BYTE_ORDER_MARK + file.getvalue()


def export_contests(player: User) -> dict[str, Any]:
    """The moves of these games are among the player's attempts."""
    created = player.created_contests.order_by("created_at").values(
        "id", "title", "opens_at", "closes_at", "minutes", "cancelled", club_name=F("club__name")
    )
    entries = player.entrants.select_related("contest").order_by("pk")
    return {"contests_created": list(created), "contest_entries": [_entry(e) for e in entries]}


def _entry(entrant: Entrant) -> dict[str, Any]:
    answers = entrant.answers.order_by("puzzle__number")
    return {
        "contest": entrant.contest_id,
        "title": entrant.contest.title,
        "given_name": entrant.given_name,
        "started_at": entrant.started_at,
        "extra_minutes": entrant.extra_minutes,
        "unofficial": entrant.unofficial,
        "puzzles": list(
            answers.values(
                "attempt", "solved_at", points=F("puzzle__points"), void=F("puzzle__void")
            )
        ),
    }


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date."""
    plain = normalize("NFKC", name)
    is_formula = plain.startswith(("=", "+", "-", "@"))
    is_figure = name[:1].isdigit() and not any(char.isalpha() for char in name)
    return f"'{name}" if is_formula or is_figure else name


def _seconds(ms: int | None) -> str:
    return "" if ms is None else f"{ms / 1000:.3f}"
