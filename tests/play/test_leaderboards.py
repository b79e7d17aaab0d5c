import pytest

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.play import leaderboards
from puzzles.play.fairness import note_solutions_seen, reinstate, strike
from puzzles.play.leaderboards import histogram
from puzzles.play.models import Attempt
from tests.factories import (
    client_for,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_player,
    solve,
)
from tests.play.requests import hint, read, start


@pytest.fixture
def daily(db):
    return make_daily()


def board(api):
    return api.get(f"/api/v1/dailies/shakashaka/{today()}/leaderboard/").json()


def finish(daily, name, seconds):
    attempt = solve(make_daily_attempt(make_player(name), daily))
    Attempt.objects.filter(pk=attempt.pk).update(solve_ms=seconds * 1000)
    return attempt


def test_solves_rank_by_server_time_and_equal_times_share_a_rank(daily, django_assert_num_queries):
    slow, *_ = (finish(daily, *e) for e in [("cy", 95), ("al", 40), ("bo", 40), ("di", 61)])
    api = client_for(slow.player)
    board(api)

    with django_assert_num_queries(6):
        ranking = board(api)

    entries = [(entry["rank"], entry["name"], entry["is_you"]) for entry in ranking["entries"]]
    assert entries == [(1, "al", False), (1, "bo", False), (3, "di", False), (4, "cy", True)]
    assert (ranking["you"]["rank"], ranking["you"]["of"]) == (4, 4)
    assert sum(bar["count"] for bar in ranking["histogram"]) == 4


def test_only_the_fastest_are_listed(daily, monkeypatch):
    monkeypatch.setattr(leaderboards, "SHOWN", 2)
    slow, *_ = (finish(daily, *entry) for entry in [("cy", 60), ("al", 40), ("bo", 50)])

    ranking = board(client_for(slow.player))

    assert [entry["name"] for entry in ranking["entries"]] == ["al", "bo"]
    assert (ranking["total"], ranking["you"]["rank"]) == (3, 3)


def test_a_crowded_days_times_are_reused_but_a_new_solve_gets_its_rank(daily, monkeypatch):
    monkeypatch.setattr(leaderboards, "CROWDED", 2)
    finish(daily, "al", 40)
    board(client_for(finish(daily, "bo", 50).player))

    ranking = board(client_for(finish(daily, "cy", 60).player))

    assert (ranking["total"], len(ranking["entries"])) == (2, 3)
    assert (ranking["you"]["rank"], ranking["you"]["of"]) == (3, 3)


def as_guest(daily):
    return solve(make_daily_attempt(make_guest(), daily))


def with_a_hint(daily):
    attempt = make_daily_attempt(make_player(), daily)
    hint(client_for(attempt.player), attempt)
    return solve(attempt)


def from_the_calendar(daily):
    return solve(make_daily_attempt(make_player(), daily, on_the_day=False))


def opted_out(daily):
    return solve(make_daily_attempt(make_player(on_leaderboards=False), daily))


def in_a_blink(daily):
    return solve(make_daily_attempt(make_player(), daily), seconds=0)


def struck(daily):
    attempt = solve(make_daily_attempt(make_player(), daily))
    strike(Attempt.objects.all())
    return attempt


def after_seeing_the_solution(daily):
    curator = make_player(is_staff=True)
    note_solutions_seen(curator, [daily.puzzle])
    start(client_for(curator))
    return solve(curator.attempts.get())


def looking_up_the_solution_midway(daily):
    attempt = make_daily_attempt(make_player(is_staff=True), daily)
    note_solutions_seen(attempt.player, [daily.puzzle])
    return solve(attempt)


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (as_guest, "Sign up"),
        (with_a_hint, "without hints"),
        (from_the_calendar, "its own day"),
        (opted_out, "stay off"),
        (in_a_blink, "too fast"),
        (struck, "struck"),
        (after_seeing_the_solution, "as staff"),
        (looking_up_the_solution_midway, "as staff"),
    ],
)
def test_an_unranked_solve_is_told_why(daily, play, reason):
    ranking = board(client_for(play(daily).player))

    assert (ranking["entries"], ranking["you"]["rank"]) == ([], None)
    assert reason in ranking["you"]["reason"]


def test_staff_keep_a_rank_won_before_they_saw_the_solution(daily):
    attempt = finish(daily, "curator", 50)
    note_solutions_seen(attempt.player, [daily.puzzle])

    assert board(client_for(attempt.player))["you"]["rank"] == 1


def test_striking_and_reinstating_does_not_forget_a_seen_solution(daily):
    attempt = after_seeing_the_solution(daily)
    strike(Attempt.objects.all())
    reinstate(Attempt.objects.all())

    assert board(client_for(attempt.player))["you"]["rank"] is None


def test_staff_can_confirm_a_flagged_time(daily):
    attempt = in_a_blink(daily)
    reinstate(Attempt.objects.all())

    assert board(client_for(attempt.player))["you"]["rank"] == 1


def test_viewing_a_leaderboard_creates_nobody(db):
    assert board(client_for(None))["total"] == 0
    assert not User.objects.exists()


def test_one_very_slow_solve_does_not_flatten_the_histogram():
    bars = histogram([*range(20_000, 120_000, 1_000), 86_400_000], own_ms=35_000)

    assert [bar.count for bar in bars] == [0, 0, *[10] * 9, 11]
    assert [(bar.from_ms, bar.to_ms) for bar in bars if bar.has_you] == [(30_000, 40_000)]
    assert bars[-1].to_ms is None


def test_a_dailys_result_has_its_rank_streak_and_spoiler_free_text(daily):
    attempt = finish(daily, "al", 151)
    solve(make_daily_attempt(attempt.player, make_daily(days_ago=1)))

    result = read(client_for(attempt.player), attempt, "result/").json()

    assert (result["standing"]["rank"], result["streak"]["current"]) == (1, 2)
    assert result["share_text"].splitlines()[1:] == [
        "Solved in 2:31 with no hints",
        "🔥 2 days in a row",
        f"http://testserver/daily/shakashaka/{today()}/",
    ]
    assert result["next"]["request"] == {"genre": "tapa", "mode": "daily"}
