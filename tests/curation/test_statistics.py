from puzzles.catalog.clock import today
from puzzles.curation import feedback
from puzzles.curation.models import Outlier
from puzzles.curation.statistics import PuzzleStatistics, statistics_of
from puzzles.play.leaderboards import leaderboard
from puzzles.play.models import Mode
from tests.curation.helpers import act, at, logged, told
from tests.factories import (
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_player,
    make_puzzle,
    solve,
    stock,
)


def time_of(player, puzzle, seconds, **terms):
    attempt = make_attempt(player, puzzle, **terms)
    attempt.solved_at, attempt.solve_ms = attempt.started_at, 1000 * seconds
    attempt.save()
    return attempt


def test_a_record_counts_real_games_and_times_only_unaided_ones(player):
    puzzle = make_puzzle()
    feedback.vote(time_of(player, puzzle, 10), True)
    feedback.vote(time_of(make_player(), puzzle, 30), False)
    time_of(player, puzzle, 900, hints_used=5)
    time_of(player, puzzle, 900, mode=Mode.COOP)
    time_of(player, puzzle, 900, counted=False)
    make_attempt(player, puzzle)

    record = statistics_of(puzzle)

    assert record == PuzzleStatistics(
        starts=5, solves=4, median_ms=20_000, mean_hints=1, likes=1, dislikes=1
    )
    assert record.solve_rate == 80


def test_puzzles_far_from_their_grades_time_are_listed_once_they_have_enough_solves(
    desk, player, worker
):
    times = [[240] * 5, [20] * 5, [900] * 4, [70] * 5, [60], [60], [50]]
    slow, quick, *_ = puzzles = stock("tapa", "6x6", "easy", count=len(times))
    for puzzle, solves in zip(puzzles, times, strict=True):
        for seconds in solves:
            time_of(player, puzzle, seconds)

    with worker():
        desk.post(at("curation_outlier_measure"))

    assert dict(Outlier.objects.values_list("puzzle", "factor")) == {slow.pk: 4, quick.pk: 3}
    page = desk.get(at("curation_outlier_changelist")).text
    assert page.index("4.0× slower") < page.index("3.0× quicker")
    assert "Asked to measure" in desk.get(at("curation_action_changelist")).text


def test_staff_strike_a_result_and_clear_a_flagged_one(desk):
    daily = make_daily()
    honest = solve(make_daily_attempt(make_player("honest"), daily))
    flagged = solve(make_daily_attempt(make_player("swift"), daily), seconds=0)
    listed = desk.get(
        at("curation_result_changelist"), {"exclusion__exact": "too_fast", "genre": daily.genre}
    )
    assert [result.pk for result in listed.context["cl"].result_list] == [flagged.pk]

    act(desk, "curation_result", "strike", [honest])
    act(desk, "curation_result", "reinstate", [flagged], query="?exclusion__exact=too_fast")

    assert [entry.name for entry in leaderboard(None, daily.puzzle.rules, today()).entries] == [
        "swift"
    ]
    assert logged() == ["Struck.", "Reinstated."]


def test_a_result_stands_only_if_it_is_on_its_leaderboard(desk):
    daily, spare = make_daily(), make_puzzle()
    solve(make_daily_attempt(make_player(), daily))
    desk.post(at("catalog_daily_day", daily.genre, daily.date), {"pin": spare.pk, "confirmed": ""})
    daily.refresh_from_db()
    solve(make_daily_attempt(make_player(), daily, hints_used=1))
    solve(make_daily_attempt(make_player(), daily, on_the_day=False))
    solve(make_daily_attempt(make_guest(), daily))
    for fields in ({"on_leaderboards": False}, {"is_active": False}, {}):
        solve(make_daily_attempt(make_player(**fields), daily))

    page = desk.get(at("curation_result_changelist")).text

    assert page.count(">stands<") == leaderboard(None, spare.rules, today()).total == 1
    assert page.count("unranked: its daily was replaced") == 1


def test_striking_logs_and_counts_only_the_results_that_it_changed(desk):
    daily = make_daily()
    results = [
        solve(make_daily_attempt(make_player(), daily, exclusion=exclusion))
        for exclusion in ("", "struck", "saw_solution")
    ]

    said = told(act(desk, "curation_result", "strike", results))

    assert said == "Struck 1 result. Passed over 2 results: off the leaderboard already."
    assert logged() == ["Struck."]
