from datetime import timedelta

import pytest
from django.utils import timezone

from puzzles.catalog.models import Collection, Daily, Pool, Puzzle
from puzzles.curation import feedback, tasks
from puzzles.curation.collections import collection_named
from puzzles.curation.models import Verification
from puzzles.curation.moderation import review_queue
from puzzles.curation.statistics import statistics_of
from puzzles.engine.board import apply_changes
from puzzles.engine.hints import solve_path
from puzzles.engine.validation import blank_marks
from puzzles.formats.reader import read_puzzles
from puzzles.play.fairness import exclusion_at_start
from puzzles.play.streaks import streak_of
from tests.curation.helpers import act, at, go_ahead, link, logged, status_of, submit, told
from tests.factories import (
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_player,
    make_puzzle,
    solve,
    stock,
)

PUZZLES = "catalog_puzzle"


def start_free(api, puzzle):
    kind = {"size": str(puzzle.size), "difficulty": puzzle.difficulty}
    return api.post("/api/v1/attempts/", {"genre": puzzle.genre, "mode": "free", **kind})


def decide(desk, puzzle, verb, **more):
    return desk.post(at("catalog_puzzle_decide", puzzle.pk), {"verb": verb, **more})


def test_a_pending_puzzle_is_served_only_once_it_is_approved(desk, api):
    Pool.objects.update(needs_approval=True)
    rejected, approved = stock(count=2)
    assert start_free(api, approved).status_code == 503

    act(desk, PUZZLES, "reject", [rejected])
    act(desk, PUZZLES, "approve", [approved])

    assert start_free(api, approved).json()["grid"] == approved.grid
    assert (status_of(rejected), logged()) == ("rejected", ["Rejected.", "Approved."])


def test_a_puzzle_that_was_given_out_is_not_rejected(desk, api):
    puzzle = make_puzzle()
    start_free(api, puzzle)

    assert told(act(desk, PUZZLES, "reject", [puzzle])) == (
        f"Puzzle {puzzle.pk} was not rejected: it has been given out, and can only be retired."
    )
    assert (status_of(puzzle), logged()) == ("live", [])


def test_retiring_a_reported_puzzle_stops_new_attempts_and_keeps_solves_and_streaks(desk, api):
    daily, solver = make_daily(days_ago=1), make_player()
    solve(make_daily_attempt(solver, daily))
    under_way = make_attempt(make_player(), daily.puzzle)
    feedback.report(under_way, "broken", "")

    act(desk, "curation_report", "retire", daily.puzzle.reports.all())

    assert (
        api.post("/api/v1/attempts/", {"mode": "puzzle", "puzzle": daily.puzzle.code}).status_code
        == 410
    )
    assert start_free(api, daily.puzzle).status_code == 503
    assert solve(under_way).solved
    assert streak_of(solver).current == 1
    assert not feedback.open_reports().exists()


def test_retiring_a_started_daily_asks_first_and_then_replaces_it(desk, player):
    daily, spare = make_daily(), make_puzzle()
    make_daily_attempt(player, daily)

    for question in (
        act(desk, PUZZLES, "retire", [daily.puzzle]),
        decide(desk, daily.puzzle, "retire"),
    ):
        assert "1 player has started" in question.text
    assert (status_of(daily.puzzle), logged()) == ("live", [])

    act(desk, PUZZLES, "retire", [daily.puzzle], confirmed="")
    assert (status_of(daily.puzzle), Daily.objects.get().puzzle) == ("retired", spare)


def test_retiring_a_pinned_daily_warns_of_the_pin_and_names_the_new_puzzle(desk):
    daily, spare = make_daily(days_ago=-1), make_puzzle()
    Daily.objects.update(pinned=True)

    warning = decide(desk, daily.puzzle, "retire")
    assert "would lose its pin" in warning.text
    assert Daily.objects.get(pinned=True).puzzle == daily.puzzle
    assert list(Puzzle.objects.in_stock()) == [spare]

    fate = f"The {daily} is now puzzle {spare.pk}, unpinned."
    assert fate in told(go_ahead(desk, warning))
    assert logged() == ["Retired.", fate]


def test_retiring_a_daily_with_no_stock_behind_it_warns_of_the_empty_day(desk):
    daily = make_daily(days_ago=-1)

    warning = decide(desk, daily.puzzle, "retire")
    assert "would be empty" in warning.text
    assert status_of(daily.puzzle) == "live"

    assert f"The {daily} is empty" in told(go_ahead(desk, warning))


def test_a_warning_that_was_accepted_does_not_cover_a_harm_that_came_later(desk, player):
    daily, _ = make_daily(), make_puzzle()
    Daily.objects.update(pinned=True)
    warning = decide(desk, daily.puzzle, "retire")
    make_daily_attempt(player, daily)

    second = go_ahead(desk, warning)
    assert "1 player has started" in second.text
    assert status_of(daily.puzzle) == "live"

    make_daily_attempt(make_player(), daily)
    go_ahead(desk, second)
    assert status_of(daily.puzzle) == "retired"


