from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.catalog.clock import day_end, today
from puzzles.drills.progress import tutorials_to_offer
from puzzles.engine.board import GRADES
from puzzles.engine.genre import Genre
from puzzles.genres import all_genres
from puzzles.play.levels import LevelProgress, LevelState, level_map
from puzzles.play.models import Attempt, milliseconds
from puzzles.play.progress import unfinished_games
from puzzles.play.start import daily_attempt
from puzzles.play.streaks import streak_of

GAMES_SHOWN = 2


@dataclass(frozen=True)
class GenreCard:
    """One genre on the home page. `attempt` is the player's at today's daily."""

    genre: Genre
    attempt: Attempt | None
    ladder: list[LevelProgress]

    @property
    def next_level(self) -> LevelProgress | None:
        return next((rung for rung in self.ladder if rung.state is LevelState.OPEN), None)


@page
def home(request: HttpRequest) -> HttpResponse:
    player, day = current_player(request), today()
    cards = [
        GenreCard(genre, daily_attempt(player, genre, day), level_map(player, genre))
        for genre in all_genres()
    ]
    dailies = [card.attempt for card in cards]
    games = unfinished_games(player, limit=len(dailies) + GAMES_SHOWN)
    context = {
        "today": day,
        "ms_left": milliseconds(timezone.now(), day_end(day)),
        "streak": streak_of(player),
        "cards": cards,
        "tutorials": tutorials_to_offer(player),
        "unfinished": [game for game in games if game not in dailies][:GAMES_SHOWN],
    }
    return render(request, "home/home.html", context)


@page
def free_play(request: HttpRequest) -> HttpResponse:
    return render(request, "home/free_play.html", {"grades": GRADES})
