import pytest

from accounts.merge import merge_guest
from puzzles.play.export import export_attempts
from puzzles.play.models import Mode
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_puzzle,
    solve,
)
from tests.play.requests import hint, nudge, read, refusal, start


def test_a_nudge_points_at_the_next_hint_and_spends_nothing(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name))
    hint(api, attempt)
    before = read(api, attempt).json()

    nudged = nudge(api, attempt).json()

    after, taken = read(api, attempt).json(), hint(api, attempt).json()
    assert nudged.keys() == {"pattern", "title", "text", "caption", "because"}
    assert (nudged["pattern"], nudged["title"]) == (taken["pattern"], taken["title"])
    assert taken["cell"] in nudged["because"]
    assert "row" in nudged["text"].removesuffix(nudged["caption"])
    assert {key for key in before if before[key] != after[key]} - {"elapsed_ms"} == {"nudged"}


def test_a_nudge_works_with_no_hints_left(player, api):
    attempt = make_attempt(player, make_puzzle("tapa"), hints_used=3)

    assert refusal(hint(api, attempt)) == (403, "no_hints_left")
    assert nudge(api, attempt).status_code == 200


def test_a_nudge_is_refused_and_not_counted_where_hints_are_withheld(player, api, attempt):
    race = make_attempt(player, attempt.puzzle, Mode.RACE, hint_allowance=0)
    spare = make_attempt(player, hint_allowance=0, counted=False)
    solved = solve(make_attempt(player))

    for board in (race, attempt, spare):
        assert refusal(nudge(api, board)) == (403, "no_hints_left")
    assert refusal(nudge(api, solved)) == (409, "board_closed")
    assert not player.attempts.filter(nudged_at__isnull=False).exists()


def test_a_nudged_daily_keeps_its_streak_but_is_unranked_and_says_so(player, api):
    daily = make_daily()
    attempt = make_daily_attempt(player, daily)
    nudge(api, attempt)

    result = read(api, solve(attempt), "result/").json()

    assert (result["nudged"], result["hints_used"], result["streak"]["current"]) == (True, 0, 1)
    assert (result["standing"]["rank"], result["standing"]["of"]) == (None, 0)
    assert "nudges" in result["standing"]["reason"]
    assert "with a nudge" in result["share_text"]
    assert next(export_attempts(player))["nudged_at"] is not None
    assert api.get("/api/v1/progress/").json()["recent"][0]["nudged"] is True


def test_a_nudge_on_a_shared_board_counts_for_everyone_on_it(player, api):
    ours = make_attempt(player, mode=Mode.COOP)
    theirs = make_attempt(make_guest(), ours.puzzle, Mode.COOP, board=ours.board, seat=1)

    nudge(api, ours)

    assert read(client_for(theirs.player), theirs).json()["nudged"]


@pytest.mark.parametrize("nudged_first", [True, False])
def test_signing_in_charges_a_solve_only_with_a_nudge_from_before_it(player, api, nudged_first):
    daily, guest = make_daily(), make_guest()
    ours, theirs = make_daily_attempt(player, daily), make_daily_attempt(guest, daily)
    if not nudged_first:
        solve(ours)
    nudge(client_for(guest), theirs)
    if nudged_first:
        solve(ours)

    merge_guest(guest.pk, player)

    assert start(api).json()["nudged"] == nudged_first
    assert read(api, ours, "result/").json()["standing"]["rank"] == (None if nudged_first else 1)
