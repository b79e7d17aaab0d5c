"""Rooms and their people, for tests."""

from datetime import timedelta

from django.db.models import F

from puzzles.genres import get_genre
from puzzles.play.attempts import get_attempt
from puzzles.play.models import Attempt
from puzzles.play.submit import submit
from puzzles.rooms import games, lobby
from puzzles.rooms.api.serializers import serialize_room
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import Game, Member, Rating
from tests.factories import client_for, get_pool, make_guest, make_player, stock

GENRE, SIZE, DIFFICULTY = "tapa", "6x6", "easy"
CHOICES = {"genre": GENRE, "size": SIZE, "difficulty": DIFFICULTY}


def stock_rooms(count=1):
    return stock(GENRE, SIZE, DIFFICULTY, count=count)


def guests(count):
    return [make_guest() for _ in range(count)]


def players(count):
    return [make_player() for _ in range(count)]


def make_room(kind, host, *others):
    """Returns its code."""
    code = lobby.open_room(host, kind, get_genre(GENRE), *get_pool(**CHOICES).kind).code
    for player in others:
        lobby.join(player, code)
    return code


def make_game(kind, host, *others, unopened=()):
    """A room whose game is under way. All but the `unopened` have fetched their attempts."""
    code = make_room(kind, host, *others)
    start_next(host, code, unopened)
    return code


def start_next(host, code, unopened=()):
    stock_rooms()
    games.start(host, code)
    let_pass(code, games.COUNTDOWN)
    for entry in read_room(code).entries:
        if entry.attempt.player not in unopened:
            get_attempt(entry.attempt.player, entry.attempt_id)


def let_pass(code, time):
    """Move a room's game and leases into the past. Unlike a frozen clock, servers see it too."""
    earlier = {"started_at": F("started_at") - time, "closes_at": F("closes_at") - time}
    Game.objects.filter(room__code=code).update(**earlier)
    Attempt.objects.filter(entry__game__room__code=code).update(**earlier)
    Member.objects.filter(room__code=code).update(present_until=F("present_until") - time)


def run_out_of_time(code):
    let_pass(code, timedelta(hours=1))


def attempt_of(player, code):
    return read_room(code).entry_of(player).attempt


def finish(player, code):
    attempt = attempt_of(player, code)
    assert submit(player, attempt.pk, attempt.puzzle.solution).solved


def seen_by(player, code):
    return serialize_room(read_room(code), player)


def act(player, code, action, body=None):
    return client_for(player).post(f"/api/v1/rooms/{code}/{action}/", body)


def statuses(code):
    return [entry["status"] for entry in seen_by(None, code)["game"]["entries"]]


def records():
    """Races and wins, in the order in which the players were made."""
    return list(Rating.objects.order_by("player").values_list("races", "wins"))


def refusal(response):
    return response.status_code, response.json()["code"]


def names(people):
    return [
        person["name"] if isinstance(person, dict) else person.display_name for person in people
    ]


def host_of(code):
    return read_room(code).host.player
