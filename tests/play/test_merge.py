import pytest

from accounts.merge import merge_guest
from puzzles.catalog.clock import today
from puzzles.play.fairness import note_solutions_seen
from puzzles.play.models import Attempt, Board, Exclusion, Mode, Move
from puzzles.play.streaks import streak_of
from tests.factories import (
    PASSWORD,
    backdate,
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_player,
    make_puzzle,
    play_through,
    solve,
)
from tests.play.requests import hint, move, read, refusal, send, start, submit


@pytest.fixture
def guest(db):
    return make_guest()


@pytest.fixture
def daily(db):
    return make_daily()


def test_every_game_moves_over_with_its_id_and_board(guest, player, api, daily):
    solved = solve(make_daily_attempt(guest, daily))
    unfinished = make_attempt(guest)
    send(client_for(guest), unfinished, move())

    merge_guest(guest.pk, player)

    assert read(api, unfinished).json()["seq"] == 1
    assert read(api, solved, "result/").json()["standing"]["rank"] == 1
    assert streak_of(player).current == 1


@pytest.mark.parametrize("guest_solves", [True, False])
def test_a_daily_that_both_played_keeps_the_solve_the_earlier_start_and_the_hints(
    guest, player, api, daily, guest_solves
):
    solver, scout = (guest, player) if guest_solves else (player, guest)
    trial = make_daily_attempt(scout, daily)
    backdate(trial, 600)
    hint(client_for(scout), trial)
    solved = solve(make_daily_attempt(solver, daily), seconds=20)

    merge_guest(guest.pk, player)

    kept = start(api).json()
    assert (kept["id"], kept["solved"], kept["hints_used"]) == (str(solved.pk), True, 1)
    assert kept["elapsed_ms"] >= 600_000
    assert api.get(f"/api/v1/dailies/shakashaka/{today()}/leaderboard/").json()["total"] == 0
    assert api.get("/api/v1/progress/").json()["unfinished"] == []


def test_the_fuller_board_stays_the_daily_and_the_other_gives_no_hints(guest, player, api, daily):
    fuller, other = make_daily_attempt(guest, daily), make_daily_attempt(player, daily)
    send(client_for(guest), fuller, move(), move())

    merge_guest(guest.pk, player)

    assert start(api).json()["id"] == str(fuller.pk)
    assert send(api, other, move()).status_code == 200
    assert refusal(hint(api, other)) == (403, "no_hints_left")


def test_a_hint_taken_after_a_ranked_solve_leaves_its_rank(guest, player, api, daily):
    ranked = solve(make_daily_attempt(player, daily), seconds=60)
    hint(client_for(guest), make_daily_attempt(guest, daily))

    merge_guest(guest.pk, player)

    result = read(api, ranked, "result/").json()
    assert (result["standing"]["rank"], result["hints_used"]) == (1, 0)
    assert result["elapsed_ms"] == ranked.solve_ms


def test_only_the_hints_from_before_a_solve_are_charged_to_it(guest, player, api, daily):
    trial = make_daily_attempt(guest, daily)
    hint(client_for(guest), trial)
    solved = solve(make_daily_attempt(player, daily))
    hint(client_for(guest), trial)

    merge_guest(guest.pk, player)

    assert read(api, solved).json()["hints_used"] == 1


@pytest.mark.parametrize("exclusion", [Exclusion.TOO_FAST, Exclusion.STRUCK])
def test_a_later_replay_that_was_excluded_leaves_the_first_solve_ranked(
    guest, player, api, daily, exclusion
):
    ranked = solve(make_daily_attempt(player, daily))
    solve(make_daily_attempt(guest, daily, exclusion=exclusion), seconds=0)

    merge_guest(guest.pk, player)

    assert read(api, ranked, "result/").json()["standing"]["rank"] == 1


@pytest.mark.parametrize(("seen_first", "rank"), [(True, None), (False, 1)])
def test_a_solution_seen_as_staff_unranks_only_a_guests_later_solve(
    guest, player, api, daily, seen_first, rank
):
    note_solutions_seen(player, [daily.puzzle] * seen_first)
    solved = solve(make_daily_attempt(guest, daily))
    note_solutions_seen(player, [daily.puzzle])

    merge_guest(guest.pk, player)

    assert read(api, solved, "result/").json()["standing"]["rank"] == rank


def test_an_earlier_solve_from_the_archive_does_not_displace_a_streak_day(guest, player, db):
    daily = make_daily(days_ago=1)
    solve(make_daily_attempt(guest, daily, on_the_day=False))
    solve(make_daily_attempt(player, daily))

    merge_guest(guest.pk, player)

    assert streak_of(player).current == 1


def test_a_solve_of_a_replaced_puzzle_does_not_displace_a_ranked_one(guest, player, api, daily):
    solve(make_daily_attempt(guest, daily), seconds=600)
    daily.puzzle = make_puzzle()
    daily.save()
    ranked = solve(make_daily_attempt(player, daily))

    merge_guest(guest.pk, player)

    result = read(api, ranked, "result/").json()
    assert (result["standing"]["rank"], result["elapsed_ms"]) == (1, ranked.solve_ms)