@pytest.mark.parametrize(("verb", "status"), [("approve", "live"), ("reject", "rejected")])
def test_a_pending_puzzle_stays_in_the_queue_when_it_is_given_a_collection(desk, verb, status):
    Pool.objects.update(needs_approval=True)
    puzzle, form = make_puzzle(), {"collection": collection_named("Autumn").pk}

    saved = desk.post(at("catalog_puzzle_change", puzzle.pk), form)

    assert "Players do not see 1 puzzle of “Autumn”" in told(saved)
    assert list(review_queue()) == [puzzle]
    decide(desk, puzzle, verb)
    assert (status_of(puzzle), list(review_queue())) == (status, [])


def test_a_bulk_move_asks_for_a_name_and_warns_before_a_collection_loses_puzzles(desk):
    puzzles = stock(count=3)
    act(desk, PUZZLES, "move", puzzles[:1], collection_name="Spring")

    question = act(desk, PUZZLES, "move", puzzles[:2])
    assert "Move 2 puzzles" in question.text
    warning = submit(desk, question, "Move", collection_name="Autumn")
    assert "“Spring” would lose 1 puzzle." in warning.text
    assert not Collection.objects.filter(name="Autumn").exists()

    said = told(go_ahead(desk, warning))
    assert "Moved 2 puzzles to “Autumn”. That took 1 puzzle out of stock." in said
    assert set(Collection.objects.get(name="Autumn").puzzles.all()) == set(puzzles[:2])
    assert list(Puzzle.objects.in_stock()) == puzzles[2:]


def test_the_queue_moves_on_after_each_decision_and_comes_back_to_what_was_skipped(desk, player):
    reported = make_puzzle()
    feedback.report(make_attempt(player, reported), "hint", "<b>odd</b>")
    Pool.objects.update(needs_approval=True)
    [pending] = stock()
    assert "&lt;b&gt;odd" in desk.get(at("catalog_puzzle_review")).text

    onward = decide(desk, pending, "approve", in_queue="").url
    assert desk.get(onward).context["puzzle"] == reported
    onward = decide(desk, reported, "approve", in_queue="").url
    assert "Nothing is waiting" in desk.get(onward).text


def test_closing_a_report_keeps_the_puzzle(desk, player):
    attempt = make_attempt(player)
    feedback.report(attempt, "other", "")

    act(desk, "curation_report", "close", player.reports.all())

    assert (status_of(attempt.puzzle), logged(), list(review_queue())) == ("live", ["Closed."], [])


def test_verifying_sends_broken_puzzles_to_the_queue_where_they_cannot_be_approved(desk, worker):
    sound, wrong, loose = puzzles = stock("tapa", "6x6", "easy", count=3)
    Puzzle.objects.filter(pk=sound.pk).update(difficulty="hard")
    Puzzle.objects.filter(pk=wrong.pk).update(solution=sound.solution)
    Puzzle.objects.filter(pk=loose.pk).update(grid=[["."] * 6] * 6)

    with worker():
        act(desk, PUZZLES, "verify", puzzles)

    findings = dict(Verification.objects.values_list("puzzle", "finding"))
    assert "graded easy" in findings[sound.pk]
    assert "breaks a rule" in findings[wrong.pk]
    assert "more than one" in findings[loose.pk]
    assert list(review_queue()) == [wrong, loose]
    assert "not approved: it has failed verification" in told(decide(desk, wrong, "approve"))


def test_a_lost_verification_is_resumed(desk, worker, time_machine):
    decide(desk, make_puzzle(), "verify")

    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    with worker():
        tasks.resume_lost_work()

    assert Verification.objects.get().state == "sound"


def test_a_trial_run_leaves_the_statistics_and_the_stock_alone(desk, curator):
    puzzle = make_puzzle()

    response = desk.post(at("catalog_puzzle_trial", puzzle.pk))
    attempt = solve(curator.attempts.get())

    assert response.url == f"/play/{attempt.pk}/"
    assert "Puzzle, not counted" in desk.get(response.url).text
    assert (statistics_of(puzzle).starts, Puzzle.objects.in_stock().count()) == (0, 1)


def test_the_solve_path_comes_in_parts_that_add_up_to_the_hints(desk, genre_name, monkeypatch):
    monkeypatch.setattr("puzzles.curation.admin.puzzles.PATH_SECONDS", 0)
    puzzle = make_puzzle(genre_name, "6x6", "easy")
    url, marks, texts = (
        at("catalog_puzzle_path", puzzle.pk),
        blank_marks(puzzle.rules, puzzle.clues),
        [],
    )
    last = {}

    while steps := desk.get(url, {"marks": "/".join(marks), **last}).json()["steps"]:
        last = {"last": "{},{}".format(*steps[-1]["cell"])}
        marks = apply_changes(marks, [(*step["cell"], step["mark"]) for step in steps])
        texts += [step["text"] for step in steps]

    assert texts == [hint.text for hint in solve_path(puzzle.rules, puzzle.clues, puzzle.answer)]
    assert desk.get(url, {"marks": "x"}).status_code == 400
    assert desk.get(url, {"marks": "/".join(marks), "last": "x"}).status_code == 400


