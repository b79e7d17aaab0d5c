import pytest

from accounts.merging import merge_guest
from puzzles.rooms.matching import COLLECT_WITHIN, PATIENCE
from puzzles.rooms.models import Ticket
from puzzles.rooms.tasks import tend_rooms
from tests.factories import client_for, make_player, stock
from tests.rooms.helpers import act, guests, names, refusal, seen_by

pytestmark = pytest.mark.django_db

URL = "/api/v1/quick-match/"


def ask(player, genre="tapa"):
    return client_for(player).post(URL, {"genre": genre}).json()["room"]


def test_two_who_wait_for_the_same_genre_share_a_race_room():
    ann, bob, other = guests(3)
    assert [ask(ann), ask(ann), ask(other, "shakashaka")] == [None] * 3

    code = ask(bob)

    assert ask(ann) == code
    room = seen_by(ann, code)
    assert (room["kind"], room["genre"], room["quick"]) == ("race", "tapa", True)
    assert names(room["players"]) == names([bob, ann])
    assert ask(ann) is None, "a match is handed over once"


def test_nobody_is_paired_with_someone_who_stopped_asking(time_machine):
    silent, cancelled, switched, newcomer = guests(4)
    ask(silent)
    time_machine.move_to(2 * PATIENCE)
    assert ask(cancelled) is None
    assert client_for(cancelled).delete(URL).status_code == 204
    assert ask(switched) is None
    ask(switched, "shakashaka")

    assert ask(newcomer) is None

    time_machine.shift(2 * COLLECT_WITHIN)
    tend_rooms()
    assert not Ticket.objects.exists()


def test_a_matched_race_starts_only_with_the_other_player_there():
    ann, bob = guests(2)
    stock("tapa")
    ask(ann)
    code = ask(bob)

    assert refusal(act(bob, code, "start")) == (409, "too_few_players")
    act(ann, code, "presence")
    assert act(bob, code, "start").json()["state"] == "countdown"


def test_a_match_survives_signing_in():
    (ann, bob), account = guests(2), make_player()
    ask(ann)
    code = ask(bob)

    merge_guest(ann.pk, account)

    assert ask(account) == code
