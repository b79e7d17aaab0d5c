from datetime import timedelta

import pytest
from drf_spectacular.generators import SchemaGenerator

from accounts.models import User
from puzzles.catalog.models import Pool, PuzzleStatus
from puzzles.rooms import lobby
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import MOST_MEMBERS, Room
from puzzles.rooms.presence import LEASE, LINGER, attend, depart
from puzzles.rooms.snapshots import GRACE
from tests.factories import client_for, make_daily, make_guest, make_puzzle
from tests.rooms.helpers import (
    CHOICES,
    act,
    attempt_of,
    finish,
    guests,
    host_of,
    let_pass,
    make_game,
    make_room,
    names,
    refusal,
    seen_by,
    start_next,
    stock_rooms,
)

pytestmark = pytest.mark.django_db

ROOMS = "/api/v1/rooms/"


def test_two_visitors_reach_a_shared_puzzle_over_http_alone():
    stock_rooms()
    host, friend = client_for(None), client_for(None)

    created = host.post(ROOMS, {"kind": "coop", **CHOICES})
    url = f"{ROOMS}{created.json()['code']}/"
    joined = friend.post(f"{url}join/").json()
    started = host.post(f"{url}start/").json()

    assert created.status_code == 201
    assert (joined["state"], len(joined["players"]), joined["attempt"]) == ("lobby", 2, None)
    assert started["state"] == "playing"
    ours = host.get(f"/api/v1/attempts/{started['attempt']}/").json()
    theirs = friend.get(f"/api/v1/attempts/{friend.get(url).json()['attempt']}/").json()
    assert ours["grid"] == theirs["grid"]
    assert (ours["seat"], theirs["seat"]) == (1, 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({**CHOICES}, "kind"),
        ({"kind": "daily", **CHOICES}, "kind"),
        ({"kind": "race"}, "needs a genre or a puzzle"),
        ({"kind": "race", **CHOICES, "genre": "sudoku"}, "not a genre"),
        ({"kind": "race", **CHOICES, "size": "40x40"}, "has no 40x40"),
        ({"kind": "race", **CHOICES, "difficulty": "expert"}, "not a difficulty"),
    ],
)
def test_a_bad_wish_names_its_fault_and_leaves_nothing_behind(body, cause):
    response = client_for(None).post(ROOMS, body)

    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Room.objects.exists()
    assert not User.objects.exists()


def test_an_unknown_code_is_not_found():
    assert refusal(act(None, "nosuchroom", "join")) == (404, "not_found")


def test_joining_twice_takes_one_seat():
    host, friend = guests(2)
    code = make_room("race", host, friend)

    assert names(act(friend, code, "join").json()["players"]) == names([host, friend])


def test_a_ninth_arrival_watches_until_a_seat_is_free():
    *eight, ninth = guests(9)
    code = make_room("race", *eight, ninth)
    assert names(seen_by(ninth, code)["spectators"]) == names([ninth])

    act(eight[3], code, "leave")

    assert seen_by(ninth, code)["you"]["seat"] == 4


def test_a_full_room_says_so():
    code = make_room("race", *guests(MOST_MEMBERS))

    assert refusal(act(None, code, "join")) == (409, "room_full")


def test_a_late_arrival_watches_this_game_and_plays_the_next():
    host, friend, late = guests(3)
    code = make_game("coop", host, friend)

    room = act(late, code, "join").json()
    assert (room["you"]["seat"], room["attempt"]) == (None, None)

    finish(host, code)
    start_next(host, code)
    assert attempt_of(late, code).board == attempt_of(host, code).board


@pytest.mark.parametrize("action", ["start", "end", "remove"])
def test_only_the_host_runs_the_room(action):
    host, friend, stranger = guests(3)
    code = make_room("coop", host, friend)

    for player in (friend, stranger, None):
        assert refusal(act(player, code, action, {"member": 1})) == (403, "not_host")


def test_nobody_starts_alone():
    host = make_guest()

    assert refusal(act(host, make_room("race", host), "start")) == (409, "too_few_players")


def test_a_repeated_start_changes_nothing():
    host, friend = guests(2)
    code = make_game("race", host, friend)
    stock_rooms()

    assert act(host, code, "start").json()["game"]["number"] == 1


def test_the_host_chooses_the_next_game_but_not_during_one():
    host, friend = guests(2)
    code = make_game("coop", host, friend)
    url, choices = f"{ROOMS}{code}/", {"kind": "race", "size": "12x12", "difficulty": "hard"}
    assert refusal(client_for(host).patch(url, choices)) == (409, "game_running")

    finish(host, code)

    assert refusal(client_for(friend).patch(url, choices)) == (403, "not_host")
    room = client_for(host).patch(url, choices).json()
    assert choices.items() <= room.items()
    assert (room["game"]["kind"], room["game"]["size"]) == ("coop", "6x6")
    other = client_for(host).patch(url, {"genre": "shakashaka"}).json()
    assert (other["size"], other["difficulty"]) == ("7x7", "hard")


