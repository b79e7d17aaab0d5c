from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.catalog.clock import day_end, today
from puzzles.catalog.series import Series
from puzzles.drills.progress import tutorials_to_offer
from puzzles.engine.board import GRADES
from puzzles.engine.genre import Genre
from puzzles.genres import all_genres
from puzzles.play.agenda import Fixture, agenda_of
from puzzles.play.levels import LevelProgress, LevelState, level_map
from puzzles.play.models import Attempt, milliseconds
from puzzles.play.progress import unfinished_games
from puzzles.play.streaks import streak_of
from puzzles.rooms.quick_match import has_recent_players

GAMES_SHOWN = 2


@dataclass(frozen=True)
class GenreCard:
    """One genre on the home page. Its daily is the first of its fixtures."""

    genre: Genre
    fixtures: list[Fixture]
    ladder: list[LevelProgress]

    @property
    def next_level(self) -> LevelProgress | None:
        return next((rung for rung in self.ladder if rung.state is LevelState.OPEN), None)


@page
def home(request: HttpRequest) -> HttpResponse:
    player, day = current_player(request), today()
    agenda, streak = agenda_of(player), streak_of(player)
    is_regular = streak.best > 0 or Attempt.objects.of(player).solved().exists()
    if not is_regular:
        agenda = [each for each in agenda if each.series == Series.DAILY or each.attempt]
    left = [each for each in agenda if not each.solved]
    cards = [
        GenreCard(genre, [each for each in agenda if each.genre is genre], level_map(player, genre))
        for genre in all_genres()
    ]
    dailies = [each.attempt for each in agenda]
    games = unfinished_games(player, limit=len(dailies) + GAMES_SHOWN)
    context = {
        "today": day,
        "ms_left": milliseconds(timezone.now(), day_end(day)),
        "streak": streak,
        "is_regular": is_regular,
        "left": left,
        "next_up": min((each for each in left if each.is_ready), key=_urgency, default=None),
        "quick_match": has_recent_players(),
        "cards": cards,
        "tutorials": tutorials_to_offer(player),
        "unfinished": [game for game in games if game not in dailies][:GAMES_SHOWN],
    }
    return render(request, "home/home.html", context)


@page
def free_play(request: HttpRequest) -> HttpResponse:
    return render(request, "home/free_play.html", {"grades": GRADES})


def _urgency(fixture: Fixture) -> tuple[bool, bool]:
    """A game that is under way comes first, but a giant can wait for the day's puzzles."""
    return fixture.series == Series.GIANT, fixture.attempt is None
