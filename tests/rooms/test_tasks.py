from datetime import timedelta

import pytest
from django.conf import settings

from puzzles.play.models import Attempt
from puzzles.rooms.models import Rating, Room
from puzzles.rooms.presence import attend
from puzzles.rooms.tasks import CLOSED_ROOMS_KEPT, IDLE_AFTER, UNFINISHED_IDLE_AFTER, tend_rooms
from tests.factories import make_guest, make_player
from tests.rooms.helpers import (
    act,
    attempt_of,
    finish,
    guests,
    make_game,
    make_room,
    refusal,
    run_out_of_time,
    seen_by,
)

pytestmark = pytest.mark.django_db

A_MINUTE = timedelta(minutes=1)


def test_beat_tends_the_rooms():
    assert tend_rooms.name in [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]


def test_an_idle_room_closes_and_one_with_a_visitor_stays_open(time_machine):
    host = make_guest()
    idle, visited = make_room("race", host), make_room("race", host)
    time_machine.move_to(IDLE_AFTER + A_MINUTE)
    attend(host, visited)

    tend_rooms()

    assert (seen_by(host, idle)["state"], seen_by(host, visited)["state"]) == ("closed", "lobby")
    assert refusal(act(None, idle, "join")) == (409, "room_closed")


def test_an_unfinished_board_is_kept_for_days_and_its_marks_for_good(time_machine):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)

    time_machine.move_to(UNFINISHED_IDLE_AFTER - A_MINUTE)
    tend_rooms()
    assert seen_by(ann, code)["state"] == "playing"

    time_machine.shift(2 * A_MINUTE)
    tend_rooms()
    assert seen_by(ann, code)["state"] == "closed"
    assert attempt_of(ann, code).closed

    time_machine.shift(CLOSED_ROOMS_KEPT + A_MINUTE)
    tend_rooms()
    assert (Room.objects.count(), Attempt.objects.count()) == (0, 2)


def test_a_race_that_everyone_walked_away_from_is_still_rated():
    ann, bob = make_player(), make_player()
    code = make_game("race", ann, bob)
    finish(ann, code)
    run_out_of_time(code)

    tend_rooms()

    assert Rating.objects.get(wins=1).player == ann