SIGHTS = {
    "page": lambda desk, puzzle: desk.get(at("catalog_puzzle_change", puzzle.pk)),
    "queue": lambda desk, puzzle: desk.get(at("catalog_puzzle_review")),
    "trial": lambda desk, puzzle: desk.post(at("catalog_puzzle_trial", puzzle.pk)),
    "export": lambda desk, puzzle: act(desk, PUZZLES, "export_url", [puzzle]),
}


@pytest.mark.parametrize("days_ago", [0, -2])
@pytest.mark.parametrize("sight", SIGHTS)
def test_a_dailys_solution_costs_a_curator_their_rank_only_after_a_warning(
    desk, curator, player, sight, days_ago
):
    daily = make_daily("tapa", days_ago)
    feedback.report(make_daily_attempt(player, daily), "broken", "")

    warning = SIGHTS[sight](desk, daily.puzzle)
    assert "leaves you unranked" in warning.text
    assert "data-marks" not in warning.text
    assert (exclusion_at_start(curator, daily.puzzle), logged()) == ("", [])

    go_ahead(desk, warning)
    assert exclusion_at_start(curator, daily.puzzle) == "saw_solution"
    assert "data-marks" in SIGHTS["page"](desk, daily.puzzle).text


def test_a_curator_who_has_solved_the_daily_sees_it_without_a_warning(desk, curator):
    attempt = solve(make_daily_attempt(curator, make_daily("tapa")))

    assert "data-marks" in SIGHTS["page"](desk, attempt.puzzle).text
    assert curator.attempts.get().exclusion == ""


def test_declining_a_daily_in_the_queue_skips_it(desk, player):
    daily, other = make_daily(), make_puzzle()
    for puzzle in (daily.puzzle, other):
        feedback.report(make_attempt(player, puzzle), "broken", "")

    page = desk.get(at("catalog_puzzle_review")).text
    assert "Review this puzzle, and see its solution?" in page
    assert f'href="?from={other.pk}">No, skip to the next puzzle<' in page


def test_thumbnails_cost_no_rank_but_the_solve_path_does(desk, curator, player):
    daily = make_daily("tapa")
    feedback.report(make_daily_attempt(player, daily), "broken", "")
    lists = [at(f"{name}_changelist") for name in (PUZZLES, "catalog_daily", "curation_report")]
    for url in (*lists, at("catalog_daily_day", "tapa", daily.date)):
        assert "data-marks" not in desk.get(url).text
    assert not exclusion_at_start(curator, daily.puzzle)

    desk.get(at("catalog_puzzle_path", daily.puzzle_id), {"marks": "/".join(daily.puzzle.solution)})

    assert exclusion_at_start(curator, daily.puzzle) == "saw_solution"


@pytest.mark.parametrize("action", ["export_url", "export_jsonl"])
def test_the_gallery_exports_what_is_selected(desk, action):
    *chosen, _ = stock(count=3)

    download = act(desk, PUZZLES, action, chosen)

    assert [entry.grid for entry in read_puzzles(download.content)] == [
        each.clues for each in chosen
    ]
    assert logged() == ["Exported."] * 2


def test_the_gallery_filters_and_searches(desk):
    other, puzzle = make_puzzle("shakashaka"), make_puzzle("tapa")
    Puzzle.objects.filter(pk=puzzle.pk).update(status="retired", source="imported", credit="Ada L")

    def found(**query):
        return list(desk.get(at("catalog_puzzle_changelist"), query).context["cl"].result_list)

    assert found() == [puzzle, other]
    assert found(pool__id__exact=puzzle.pool_id) == found(status__exact="retired") == [puzzle]
    assert (
        found(source__exact="imported")
        == found(technique=f"tapa.{puzzle.techniques[0]}")
        == found(pattern=f"tapa.{puzzle.patterns[0]}")
        == [puzzle]
    )
    own = puzzle.links.create(title="For Mum")
    numbers = [puzzle.pk, f"No. {puzzle.pk}", f"no {puzzle.pk}", f"#{puzzle.pk}", str(puzzle)]
    links = [f"https://shaka.example/p/{code}/?from=chat" for code in (puzzle.code, own.code)]
    for term in (*numbers, *links, puzzle.code, "ada", "for mum", link(puzzle.grid)):
        assert found(q=term) == [puzzle], term
    assert found(q="9" * 40) == found(q=puzzle.pk, genre="shakashaka") == []
