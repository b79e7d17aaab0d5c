from puzzles.catalog.clock import today
from puzzles.engine.hints import patterns_of
from puzzles.play.models import Attempt, Mode, Stall
from tests.factories import (
    client_for,
    make_attempt,
    make_puzzle,
    solve,
)

PROGRESS = "/api/v1/progress/"


def test_progress_has_counts_and_times_for_each_kind(player, api, django_assert_num_queries):
    games = [(Mode.FREE, 90), (Mode.FREE, 30), (Mode.RACE, 50), (Mode.COOP, 5)]
    for mode, seconds in games:
        solved = solve(make_attempt(player, mode=mode))
        Attempt.objects.filter(pk=solved.pk).update(solve_ms=seconds * 1000)
    solve(make_attempt(player, counted=False))
    unfinished = make_attempt(player, make_puzzle("tapa"))
    api.get(PROGRESS)

    with django_assert_num_queries(6):
        progress = api.get(PROGRESS).json()

    assert progress["records"] == [
        {
            "genre": "shakashaka",
            "size": "7x7",
            "difficulty": "easy",
            "count": 4,
            "best_ms": 30_000,
            "median_ms": 50_000,
        }
    ]
    assert progress["solves_by_day"] == {str(today()): 4}
    assert [game["id"] for game in progress["unfinished"]] == [str(unfinished.pk)]


def test_costs_join_stalls_stored_without_a_pattern_and_break_ties_by_count_then_name(api, attempt):
    genre = attempt.puzzle.rules
    basic = {each.name for each in genre.techniques} & {each.name for each in patterns_of(genre)}
    first, second, third = sorted(basic)[:3]
    stalls = [(second, second, 60), (first, "", 60), (third, "", 30), (third, third, 30)]
    for technique, pattern, ms in stalls:
        Stall.objects.create(attempt=attempt, technique=technique, pattern=pattern, duration_ms=ms)

    costs = api.get(PROGRESS).json()["costly_techniques"]

    assert [(cost["pattern"]["name"], cost["stalls"], cost["total_ms"]) for cost in costs] == [
        (third, 2, 60),
        (first, 1, 60),
        (second, 1, 60),
    ]


def test_a_visitor_has_empty_progress(db):
    progress = client_for(None).get(PROGRESS).json()

    assert (progress["solved"], progress["streak"]) == (0, {"current": 0, "best": 0})
