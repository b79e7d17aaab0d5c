from puzzles.play import jobs
from puzzles.play.models import Stall
from puzzles.play.review import LONGEST_TALLIED_MS
from puzzles.play.tasks import SOLVES_PER_TASK, tally_stalls
from tests.factories import (
    backdate,
    make_attempt,
    make_puzzle,
    play_through,
    solution_changes,
    solve,
)
from tests.play.requests import move, read, refusal, send, submit

PROGRESS = "/api/v1/progress/"


def test_there_is_no_review_before_the_solve(api, attempt):
    assert refusal(read(api, attempt, "review/")) == (409, "not_solved")


def test_the_longest_stalls_are_marked_with_a_technique_that_was_there(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name))
    play_through(attempt, pauses={2: 40, 4: 20, 5: 90, 7: 60})

    review = read(api, attempt, "review/").json()

    stalls = [(stall["seq"], round(stall["duration_ms"] / 1000)) for stall in review["stalls"]]
    assert stalls == [(2, 40), (5, 90), (7, 60)]
    assert len(review["moves"]) == len(solution_changes(attempt.puzzle)) + 1
    techniques = {technique.name for technique in attempt.puzzle.rules.techniques}
    assert {stall["hint"]["technique"] for stall in review["stalls"]} <= techniques


def test_a_review_is_worked_out_once(api, attempt, monkeypatch):
    play_through(attempt, pauses={2: 40})
    first = read(api, attempt, "review/").json()
    monkeypatch.delattr(jobs, "next_hint")

    assert first["stalls"]
    assert read(api, attempt, "review/").json() == first
    assert api.get(f"/review/{attempt.pk}/").status_code == 200


def test_stalls_on_one_position_never_give_the_same_explanation(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name))
    row, col, _ = solution_changes(attempt.puzzle)[0]
    backdate(attempt, 90)
    send(api, attempt, *(move((row, col, "."), age_ms=age) for age in (60_000, 30_000, 0)))
    submit(api, attempt)

    stalls = read(api, attempt, "review/").json()["stalls"]

    assert len({stall["hint"]["text"] for stall in stalls}) == 3
    assert [stall["pattern"] for stall in stalls] == [stall["hint"]["pattern"] for stall in stalls]


def test_a_stall_on_a_wrong_board_is_put_down_to_the_mistake(api, attempt):
    row, col, _ = solution_changes(attempt.puzzle)[0]
    backdate(attempt, 60)
    send(api, attempt, move((row, col, "o"), age_ms=60_000))
    submit(api, attempt)
    tally_stalls()

    stall = read(api, attempt, "review/").json()["stalls"][-1]

    assert (stall["hint"]["technique"], stall["hint"]["cell"]) == ("mistake", [row, col])
    assert not Stall.objects.filter(technique="mistake").exists()


def test_stalls_are_tallied_once_and_a_break_is_capped(api, attempt):
    play_through(attempt, pauses={3: 7200})

    tally_stalls()
    tally_stalls()

    costliest = api.get(PROGRESS).json()["costly_techniques"][0]
    [stall] = [s for s in read(api, attempt, "review/").json()["stalls"] if s["seq"] == 3]
    assert costliest["technique"]["name"] == stall["hint"]["technique"]
    assert costliest["pattern"]["name"] == stall["pattern"]
    assert Stall.objects.filter(duration_ms=LONGEST_TALLIED_MS).count() == 1


def test_a_full_batch_of_tallies_queues_the_next(
    player, queued_tasks, django_capture_on_commit_callbacks
):
    for _ in range(SOLVES_PER_TASK + 1):
        solve(make_attempt(player))

    for left, queued in ((1, [("puzzles.play.tasks.tally_stalls", [])]), (0, [])):
        with django_capture_on_commit_callbacks(execute=True):
            tally_stalls()
        assert player.attempts.filter(stalls_pending=True).count() == left
        assert queued_tasks() == queued
