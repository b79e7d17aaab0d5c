"""Three days in the life of a site. This script runs on a release's code, not on today's.

    python history.py RECORD.json

It fills the data folder through the release's own pages, API and test factories, and so may use
only what every release has. The record holds each player's cookies, what the release answered them,
and the names of a few games and rooms.
"""

# ruff: noqa: E402

import json
import os
import sys
from datetime import timedelta
from pathlib import Path

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "shakaserver.settings"
django.setup()

from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.models import Pool
from puzzles.curation import tasks
from puzzles.curation.models import Import, Outlier
from puzzles.play.tasks import tally_stalls
from tests.curation.helpers import NOT_UNIQUE, UNREADABLE, at, link, unstored
from tests.factories import PASSWORD, make_daily, stock, stock_level
from tests.support.players import solution_of, solving_moves

GENRES = ("shakashaka", "tapa")
SMALL = {"genre": "tapa", "size": "6x6", "difficulty": "easy"}


class Visitor:
    def __init__(self, clock, name=None):
        """With a name they sign up. Without one, their first write makes them a guest."""
        self.clock = clock
        self.browser = Client(headers={"Host": "127.0.0.1"})
        self.browser.get("/")
        if name:
            self.sign_up(name)

    def sign_up(self, name):
        fields = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
        self.send_form("/accounts/signup/", **fields)

    def send_form(self, path, **fields):
        response = self.browser.post(path, fields)
        assert response.status_code == 302, response.text
        return response.url

    def call(self, method, path, body=None):
        data = json.dumps(body) if body else ""
        response = self.browser.generic(method, f"/api/v1/{path}", data, "application/json")
        assert response.status_code < 300, (path, response.text)
        return response.json()

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, body)

    def start(self, mode, **terms):
        return self.post("attempts/", mode=mode, **terms)["id"]

    def mark(self, game, count=2):
        """Makes the next few right moves, a second apart."""
        for move in solving_moves(self.get(f"attempts/{game}/"))[:count]:
            self.clock.shift(1)
            self.post(f"attempts/{game}/moves/", moves=[move])
        return game

    def hint(self, game):
        self.post(f"attempts/{game}/hint/")
        return game

    def solve(self, game, pause=40):
        """A player's pauses differ, or lists that are sorted by time would have ties."""
        self.mark(game)
        self.clock.shift(pause)
        self.mark(game, 1)
        marks = solution_of(self.get(f"attempts/{game}/"))
        assert self.post(f"attempts/{game}/submit/", marks=marks)["solved"]
        return game

    def game_in(self, room):
        return self.get(f"rooms/{room}/")["attempt"]


def play_dailies(clock, ada, bob, guest):
    """Ada has a streak of three days, and the guest one of two. Bob takes a hint on Tapa."""
    for day in range(3):
        clock.shift(timedelta(days=1))
        for genre in GENRES:
            make_daily(genre)
        ada.solve(ada.start("daily", genre="shakashaka"), pause=60 + 9 * day)
        if day:
            guest.solve(guest.start("daily", genre="shakashaka"), pause=90 + 7 * day)
    bob.solve(bob.start("daily", genre="shakashaka"), pause=30)
    bob.solve(bob.hint(bob.start("daily", genre="tapa")))
    bob.mark(bob.start("daily", genre="shakashaka", date=str(yesterday())))
    return {"daily": ada.mark(ada.start("daily", genre="tapa"))}


def play_alone(ada, guest):
    stock(**SMALL, count=9)
    stock_level("shakashaka", 1)
    stock_level("shakashaka", 2)
    guest.solve(guest.start("level", genre="shakashaka", level=1), pause=23)
    guest.mark(guest.start("level", genre="shakashaka", level=2))
    ada.solve(ada.start("practice", genre="tapa", technique="ring"), pause=47)
    ada.start("practice", genre="tapa", technique="ring")
    solved = ada.solve(ada.start("free", **SMALL), pause=53)
    ada.call("PUT", f"attempts/{solved}/vote/", {"liked": True})
    ada.post(f"attempts/{solved}/report/", reason="grade", note="Trop facile, 簡単すぎる")
    ada.call("PATCH", "me/", {"preferences": {"theme": "dark", "pointer_style": "cycle"}})
    return {"solved": solved, "hinted": guest.hint(guest.mark(guest.start("free", **SMALL)))}


