from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.merge import merge_guest
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily, Puzzle
from puzzles.engine.board import apply_changes
from puzzles.play import jobs
from puzzles.play.fairness import reinstate, strike
from puzzles.play.levels import level_map
from puzzles.play.models import Mode
from puzzles.play.streaks import streak_of
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_player,
    make_puzzle,
    solution_changes,
    solve,
)
from tests.play.requests import give_up, hint, move, nudge, read, refusal, send, start, submit

PROGRESS = "/api/v1/progress/"


def make_todays(puzzle):
    return Daily.objects.create(genre=puzzle.genre, date=today(), puzzle=puzzle, pinned=True)


def test_giving_up_closes_a_game_that_is_then_no_solve_and_not_unfinished(player, api):
    attempt = make_attempt(player, mode=Mode.LEVEL, level=1)
    assert read(api, attempt).json()["can_give_up"]
    assert refusal(read(api, attempt, "solution/")) == (409, "not_given_up")

    game = give_up(api, attempt).json()

    assert (game["given_up"], game["closed"]) == (True, True)
    assert (game["solved"], game["can_give_up"]) == (False, False)
    assert give_up(api, attempt).json() == game
    for answer in (
        send(api, attempt, move()),
        *(ask(api, attempt) for ask in (hint, nudge, submit)),
    ):
        assert refusal(answer) == (409, "board_closed")
    progress = api.get(PROGRESS).json()
    assert (progress["solved"], progress["unfinished"]) == (0, [])
    assert [each.state for each in level_map(player, attempt.puzzle.rules)[:2]] == [
        "open",
        "locked",
    ]


def test_only_a_casual_game_can_be_given_up(player, api):
    daily, held = make_daily(), make_puzzle()
    twin = make_puzzle()
    Puzzle.objects.filter(pk=twin.pk).update(solution_fingerprint=daily.puzzle.solution_fingerprint)
    Puzzle.objects.filter(pk=held.pk).update(held_until=timezone.now() + timedelta(hours=1))
    race = make_attempt(player, mode=Mode.RACE)
    games = [
        make_daily_attempt(player, daily),
        race,
        make_attempt(player, mode=Mode.COOP),
        *(make_attempt(player, puzzle) for puzzle in (held, twin, race.puzzle)),
    ]

    for game in games:
        assert not read(api, game).json()["can_give_up"]
        assert refusal(give_up(api, game)) == (409, "not_casual")


def test_a_solved_game_or_someone_elses_cannot_be_given_up(api, attempt):
    assert refusal(give_up(client_for(make_player()), attempt)) == (404, "not_found")
    assert refusal(give_up(api, solve(attempt))) == (409, "board_closed")


def test_a_daily_can_be_given_up_once_its_day_is_over(player, api):
    attempt = make_daily_attempt(player, make_daily(days_ago=1))

    assert give_up(api, attempt).json()["given_up"]
    assert streak_of(player).best == 0


def test_the_solutions_pages_lead_from_the_board_as_it_was_left(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name, "8x8"))
    row, col, _ = solution_changes(attempt.puzzle)[0]
    marks = send(api, attempt, move((row, col, "o"))).json()["marks"]
    give_up(api, attempt)

    pages = [read(api, attempt, "solution/").json()]
    while pages[-1]["next"]:
        pages.append(api.get(pages[-1]["next"]).json())

    assert pages[0]["hints"][0]["pattern"] == "mistake"
    assert len(pages) > 1
    for page in pages:
        assert page["marks"] == list(marks)
        marks = apply_changes(marks, [each for step in page["hints"] for each in step["placed"]])
    assert [row.replace("o", ".") for row in marks] == attempt.puzzle.solution
    assert read(api, attempt).json()["marks"] == pages[0]["marks"]


def test_a_solutions_page_ends_when_its_work_is_spent(api, attempt, monkeypatch):
    monkeypatch.setattr(jobs, "HINT_BUDGET", 1)
    give_up(api, attempt)

    page = read(api, attempt, "solution/").json()

    assert (len(page["hints"]), bool(page["next"])) == (1, True)


def test_a_cursor_opens_only_the_solution_that_gave_it(player, api, attempt, monkeypatch):
    monkeypatch.setattr(jobs, "HINTS_PER_PAGE", 1)
    other = make_attempt(player)
    for game in (attempt, other):
        give_up(api, game)
    query = read(api, attempt, "solution/").json()["next"].partition("?")[2]

    for cursor in (query, "cursor=nonsense"):
        assert refusal(read(api, other, f"solution/?{cursor}")) == (404, "not_found")


def test_a_puzzle_that_was_given_up_and_becomes_a_daily_gives_no_solution_rank_or_streak(
    player, api, attempt
):
    give_up(api, attempt)
    make_todays(attempt.puzzle)

    assert refusal(read(api, attempt, "solution/")) == (403, "puzzle_held")
    again = solve(player.attempts.get(pk=start(api).json()["id"]))
    strike(player.attempts.all())
    reinstate(player.attempts.all())

    result = read(api, again, "result/").json()
    assert (result["streak"], result["standing"]["rank"]) == (None, None)
    assert "gave up" in result["standing"]["reason"]
    assert "after seeing the solution" in result["share_text"]
    assert streak_of(player).best == 0


def test_only_solves_from_before_giving_up_set_a_record_time(player, api, attempt):
    def board():
        return make_attempt(player, attempt.puzzle, Mode.LEVEL, level=1)

    solve(board(), seconds=300)
    under_way = board()
    give_up(api, attempt)
    solve(under_way, seconds=20)
    solve(board(), seconds=10)

    [record] = api.get(PROGRESS).json()["records"]
    assert (record["count"], record["best_ms"] // 1000) == (3, 300)
    assert level_map(player, attempt.puzzle.rules)[0].best_ms == record["best_ms"]


@pytest.mark.parametrize("guest_gives_up", [True, False])
@pytest.mark.parametrize("solved", ["before", "after", "after signing in"])
def test_signing_in_spoils_only_a_solve_that_came_after_giving_up(
    player, api, guest_gives_up, solved
):
    daily, guest = make_daily(days_ago=1), make_guest()
    quitter, solver = (guest, player) if guest_gives_up else (player, guest)
    kept = make_daily_attempt(solver, daily)
    if solved == "before":
        solve(kept)
    give_up(client_for(quitter), make_daily_attempt(quitter, daily))
    if solved == "after":
        solve(kept)

    merge_guest(guest.pk, player)

    kept = solve(player.attempts.get(daily=daily, pk=kept.pk))
    rank = read(api, kept, "result/").json()["standing"]["rank"]
    assert (rank, streak_of(player).best) == ((1, 1) if solved == "before" else (None, 0))
