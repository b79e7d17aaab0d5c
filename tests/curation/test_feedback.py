from accounts.merge import merge_guest
from puzzles.curation import feedback
from puzzles.curation.models import MAX_NOTE, Report, Vote
from tests.curation.helpers import link
from tests.factories import client_for, make_attempt, make_guest, make_player, solve, stock


def vote(api, attempt, liked):
    return api.put(f"/api/v1/attempts/{attempt.pk}/vote/", {"liked": liked})


def report(api, attempt, **fields):
    return api.post(f"/api/v1/attempts/{attempt.pk}/report/", {"reason": "broken", **fields})


def test_a_player_has_one_vote_on_a_puzzle_and_can_change_it_or_take_it_back(api, player):
    first = solve(make_attempt(player))
    again = solve(make_attempt(player, first.puzzle))

    assert vote(api, first, True).json() == {"liked": True, "reported": False}
    assert vote(api, again, False).json()["liked"] is False
    assert Vote.objects.get().liked is False
    assert api.get(f"/api/v1/attempts/{first.pk}/feedback/").json()["liked"] is False
    assert vote(api, first, None).json()["liked"] is None
    assert not Vote.objects.exists()


def test_only_a_counted_solve_can_vote(api, player):
    assert vote(api, make_attempt(player), True).json()["code"] == "not_solved"
    assert vote(api, solve(make_attempt(player, counted=False)), True).status_code == 409
    assert not Vote.objects.exists()


def test_nobody_speaks_through_another_players_attempt(api):
    theirs = solve(make_attempt(make_player()))

    for client in (api, client_for(None)):
        assert vote(client, theirs, True).status_code == 404
        assert report(client, theirs).status_code == 404


def test_an_unsolved_puzzle_can_be_reported_once_for_each_reason(api, player):
    attempt = make_attempt(player)

    assert report(api, attempt, note="first").json()["reported"] is True
    report(api, attempt, note="second")
    report(api, attempt, reason="hint")

    assert sorted(Report.objects.values_list("reason", "note")) == [
        ("broken", "second"),
        ("hint", ""),
    ]


def test_a_bad_report_names_its_fault(api, player):
    attempt = make_attempt(player)

    assert "reason" in report(api, attempt, reason="boredom").json()["errors"]
    assert "note" in report(api, attempt, note="x" * (MAX_NOTE + 1)).json()["errors"]


def test_a_guests_votes_and_reports_follow_them_and_the_accounts_vote_stands(player):
    guest = make_guest()
    both, theirs = stock(count=2)
    feedback.vote(solve(make_attempt(player, both)), True)
    for puzzle in (both, theirs):
        attempt = solve(make_attempt(guest, puzzle))
        feedback.vote(attempt, False)
    feedback.report(attempt, "grade", "too hard")

    merge_guest(guest.pk, player)

    assert dict(player.votes.values_list("puzzle", "liked")) == {both.pk: True, theirs.pk: False}
    assert player.reports.get().note == "too hard"


def test_a_players_export_holds_their_votes_and_reports(api, player):
    attempt = solve(make_attempt(player))
    feedback.vote(attempt, True)
    feedback.report(attempt, "credit", "It is mine")

    export = api.get("/api/v1/me/export/").json()

    assert export["votes"] == [{"puzzle": link(attempt.puzzle.grid, "shakashaka"), "liked": True}]
    assert [(each["reason"], each["note"]) for each in export["reports"]] == [
        ("credit", "It is mine")
    ]
