from datetime import timedelta

import pytest
from django.utils import timezone

from puzzles.catalog.models import Pool, Puzzle, PuzzleStatus
from puzzles.curation.statistics import statistics_of
from puzzles.play.models import Attempt, Mode
from tests.factories import (
    client_for,
    get_pool,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    solution_changes,
    solve,
    stock,
)
from tests.play.requests import ATTEMPTS, give_up, hint, move, read, send, submit

pytestmark = pytest.mark.django_db

KIND = ("tapa", "6x6", "easy")
MINUTE = 60_000


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.localtime().replace(hour=9), tick=False)
    return lambda minutes: time_machine.shift(timedelta(minutes=minutes))


@pytest.fixture
def liked(wait, player):
    """A pool of which the player has solved one, with five in stock and a target of four."""
    first, *_ = stock(*KIND, count=6)
    Pool.objects.update(target=4)
    Puzzle.objects.filter(pk=first.pk).update(drawn_at=timezone.now())
    solve(make_attempt(player, first))
    return get_pool(*KIND)


@pytest.fixture
def spare(liked, api):
    return Attempt.objects.get(pk=kept(api)[0]["id"])


def kept(api):
    response = api.post("/api/v1/offline-games/")
    assert response.status_code == 200
    return [game["attempt"] for game in response.json()]


def finish_offline(api, attempt, minutes_ago):
    send(api, attempt, move(*solution_changes(attempt.puzzle), age_ms=minutes_ago * MINUTE))
    body = {"marks": attempt.puzzle.solution, "at_last_move": True}
    return api.post(f"{ATTEMPTS}{attempt.pk}/submit/", body).json()["attempt"]


def test_spare_boards_are_of_a_kind_that_the_player_likes_and_are_dealt_once(liked, api):
    games = kept(api)
    assert [(game["mode"], game["size"]) for game in games] == [("offline", "6x6")] * 2
    assert kept(api) == games
    assert liked.puzzles.in_stock().count() == 3
    for puzzle in liked.puzzles.all():
        assert str(puzzle.solution) not in str(games)


def test_a_crowd_shares_its_spare_boards_and_leaves_half_the_stock(liked, api):
    grids = [game["grid"] for game in kept(api)]
    played = liked.puzzles.earliest("pk")
    for _ in range(3):
        guest = make_guest()
        solve(make_attempt(guest, played))
        assert sorted(game["grid"] for game in kept(client_for(guest))) == sorted(grids)
    for _ in range(3):
        for game in kept(api):
            give_up(api, Attempt(pk=game["id"]))
    assert kept(api) == []
    assert liked.puzzles.in_stock().count() == 2


def test_a_spare_board_is_listed_as_it_reads_in_few_queries(
    liked, api, django_assert_max_num_queries
):
    kept(api)
    with django_assert_max_num_queries(14):
        games = kept(api)
    assert games == [api.get(f"{ATTEMPTS}{game['id']}/").json() for game in games]


def test_spare_boards_take_from_stock_at_a_limited_rate(liked, api, settings):
    rates = settings.REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] | {"offline_stock": "1/hour"}
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"DEFAULT_THROTTLE_RATES": rates}
    assert len(kept(api)) == 1


def test_a_withdrawn_spare_board_is_replaced_and_still_takes_its_moves(spare, api):
    Puzzle.objects.filter(pk=spare.puzzle_id).update(status=PuzzleStatus.RETIRED)
    games = kept(api)
    assert len(games) == 2
    assert str(spare.pk) not in [game["id"] for game in games]
    assert finish_offline(api, spare, minutes_ago=0)["solved"]


def test_open_solo_games_are_kept_and_no_daily_is_started(wait, player, api):
    make_daily("tapa")
    daily = make_daily_attempt(player, make_daily())
    make_attempt(player, daily.puzzle, Mode.RACE)
    make_attempt(player, daily.puzzle, Mode.COOP)
    assert [game["id"] for game in kept(api)] == [str(daily.pk)]


def test_an_unopened_spare_board_is_in_no_list_or_statistic(liked, api):
    def records():
        paths = [ATTEMPTS, f"{ATTEMPTS}?state=unfinished", "/api/v1/progress/"]
        return [api.get(path).json() for path in paths]

    before = records()
    spare = Attempt.objects.get(pk=kept(api)[0]["id"])
    assert read(api, spare).status_code == api.get(f"/play/{spare.pk}/").status_code == 200
    assert records() == before
    assert str(spare.pk).encode() not in api.get("/api/v1/me/export/").getvalue()
    assert str(spare.pk) not in api.get("/").text
    assert statistics_of(spare.puzzle).starts == 0


@pytest.mark.parametrize(
    "act",
    [
        lambda api, spare: send(api, spare, move(solution_changes(spare.puzzle)[0])),
        lambda api, spare: api.post(f"{ATTEMPTS}{spare.pk}/resume/"),
        hint,
        give_up,
        submit,
    ],
    ids=["move", "resume", "hint", "give up", "submit"],
)
def test_playing_turns_a_spare_board_into_free_play_that_begins_then(spare, api, wait, act):
    wait(30)
    assert act(api, spare).status_code == 200
    spare.refresh_from_db()
    assert (spare.mode, spare.counted, spare.started_at) == ("free", True, timezone.now())
    assert (spare.paused, spare.elapsed_ms) == (False, 0)


def test_a_casual_solve_made_offline_is_timed_to_its_last_move(spare, api, wait):
    wait(120)
    for action, minutes_ago in [("resume", 60), ("pause", 58), ("resume", 40)]:
        api.post(f"{ATTEMPTS}{spare.pk}/{action}/", {"age_ms": minutes_ago * MINUTE})
    assert finish_offline(api, spare, minutes_ago=37)["elapsed_ms"] == 5 * MINUTE
    assert [each["at_ms"] for each in read(api, spare, "moves/").json()["moves"]] == [
        5 * MINUTE
    ] * 2


def test_a_daily_solved_offline_is_timed_until_the_server_has_it(wait, player, api):
    daily = make_daily_attempt(player, make_daily(), started_at=timezone.now())
    wait(60)
    assert finish_offline(api, daily, minutes_ago=55)["elapsed_ms"] == 60 * MINUTE


def test_the_page_that_a_browser_keeps_is_the_same_for_everyone(api, client):
    page = api.get("/offline/app/en-gb/")
    assert page.text == client.get("/offline/app/en-gb/").text
    assert not page.cookies
    assert client.get("/offline/app/xx/").status_code == 404
