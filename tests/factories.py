"""Real players, puzzles and games for tests. Puzzles come from the generators, by seed."""

from datetime import timedelta
from functools import cache
from itertools import count
from uuid import uuid4

from django.conf import settings
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.guests import remember_guest
from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.dailies import assign_daily
from puzzles.catalog.models import Pool, PuzzleSource, Slot
from puzzles.catalog.patterns import shown_by
from puzzles.catalog.stock import pool_for, store_puzzle
from puzzles.engine.board import Difficulty, Size, changes_between
from puzzles.engine.generation import generate
from puzzles.engine.guide import Kind
from puzzles.engine.recipe import Recipe, Style
from puzzles.engine.validation import blank_marks
from puzzles.genres import get_genre
from puzzles.play.attempts import create_attempt, get_attempt
from puzzles.play.models import Attempt, Board, Mode
from puzzles.play.moves import Gesture, store_moves
from puzzles.play.submit import submit

PASSWORD = "four corners make a diamond"

_player_numbers = count(1)


def make_player(name=None, **fields):
    name = name or f"player{next(_player_numbers)}"
    return User.objects.create_user(name, f"{name}@example.com", PASSWORD, **fields)


def make_guest():
    return User.objects.create_guest()


def client_for(player):
    """A test client that sends JSON, as this player or guest."""
    client = APIClient()
    client.default_format = "json"
    if player is not None and player.is_guest:
        session = client.session
        remember_guest(session, player)
        session.save()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    elif player is not None:
        client.force_login(player)
    return client


def sign_in(page, url, player):
    """Give a Playwright page this player's session on the site at `url`."""
    cookie = client_for(player).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])


def get_pool(genre="shakashaka", size=None, difficulty=None):
    """Size and difficulty default to the daily's."""
    rules = get_genre(genre)
    daily = rules.lineup.daily
    kind = Kind(
        Size.parse(size) if size else daily.size, Difficulty(difficulty or daily.difficulty)
    )
    return pool_for(rules, kind)


@cache
def generated(genre, kind, technique, number, style=Style.PLAIN):
    return generate(get_genre(genre), Recipe(*kind, technique, style=style), f"test {number}")


cached_shown_by = cache(shown_by)


def stock(
    genre="shakashaka", size=None, difficulty=None, *, count=1, technique=None, style="plain"
):
    """Add `count` new puzzles to a pool, and return them."""
    pool = get_pool(genre, size, difficulty)
    number, puzzles = pool.puzzles.count(), []
    while len(puzzles) < count:
        graded = generated(genre, pool.kind, technique, number, Style(style))
        shown = cached_shown_by(pool.rules, graded)
        if technique in (None, *shown.techniques):
            details = {"source": PuzzleSource.GENERATED, "style": style, "generator_version": 1}
            puzzle, is_new = store_puzzle(pool.rules, graded, pool=pool, shown=shown, **details)
            puzzles += [puzzle] * is_new
        number += 1
    return puzzles


def make_puzzle(genre="shakashaka", size=None, difficulty=None, *, technique=None):
    return stock(genre, size, difficulty, technique=technique)[0]


def stock_level(genre, number, count=1):
    level = get_genre(genre).lineup.levels[number - 1]
    size, difficulty = level.kind
    return stock(genre, str(size), difficulty, count=count, technique=level.technique)


def fill_only(pool, target):
    """Pause every other pool, so that a test's workers have just this one to fill."""
    Pool.objects.exclude(pk=pool.pk).update(paused=True)
    Pool.objects.filter(pk=pool.pk).update(target=target)


def shrink_series():
    """Make every challenge and giant an easy 6×6, which is composed in a moment."""
    Slot.objects.exclude(series="daily").update(rows=6, cols=6, difficulty="easy")


@cache
def symmetric(number):
    recipe = Recipe(Size(6, 6), Difficulty.EASY, options={"symmetry": True}, style=Style.COMPOSED)
    return generate(get_genre("tapa"), recipe, f"test {number}")


def stock_series(count=1):
    """Shrink the series, and stock Tapa boards that are fit for them."""
    shrink_series()
    pool = get_pool("tapa", "6x6", "easy")
    details = {"source": PuzzleSource.GENERATED, "pool": pool, "style": "composed"}
    return [
        store_puzzle(pool.rules, graded, shown=cached_shown_by(pool.rules, graded), **details)[0]
        for graded in map(symmetric, range(count))
    ]


def make_daily(genre="shakashaka", days_ago=0):
    stock(genre)
    return assign_daily(get_genre(genre), today() - timedelta(days=days_ago))


def make_attempt(player, puzzle=None, mode=Mode.FREE, **terms):
    """A race or a co-op attempt gets the flag that its room would set."""
    flags = {"contested": mode == Mode.RACE, "shared_board": mode == Mode.COOP}
    return create_attempt(player, puzzle or make_puzzle(), mode, **flags | terms)


def make_daily_attempt(player, daily, **terms):
    terms.setdefault("on_the_day", True)
    return create_attempt(player, daily.puzzle, Mode.DAILY, daily=daily, **terms)


def solution_changes(puzzle):
    """The (row, col, mark) changes that solve a blank board, in reading order."""
    return changes_between(blank_marks(puzzle.rules, puzzle.clues), puzzle.solution)


def backdate(attempt, seconds):
    start = timezone.now() - timedelta(seconds=seconds)
    Attempt.objects.filter(pk=attempt.pk).update(started_at=start)
    Board.objects.filter(pk=attempt.board_id, seq=0).update(moved_at=start)


def solve(attempt, seconds=90):
    """Have a solve accepted `seconds` after its start, and return the attempt afresh."""
    backdate(attempt, seconds)
    submit(attempt.player, attempt.pk, attempt.puzzle.solution)
    return get_attempt(attempt.player, attempt.pk)


def play_through(attempt, pauses=None):
    """Solve a mark a second, but wait `pauses[n]` seconds before move n, counting from 1."""
    changes = solution_changes(attempt.puzzle)
    waits = [(pauses or {}).get(n + 1, 1) for n in range(len(changes))]
    backdate(attempt, sum(waits))
    gestures = [
        Gesture(uuid4(), [change], age_ms=1000 * sum(waits[n + 1 :]))
        for n, change in enumerate(changes)
    ]
    store_moves(attempt.player, attempt.pk, gestures)
    submit(attempt.player, attempt.pk, attempt.puzzle.solution)
    return get_attempt(attempt.player, attempt.pk)