def test_a_removed_player_sees_no_board_and_cannot_come_back():
    host, friend, pest = guests(3)
    code = make_game("coop", host, friend, pest)

    room = act(host, code, "remove", {"member": seen_by(pest, code)["you"]["id"]}).json()

    assert names(room["players"]) == names([host, friend])
    assert attempt_of(pest, code).closed
    assert seen_by(pest, code)["game"]["grid"] is None
    act(pest, code, "leave")
    assert refusal(act(pest, code, "join")) == (403, "removed")
    assert refusal(act(host, code, "remove", {"member": room["you"]["id"]})) == (409, "is_host")
    assert refusal(act(host, code, "remove", {"member": 10**30})) == (404, "not_found")


def test_the_role_passes_on_when_the_host_leaves():
    host, second, third = guests(3)
    code = make_room("race", host, second, third)

    act(host, code, "leave")
    assert host_of(code) == second

    lobby.leave(second, code)
    lobby.leave(third, code)
    lobby.join(host, code)
    assert host_of(code) == host


def test_a_reload_keeps_the_role_and_a_long_absence_loses_it():
    host, friend = guests(2)
    code = make_room("race", host, friend)
    attend(host, code)
    depart(read_room(code).host)
    let_pass(code, LINGER + timedelta(seconds=20))

    assert attend(friend, code).host.player == host
    assert seen_by(friend, code)["players"][0]["presence"] == "away"

    let_pass(code, GRACE)
    assert host_of(code) == host, "nobody is there to take over"
    assert attend(friend, code).host.player == friend


def test_a_host_who_only_ever_uses_plain_requests_is_never_counted_absent():
    host, friend = guests(2)
    code = make_room("race", host, friend)
    let_pass(code, 10 * GRACE)

    assert attend(friend, code).host.player == host


def test_someone_long_gone_is_left_out_of_the_next_game():
    host, friend, gone = guests(3)
    code = make_room("race", host, friend, gone)
    attend(gone, code)
    let_pass(code, LEASE + GRACE)

    start_next(host, code)

    assert names(seen_by(host, code)["game"]["entries"]) == names([host, friend])


def test_a_room_plays_a_brought_puzzle_once_and_then_its_pool():
    host, friend = guests(2)
    puzzle = make_puzzle()
    code = client_for(host).post(ROOMS, {"kind": "coop", "puzzle": puzzle.code}).json()["code"]
    assert act(friend, code, "join").json()["own_puzzle"]

    room = act(host, code, "start").json()

    assert room["game"]["grid"] == [list(row) for row in puzzle.grid]
    assert not room["own_puzzle"]


def test_a_room_cannot_open_a_daily_or_a_withdrawn_puzzle():
    host, friend = guests(2)
    wish = {"kind": "race", "puzzle": make_daily().puzzle.code}
    assert refusal(client_for(host).post(ROOMS, wish)) == (403, "puzzle_held")

    puzzle = make_puzzle()
    code = lobby.open_room_on(host, "race", puzzle).code
    lobby.join(friend, code)
    puzzle.status = PuzzleStatus.RETIRED
    puzzle.save()
    assert refusal(act(host, code, "start")) == (410, "withdrawn")


@pytest.mark.parametrize("kind", ["race", "coop"])
def test_an_empty_pool_is_hurried_and_the_room_waits(kind):
    host, friend = guests(2)
    code = make_room(kind, host, friend)

    response = act(host, code, "start")

    assert refusal(response) == (503, "pool_filling")
    assert response["Retry-After"]
    assert Pool.objects.filter(wanted_at__isnull=False).count() == 1
    assert seen_by(host, code)["state"] == "lobby"


@pytest.mark.parametrize("kind", ["race", "coop"])
def test_a_room_has_the_shape_that_the_schema_gives(kind):
    host, friend, late = guests(3)
    code = make_game(kind, host, friend)
    lobby.join(late, code)
    rooms = [seen_by(host, make_room(kind, host)), seen_by(late, code), seen_by(None, code)]
    finish(host, code)
    finish(friend, code)
    rooms.append(seen_by(host, code))
    components = SchemaGenerator().get_schema(public=True)["components"]["schemas"]

    def check(value, shape):
        if value is None:
            assert shape.get("nullable"), shape
        elif reference := shape.get("allOf", [shape])[0].get("$ref"):
            check(value, components[reference.rpartition("/")[2]])
        elif "properties" in shape:
            assert set(value) == set(shape["properties"]) == set(shape["required"])
            for name, part in shape["properties"].items():
                check(value[name], part)
        elif "items" in shape:
            for item in value:
                check(item, shape["items"])
        else:
            types = {"string": str, "integer": int, "number": float, "boolean": bool}
            assert type(value) is types[shape["type"]]
            assert value in shape.get("enum", [value])

    for room in rooms:
        check(room, components["Room"])


def test_a_rooms_times_are_in_utc_whatever_the_sites_zone(settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    code = make_game("race", *guests(2))

    started_at = seen_by(None, code)["game"]["started_at"]

    assert started_at == f"{read_room(code).game.started_at:%Y-%m-%dT%H:%M:%S.%f}Z"


def test_reading_a_room_takes_four_queries_however_full(django_assert_num_queries):
    host, *others = guests(8)
    code = make_game("race", host, *others)

    with django_assert_num_queries(4):
        seen_by(host, code)
