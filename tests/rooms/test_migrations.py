import pytest
from django.core.management import call_command

from puzzles.play.models import Attempt
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import OPEN_WITHIN
from tests.factories import make_attempt
from tests.rooms.helpers import (
    act,
    finish,
    let_pass,
    make_game,
    players,
    records,
    run_out_of_time,
    seen_by,
    statuses,
)


@pytest.mark.django_db(transaction=True)
def test_games_from_before_statuses_were_stored_keep_their_meaning():
    winner, quitter, idler = players(3)
    codes = [make_game(kind, winner, quitter, idler) for kind in ("race", "race", "coop", "coop")]
    past_race, race, past_coop, coop = codes
    for code in codes:
        act(quitter, code, "resign")
    for code in (past_race, race, past_coop):
        finish(winner, code)
    run_out_of_time(past_race)
    let_pass(race, 2 * OPEN_WITHIN)
    before = [seen_by(winner, code)["game"] for code in codes]

    call_command("migrate", "rooms", "0001", verbosity=0)
    call_command("migrate", verbosity=0)

    assert [seen_by(winner, code)["game"] for code in codes] == before
    assert [statuses(code) for code in (past_race, race, past_coop, coop)] == [
        ["solved", "resigned", "timed_out"],
        ["solved", "resigned", "playing"],
        ["solved", "resigned", "solved"],
        ["playing", "resigned", "playing"],
    ]
    run_out_of_time(race)
    read_room(race)
    assert records() == [(2, 2), (2, 0), (2, 0)]


@pytest.mark.django_db(transaction=True)
def test_attempts_from_before_flags_were_stored_get_those_of_their_mode():
    host, friend = players(2)
    make_attempt(host)
    for kind in ("race", "coop"):
        make_game(kind, host, friend)
    flags = Attempt.objects.values_list("mode", "contested", "shared_board")
    expected = {("free", False, False), ("race", True, False), ("coop", False, True)}
    assert set(flags.all()) == expected

    call_command("migrate", "play", "0005", verbosity=0)
    call_command("migrate", verbosity=0)

    assert set(flags.all()) == expected