@pytest.mark.parametrize("game", ["level", "archive"])
def test_an_unranked_solve_keeps_its_own_time_and_hints(guest, player, api, game):
    daily = make_daily(days_ago=3)

    def begin(who):
        if game == "archive":
            return make_daily_attempt(who, daily, on_the_day=False)
        return make_attempt(who, daily.puzzle, Mode.LEVEL, level=1)

    long_ago = begin(player)
    backdate(long_ago, 200_000)
    hint(api, long_ago)
    solved = solve(begin(guest), seconds=10)

    merge_guest(guest.pk, player)

    kept = read(api, solved).json()
    assert (kept["elapsed_ms"], kept["hints_used"]) == (solved.solve_ms, 0)


def test_a_borrowed_start_is_no_stall_in_the_review(guest, player, api, daily):
    backdate(make_daily_attempt(player, daily), 3600)
    solved = play_through(make_daily_attempt(guest, daily), pauses={3: 20})

    merge_guest(guest.pk, player)

    assert read(api, solved).json()["elapsed_ms"] >= 3_600_000
    assert [stall["seq"] for stall in read(api, solved, "review/").json()["stalls"]] == [3]


def test_a_borrowed_start_lifts_the_flag_from_a_time_that_was_too_fast(guest, player, api, daily):
    backdate(make_daily_attempt(player, daily), 600)
    solved = solve(make_daily_attempt(guest, daily), seconds=0)

    merge_guest(guest.pk, player)

    assert read(api, solved, "result/").json()["standing"]["rank"] == 1


def test_the_other_marked_board_stays_unfinished_and_names_the_one_that_counts(
    guest, player, api, daily
):
    counting, spare = make_daily_attempt(player, daily), make_daily_attempt(guest, daily)
    send(api, counting, move(), move())
    send(client_for(guest), spare, move())

    merge_guest(guest.pk, player)

    listed = api.get("/api/v1/attempts/?state=unfinished").json()["results"]
    assert {game["id"]: game["spare_of"] for game in listed} == {
        str(counting.pk): None,
        str(spare.pk): str(daily.date),
    }
    submit(api, spare)
    onward = read(api, spare, "result/").json()["next"]["request"]
    assert api.post("/api/v1/attempts/", onward).json()["id"] == str(counting.pk)


def test_a_level_solved_on_a_board_that_the_account_had_solved_still_counts(guest, player, api):
    puzzle = make_puzzle()
    solve(make_attempt(player, puzzle))
    solve(make_attempt(guest, puzzle, Mode.LEVEL, level=1))

    merge_guest(guest.pk, player)

    assert api.get("/api/v1/progress/").json()["solved"] == 2
    assert api.get("/api/v1/levels/shakashaka/").json()[1]["state"] == "open"


def test_the_export_holds_each_game_and_its_moves(api, attempt):
    solve(attempt)

    [exported] = api.get("/api/v1/me/export/").json()["attempts"]

    assert (exported["grid"], exported["marks"]) == (attempt.puzzle.grid, attempt.puzzle.solution)
    assert [m["kind"] for m in exported["moves"]] == ["submit"]


def test_deleting_a_player_takes_their_boards_but_not_a_shared_one(player, attempt):
    solve(attempt)
    mine = make_attempt(player, mode=Mode.COOP, seat=1)
    theirs = make_attempt(make_player(), mine.puzzle, Mode.COOP, seat=2, board=mine.board)

    player.delete()

    assert (Attempt.objects.get(), Board.objects.get()) == (theirs, theirs.board)
    assert not Move.objects.exists()


def test_signing_in_says_once_that_a_hint_and_a_start_came_from_the_other_board(
    guest, player, api, daily
):
    browser = client_for(guest)
    earlier = make_daily_attempt(guest, daily)
    backdate(earlier, 600)
    hint(browser, earlier)
    solved = solve(make_daily_attempt(player, daily))

    form = {"login": player.username, "password": PASSWORD}
    page = browser.post("/accounts/login/", form, format="multipart", follow=True)

    assert (
        "The one on your account counts. Its time runs from when you began the other board. "
        "It is unranked, because you took 1 hint on the other board.</p>"
    ) in page.text
    assert "two boards" not in browser.get("/").text
    reason = read(api, solved, "result/").json()["standing"]["reason"]
    assert reason.endswith("you took one on your other board of this daily.")


def test_a_nudge_on_the_other_board_is_named_at_sign_in_and_as_the_reason(
    guest, player, api, daily
):
    client_for(guest).post(f"/api/v1/attempts/{make_daily_attempt(guest, daily).pk}/nudge/")
    solved = solve(make_daily_attempt(player, daily))

    [notice] = merge_guest(guest.pk, player)

    assert notice.endswith("It is unranked, because you took a nudge on the other board.")
    reason = read(api, solved, "result/").json()["standing"]["reason"]
    assert reason.startswith("Only solves without nudges are ranked, and before you signed in")


def test_signing_in_says_that_a_spare_board_was_kept(guest, player, api, daily):
    send(client_for(guest), make_daily_attempt(guest, daily), move(), move())
    send(api, make_daily_attempt(player, daily), move())

    [notice] = merge_guest(guest.pk, player)

    assert notice.endswith(
        "The one that you played as a guest counts. "
        "The other is kept as a second board, among your unfinished games."
    )


def test_signing_in_says_nothing_of_a_blank_later_board(guest, player, daily):
    solve(make_daily_attempt(player, daily))
    make_daily_attempt(guest, daily)

    assert merge_guest(guest.pk, player) == []
