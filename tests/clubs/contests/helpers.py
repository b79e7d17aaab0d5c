from datetime import timedelta

from django.utils import timezone

from puzzles.clubs.models import Club
from puzzles.play.models import Attempt
from tests.factories import client_for, make_guest, make_player, stock

KIND = {"genre": "tapa", "size": "6x6", "difficulty": "easy"}


def stock_kind(count):
    return stock(*KIND.values(), count=count)


def terms(opens=0, closes=60, minutes=30, puzzles=(KIND, KIND), **more):
    """`opens` and `closes` are minutes from now."""
    now = timezone.now()
    return {
        "title": "Friday cup",
        "opens_at": (now + timedelta(minutes=opens)).isoformat(),
        "closes_at": (now + timedelta(minutes=closes)).isoformat(),
        "minutes": minutes,
        "puzzles": list(puzzles),
        **more,
    }


class Person:
    """A player, and the calls of the contests' API."""

    def __init__(self, user=None):
        self.user = user or make_guest()
        self.client = client_for(self.user)

    def get(self, path):
        return self.client.get(f"/api/v1/{path}/")

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}/", body)

    def start(self, contest):
        response = self.post(f"{contest}/start")
        assert response.status_code == 200, response.json()
        return [f"attempts/{attempt}" for attempt in response.json()["attempts"]]

    def submit(self, attempt):
        puzzle = Attempt.objects.get(pk=attempt.split("/")[1]).puzzle
        return self.post(f"{attempt}/submit", marks=puzzle.solution)

    def report(self, contest):
        return self.get(f"{contest}/standings").json()

    def table(self, contest, *columns):
        columns = columns or ("place", "name", "points")
        return [tuple(row[key] for key in columns) for row in self.report(contest)["standings"]]


class School:
    """A club and its organiser."""

    def __init__(self):
        self.club = Club.objects.create(name="Class 5")
        self.path = f"clubs/{self.club.code}/contests"
        self.teacher = self.enrol("Teacher", make_player(), is_organiser=True)

    def enrol(self, name, user=None, **fields):
        person = Person(user)
        person.seat = self.club.memberships.create(user=person.user, given_name=name, **fields)
        return person

    def hold(self, **given):
        """Make a contest, and return its path."""
        body = terms(**given)
        stock_kind(sum("genre" in puzzle for puzzle in body["puzzles"]))
        response = self.teacher.post(self.path, **body)
        assert response.status_code == 201, response.json()
        return f"contests/{response.json()['id']}"


def refusal(response):
    return response.status_code, response.json()["code"]
