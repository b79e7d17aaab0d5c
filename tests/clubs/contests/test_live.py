import json
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

import pytest
from django.db import connection, connections
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from puzzles.clubs.contests import consumers, controls, entries
from puzzles.clubs.models import Contest
from puzzles.play.models import Attempt
from tests.clubs.contests.helpers import Person, School
from tests.rooms.sockets import TIMEOUT, cookie_of


def listen(url, contest, person):
    address = f"{url.replace('http', 'ws', 1)}/ws/{contest}/?standings"
    cookie = {"Cookie": cookie_of(person.user)}
    return connect(address, origin=url, additional_headers=cookie, proxy=None)


def hear(socket, condition):
    deadline = monotonic() + TIMEOUT
    while not condition(frame := json.loads(socket.recv(deadline - monotonic()))):
        pass
    return frame


def first_row(url, contest, person):
    with listen(url, contest, person) as socket:
        return hear(socket, lambda frame: frame["type"] == "standings")["standings"][0]


def test_a_socket_follows_the_standings_until_its_member_is_removed(server_url, monkeypatch):
    monkeypatch.setattr(consumers, "SHORTEST_GAP_SECONDS", 0)
    school = School()
    contest, ada = school.hold(), school.enrol("Ada")
    with pytest.raises(InvalidStatus), listen(server_url, contest, Person()):
        pass
    with listen(server_url, contest, ada) as socket:
        assert hear(socket, lambda frame: frame["type"] == "status")["you"] is None
        ada.submit(ada.start(contest)[0])
        hear(socket, lambda frame: [row["points"] for row in frame.get("standings", [])] == [1])
        school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=7)
        hear(socket, lambda frame: frame["type"] == "status" and frame["you"]["extra_minutes"])
        assert first_row(server_url, contest, school.enrol("Ben"))["extra_minutes"] is None
        assert first_row(server_url, contest, school.teacher)["extra_minutes"] == 7
        school.teacher.client.delete(f"/api/v1/clubs/{school.club.code}/members/{ada.seat.pk}/")
        with pytest.raises(ConnectionClosed, match="4404"):
            hear(socket, lambda frame: False)


def test_double_starts_during_an_extension_all_get_its_end(transactional_db):
    school = School()
    school.hold(closes=30)
    pupils, contest = [school.enrol(f"Pupil {n}") for n in range(4)], Contest.objects.get()

    def act(pupil):
        try:
            if pupil is None:
                member = pupils[0].seat.pk
                return controls.give_extra_time(contest.pk, school.teacher.user, 5, member)
            return entries.start(contest.pk, pupil.user)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(9 if connection.vendor == "postgresql" else 3) as pool:
        answers = list(pool.map(act, [*pupils, None, *pupils]))
    assert answers[:4] == answers[5:]
    contest.refresh_from_db()
    assert contest.ends_at > contest.closes_at
    assert list(Attempt.objects.values_list("reopens_at", flat=True)) == [contest.ends_at] * 8
