"""A player with something to show on every page."""

from puzzles.genres import genre_names
from puzzles.play.models import Mode
from puzzles.play.review import tally
from tests.factories import (
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_player,
    make_puzzle,
    play_through,
    solve,
    stock_level,
)


def add_history(player, days):
    """For each genre: the dailies of `days` ago beside a rival's, a level and an open game."""
    for genre in genre_names():
        for days_ago in days:
            daily = make_daily(genre, days_ago)
            solve(make_daily_attempt(player, daily), seconds=90 + days_ago)
            solve(make_daily_attempt(make_player(), daily), seconds=200)
        level = make_attempt(player, stock_level(genre, 1)[0], Mode.LEVEL, level=1)
        solved = play_through(level, pauses={1: 40, 4: 25})
        tally(solved)
        make_attempt(player, make_puzzle(genre))
    return solved