def curate(cora, bob):
    """Cora imports a collection, and Bob plays from it and brings a puzzle of his own."""
    curator = User.objects.get(username="cora")
    curator.is_staff = True
    curator.save()
    curator.groups.add(Group.objects.get(name="Curators"))
    curator.user_permissions.add(Permission.objects.get(codename="view_user"))
    links = [link(unstored(number=number).grid) for number in (900, 901)]
    report = cora.send_form(
        at("curation_import_add"),
        text="\n".join([*links, NOT_UNIQUE, UNREADABLE]),
        credit="Émile",
        collection_name="Old favourites",
        keep_together="on",
    )
    batch = Import.objects.get()
    while batch.finished_at is None:
        tasks.run_import(batch.pk)
        batch.refresh_from_db()
    collected = batch.items.get(number=1).puzzle
    bob.solve(bob.start("puzzle", puzzle=collected.code), pause=101)
    study = at("catalog_puzzle_change", collected.pk)
    assert cora.browser.get(study).status_code == 200
    cora.send_form(at("catalog_puzzle_trial", collected.pk))
    cora.send_form(
        at("catalog_puzzle_changelist"), action="verify", index=0, _selected_action=collected.pk
    )
    tasks.verify_puzzles()
    Outlier.objects.create(puzzle=collected, solves=5, median_ms=9000, usual_ms=3000, factor=3)

    own = {"genre": "tapa", "grid": unstored(number=902).grid, "title": "Bob’s first"}
    check = bob.post("own-puzzles/", text=json.dumps(own))["id"]
    tasks.check_own_puzzles()
    code = bob.get(f"own-puzzles/{check}/")["code"]
    bob.mark(bob.start("puzzle", puzzle=code))
    return {"import": report, "study": study, "collected": collected.code, "own": code}


def open_room(kind, host, *others):
    room = host.post("rooms/", kind=kind, **SMALL)["code"]
    for player in others:
        player.post(f"rooms/{room}/join/")
    return room


def start_game(room, host, *others):
    """Everyone makes a move or two."""
    stock(**SMALL)
    host.post(f"rooms/{room}/start/")
    host.clock.shift(5)
    for player in (host, *others):
        player.mark(player.game_in(room))
    return room


def finish_games_together(ada, bob, guest):
    race = start_game(open_room("race", ada, bob, guest), ada, bob, guest)
    ada.solve(ada.game_in(race))
    bob.solve(bob.game_in(race), pause=17)
    guest.post(f"rooms/{race}/resign/")
    coop = start_game(open_room("coop", bob, guest), bob, guest)
    guest.solve(guest.game_in(coop))
    return {"race": race, "coop": coop, "lobby": open_room("race", guest, bob)}


def begin_games_together(ada, bob, guest):
    return {
        "running_coop": start_game(open_room("coop", ada, guest), ada, guest),
        "running_race": start_game(open_room("race", bob, ada), bob, ada),
    }


def answers_to(player, rooms):
    paths = ["me/", "progress/", "attempts/", "ladder/tapa/", "levels/shakashaka/"]
    paths += [f"rooms/{room}/" for room in rooms]
    paths += [f"dailies/{genre}/{today()}/leaderboard/" for genre in GENRES]
    for game in player.get("attempts/")["results"]:
        parts = ["", "result/" if game["solved"] else "moves/"]
        paths += [f"attempts/{game['id']}/{part}" for part in parts]
    return {path: player.get(path) for path in paths}


def today():
    return timezone.localdate()


def yesterday():
    return today() - timedelta(days=1)


def live_through():
    now = timezone.now()
    with time_machine.travel(now - timedelta(days=3, hours=1)) as clock:
        ada, cora = Visitor(clock, "ada"), Visitor(clock, "cora")
        bob, guest = Visitor(clock), Visitor(clock)
        games = play_dailies(clock, ada, bob, guest) | play_alone(ada, guest)
        bob.sign_up("bob")
        desk = curate(cora, bob)
        rooms = finish_games_together(ada, bob, guest)
        clock.move_to(now - timedelta(minutes=2))
        rooms |= begin_games_together(ada, bob, guest)
        cora.post("quick-match/", genre="tapa")
        tally_stalls()
        # No worker of a test then spends its time on filling them.
        Pool.objects.update(paused=True)
        players = {"ada": ada, "bob": bob, "guest": guest}
        return {
            "today": str(today()),
            "games": games,
            "rooms": rooms,
            "desk": desk,
            "answers": {name: answers_to(each, rooms.values()) for name, each in players.items()},
            "cookies": {
                name: {cookie.key: cookie.value for cookie in each.browser.cookies.values()}
                for name, each in (players | {"cora": cora}).items()
            },
        }


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    record = live_through() | {"code": sys.modules["shakaserver"].__file__}
    Path(sys.argv[1]).write_text(json.dumps(record), encoding="utf-8")
