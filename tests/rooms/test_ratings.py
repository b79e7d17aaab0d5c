from operator import call

import pytest
from openskill.models import PlackettLuce

from puzzles.play.fairness import note_solutions_seen
from puzzles.rooms import games, lobby
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import Game, Rating, Room
from puzzles.rooms.quick_match import find_match
from puzzles.rooms.tasks import tend_rooms
from tests.concurrency import at_once
from tests.factories import client_for, get_pool, make_guest, make_player, make_puzzle
from tests.rooms.helpers import (
    GENRE,
    act,
    finish,
    guests,
    let_pass,
    make_game,
    make_room,
    names,
    players,
    records,
    refusal,
    run_out_of_time,
    seen_by,
    stock_rooms,
)

pytestmark = pytest.mark.django_db


def race(*finishers):
    code = make_game("race", *finishers)
    for player in finishers:
        finish(player, code)
    return seen_by(finishers[0], code)


def test_a_race_moves_ratings_as_openskill_does():
    winner, loser = players(2)
    model = PlackettLuce()
    [won], [lost] = model.rate([[model.rating()], [model.rating()]])

    up, down = race(winner, loser)["game"]["entries"]

    assert (winner.ratings.get().mu, loser.ratings.get().mu) == (won.mu, lost.mu)
    assert up["rating"] == 1000 + up["rating_change"] > 1000 > down["rating"]
    assert records() == [(1, 1), (1, 0)]


def test_guests_are_left_out_of_the_rating():
    race(make_player(), make_guest())
    assert records() == []

    race(make_guest(), *players(2))
    assert records() == [(1, 1), (1, 0)]


def test_leaving_is_a_loss_and_a_race_without_a_solve_counts_for_nothing():
    host, friend = players(2)
    run_out_of_time(unsolved := make_game("race", host, friend))
    assert (seen_by(host, unsolved)["state"], records()) == ("finished", [])

    code = make_game("race", host, friend)
    lobby.leave(host, code)
    finish(friend, code)
    read_room(code)
    assert records() == [(1, 0), (1, 1)]


def test_a_host_cannot_win_by_removing_a_rival():
    host, rival = players(2)
    code = make_game("race", host, rival)

    response = act(host, code, "remove", {"member": seen_by(rival, code)["you"]["id"]})

    assert refusal(response) == (409, "game_running")


def test_a_race_on_a_brought_puzzle_is_unrated():
    host, friend = players(2)
    code = lobby.open_room_on(host, "race", make_puzzle()).code
    lobby.join(friend, code)
    games.start(host, code)
    let_pass(code, games.COUNTDOWN)
    finish(host, code)
    finish(friend, code)

    assert not seen_by(host, code)["game"]["rated"]
    assert records() == []


def test_staff_who_saw_the_solution_race_unrated():
    curator, friend = players(2)
    note_solutions_seen(curator, stock_rooms())
    code = make_room("race", curator, friend)

    assert not act(curator, code, "start").json()["game"]["rated"]


def test_staff_who_look_up_the_solution_mid_race_cannot_win_it():
    curator, rival = players(2)
    code = make_game("race", curator, rival)
    note_solutions_seen(curator, [read_room(code).game.puzzle])

    finish(curator, code)
    finish(rival, code)

    assert seen_by(rival, code)["state"] == "finished"
    assert records() == [(1, 0), (1, 1)]


@pytest.mark.django_db(transaction=True)
def test_a_timed_out_race_is_rated_once_however_many_look_at_it():
    host, friend = players(2)
    code = make_game("race", host, friend)
    finish(host, code)
    run_out_of_time(code)

    at_once(call, [tend_rooms] * 2 + [lambda: read_room(code)] * 4)

    assert records() == [(1, 1), (1, 0)]


@pytest.mark.django_db(transaction=True)
def test_simultaneous_finishes_get_distinct_places_and_one_rating_each():
    racers = players(4)
    code = make_game("race", *racers)

    at_once(lambda player: finish(player, code), racers * 2)

    assert Game.objects.get().settled_at, "the last solve settles it, with nobody looking"
    assert sorted(records()) == [(1, 0)] * 3 + [(1, 1)]
    winner = Rating.objects.get(wins=1).player
    assert names(seen_by(winner, code)["standings"])[0] == winner.display_name


@pytest.mark.django_db(transaction=True)
def test_simultaneous_joins_and_starts_make_one_game_with_distinct_seats():
    host, *others = guests(7)
    code = make_room("race", host)
    stock_rooms(3)

    at_once(lambda player: lobby.join(player, code), others)
    at_once(lambda player: games.start(player, code), [host] * 3)

    assert Game.objects.count() == 1
    assert [entry["seat"] for entry in seen_by(host, code)["game"]["entries"]] == [*range(1, 8)]


@pytest.mark.django_db(transaction=True)
def test_a_crowd_that_asks_for_a_match_at_once_is_paired_off():
    crowd, genre = guests(6), get_pool(GENRE).rules

    answers = at_once(lambda player: find_match(player, genre), crowd)
    rooms = [room or find_match(player, genre) for player, room in zip(crowd, answers, strict=True)]

    assert [room.members.count() for room in Room.objects.all()] == [2, 2, 2]
    assert all(read_room(room.code).member_of(p) for p, room in zip(crowd, rooms, strict=True))


def test_the_ladder_ranks_by_rating_and_hides_those_who_opted_out():
    shy, best, worst = make_player(on_leaderboards=False), *players(2)
    race(shy, best, worst)

    ladder = client_for(shy).get(f"/api/v1/ladder/{GENRE}/").json()

    assert names(ladder["entries"]) == names([best, worst])
    assert [rung["rank"] for rung in ladder["entries"]] == [1, 2]
    assert (ladder["you"]["rank"], ladder["you"]["wins"]) == (None, 1)
    assert client_for(worst).get(f"/api/v1/ladder/{GENRE}/").json()["you"]["rank"] == 2
    assert client_for(None).get("/api/v1/ladder/shakashaka/").json()["entries"] == []
    assert client_for(None).get("/api/v1/ladder/sudoku/").status_code == 404


def test_ratings_that_are_shown_as_equal_share_a_rank_on_the_ladder():
    racers = players(4)
    for racer, mu, points in zip(racers, (30, 28.01, 28, 20), (1200, 1120, 1120, 800), strict=True):
        Rating.objects.create(player=racer, genre=GENRE, mu=mu, sigma=8, points=points)

    ladder = client_for(racers[2]).get(f"/api/v1/ladder/{GENRE}/").json()

    assert [rung["rank"] for rung in ladder["entries"]] == [1, 2, 2, 4]
    assert ladder["you"]["rank"] == 2
