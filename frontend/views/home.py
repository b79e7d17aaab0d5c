from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.guests import current_player
from accounts.models import User
from frontend.views.page import page
from puzzles.catalog.clock import day_end, today
from puzzles.engine.genre import Genre
from puzzles.genres import all_genres
from puzzles.play.levels import LevelProgress, LevelState, level_map
from puzzles.play.models import Attempt, milliseconds
from puzzles.play.progress import unfinished_games
from puzzles.play.start import daily_attempt
from puzzles.play.streaks import streak_of

GAMES_SHOWN = 2


@dataclass(frozen=True)
class Shelf:
    """One genre on the home page. `attempt` is the player's at today's daily."""

    genre: Genre
    attempt: Attempt | None
    ladder: list[LevelProgress]

    @property
    def next_rung(self) -> LevelProgress | None:
        return next((rung for rung in self.ladder if rung.state is LevelState.OPEN), None)


@page
def home(request: HttpRequest) -> HttpResponse:
    player, day = current_player(request), today()
    shelves = [_shelf(player, genre, day) for genre in all_genres()]
    dailies = [shelf.attempt for shelf in shelves]
    games = unfinished_games(player, limit=len(dailies) + GAMES_SHOWN)
    context = {
        "today": day,
        "ms_left": milliseconds(timezone.now(), day_end(day)),
        "streak": streak_of(player),
        "shelves": shelves,
        "unfinished": [game for game in games if game not in dailies][:GAMES_SHOWN],
    }
    return render(request, "site/home.html", context)


def _shelf(player: User | None, genre: Genre, day: date) -> Shelf:
    return Shelf(genre, daily_attempt(player, genre, day), level_map(player, genre))
