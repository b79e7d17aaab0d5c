"""A club's own rankings: the site's, among its members and under their names in the club."""

from dataclasses import replace
from datetime import date
from typing import TypeVar

from accounts.models import User
from puzzles.catalog.series import Series
from puzzles.clubs.models import Club, Membership
from puzzles.engine.genre import Genre
from puzzles.play.leaderboards import Leaderboard, Players, RankedSolve, leaderboard
from puzzles.play.monthly_table import MonthlyTable, Score, monthly_table

Row = TypeVar("Row", RankedSolve, Score)


def day_table(viewer: Membership, genre: Genre, series: Series, day: date) -> Leaderboard:
    table = leaderboard(viewer.user, genre, day, series, players_in(viewer.club))
    return replace(table, entries=_renamed(table.entries, viewer.club))


def month_table(viewer: Membership, genre: Genre, series: Series, month: date) -> MonthlyTable:
    table = monthly_table(viewer.user, genre, month, players_in(viewer.club), series)
    entries = _renamed(table.entries, viewer.club)
    return replace(table, entries=entries, you=next((row for row in entries if row.is_you), None))


def players_in(club: Club) -> Players:
    return User.objects.filter(club_memberships__club=club)


def _renamed(rows: list[Row], club: Club) -> list[Row]:
    given = dict(club.memberships.exclude(given_name="").values_list("user", "given_name"))
    names = [given.get(row.player_id, row.display_name) for row in rows]
    return [
        replace(row, name=name, display_name=name) for row, name in zip(rows, names, strict=True)
    ]
