from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import User
from puzzles.catalog import jobs
from puzzles.catalog.models import Pool, Puzzle, ShareLink
from puzzles.catalog.stock import reserve
from puzzles.curation import tasks
from puzzles.curation.moderation import review_queue
from puzzles.engine.analysis import analyse
from puzzles.engine.board import as_grid, open_cells
from puzzles.engine.errors import BudgetError
from puzzles.engine.symmetry import orientations
from puzzles.genres import get_genre
from puzzles.studio import own_puzzles
from puzzles.studio.models import OwnPuzzle
from tests.curation.helpers import (
    NOT_UNIQUE,
    UNREADABLE,
    UNSOLVABLE,
    act,
    at,
    link,
    submit,
    turned,
    unstored,
)
from tests.factories import client_for, get_pool, make_daily, make_player, make_puzzle

HELD = {"state": "held", "detail": own_puzzles.REFUSALS["held"], "code": None}


def send(api, text):
    return api.post("/api/v1/own-puzzles/", {"text": text})


@pytest.fixture
def bring(api, worker):
    def check_of(text):
        with worker():
            own_id = send(api, text).json()["id"]
        verdict = api.get(f"/api/v1/own-puzzles/{own_id}/").json()
        del verdict["id"]
        return verdict

    return check_of


def with_token(grid, cell, token):
    rows = [list(row) for row in grid]
    rows[cell[0]][cell[1]] = token
    return as_grid(rows)


def disguise(puzzle):
    """Other clues with the same solution: a number is taken off a cell, or put on one."""
    for row, tokens in enumerate(puzzle.grid):
        for col, token in enumerate(tokens):
            for other in "#01234" if token != "." else "":
                grid = with_token(puzzle.grid, (row, col), other)
                if other != token and analyse(puzzle.rules, grid).solutions == (puzzle.answer,):
                    return grid
    raise AssertionError("this puzzle has no disguise")


def test_a_link_is_checked_by_a_worker_and_played_with_hints_outside_the_pools(
    api, bring, genre_name
):
    grid = unstored(genre_name).grid

    verdict = bring(link(grid, genre_name))

    puzzle = Puzzle.objects.get(code=verdict["code"])
    assert (puzzle.source, puzzle.pool, puzzle.collection) == ("player", None, None)
    attempt = api.post("/api/v1/attempts/", {"mode": "puzzle", "puzzle": puzzle.code}).json()
    assert as_grid(attempt["grid"]) == grid
    assert api.post(f"/api/v1/attempts/{attempt['id']}/hint/").status_code == 200


def test_each_players_title_and_credit_show_only_on_their_own_link(api, bring):
    url = link(unstored().grid)

    ada, bob, bare = (
        bring(url + words)["code"]
        for words in ("#title=%3Cb%3ELeaves&credit=Ada", "#title=Mine", "")
    )

    page = api.get(f"/p/{ada}/").text
    for words in ("<h1>&lt;b&gt;Leaves</h1>", "Credit: Ada", "A player shared this puzzle"):
        assert words in page
    for code, title in ((bob, "Mine"), (bare, "")):
        stranger = client_for(make_player())
        game = stranger.post("/api/v1/attempts/", {"mode": "puzzle", "puzzle": code}).json()
        assert (game["title"], game["credit"], game["share_code"]) == (title, "", code)
        pages = stranger.get(f"/p/{code}/").text + stranger.get(f"/play/{game['id']}/").text
        assert not any(words in pages for words in ("Leaves", "Credit: Ada", ada))
    assert bring(url + "#title=Mine")["code"] == bob
    assert Puzzle.objects.count() == 1


def test_a_game_that_is_resumed_by_another_link_takes_that_links_words(api, bring):
    games = [
        api.post("/api/v1/attempts/", {"mode": "puzzle", "puzzle": bring(text)["code"]}).json()
        for text in (link(unstored().grid) + f"#title={title}" for title in ("Lavees", "Leaves"))
    ]

    assert (games[1]["id"], games[1]["title"]) == (games[0]["id"], "Leaves")


def test_a_players_words_never_replace_the_catalogs(api, bring):
    puzzle = make_puzzle("tapa")
    Puzzle.objects.update(credit="Ada")

    page = api.get(f"/p/{bring(link(puzzle.grid) + '#title=Gift&credit=Me')['code']}/").text

    assert "<h1>Gift</h1>" in page
    assert "Credit: Ada" in page


def test_a_curator_finds_changes_and_exports_a_players_words(api, bring, desk):
    code = bring(link(unstored().grid) + "#title=Rude")["code"]
    own = ShareLink.objects.get()
    form = at("catalog_sharelink_change", own.pk)
    assert form in desk.get(at("catalog_puzzle_change", own.puzzle_id)).text

    submit(desk, desk.get(form), "Save", title="Polite")

    assert "<h1>Polite</h1>" in api.get(f"/p/{code}/").text
    assert act(desk, "catalog_puzzle", "export_jsonl", [own.puzzle]).text.count("Polite") == 1


def test_a_puzzle_that_awaits_review_is_refused_as_such(bring):
    Pool.objects.update(needs_approval=True)
    puzzle = make_puzzle("tapa")

    assert bring(link(puzzle.grid)) == HELD | {"detail": own_puzzles.AWAITS_REVIEW}
    assert list(review_queue()) == [puzzle]


def test_a_repeated_id_gives_the_same_check_to_its_own_player_alone(api):
    body = {"id": str(uuid4()), "text": NOT_UNIQUE}

    assert {api.post("/api/v1/own-puzzles/", body).json()["id"] for _ in range(5)} == {body["id"]}
    assert client_for(make_player()).post("/api/v1/own-puzzles/", body).status_code == 400
    assert OwnPuzzle.objects.count() == 1


def test_the_request_itself_solves_nothing(api, queued_tasks, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        response = send(api, link(unstored().grid))

    assert (response.status_code, response.json()["state"]) == (202, "checking")
    assert queued_tasks() == [(tasks.check_own_puzzles.name, [])]
    assert not Puzzle.objects.exists()


def test_every_spelling_and_orientation_is_one_puzzle(bring):
    grid = unstored().grid
    spellings = [link(grid), link(grid).replace("puzz.link/p", "pzv.jp/p.html"), link(turned(grid))]
    spellings.append("\n".join(["Tapa", *map(" ".join, grid)]))

    assert {bring(text)["code"] for text in spellings} == {Puzzle.objects.get().code}


@pytest.mark.parametrize(
    ("text", "state"), [(UNSOLVABLE, "unsolvable"), (NOT_UNIQUE, "not_unique")]
)
def test_a_puzzle_without_exactly_one_solution_is_refused(bring, text, state):
    assert bring(text) == {"state": state, "detail": own_puzzles.REFUSALS[state], "code": None}
    assert not Puzzle.objects.exists()


def test_a_check_that_runs_out_of_budget_says_so(bring, monkeypatch):
    def exhausted(*args):
        raise BudgetError

    monkeypatch.setattr(jobs, "analyse", exhausted)

    assert bring(NOT_UNIQUE)["state"] == "undecided"


@pytest.mark.parametrize(
    ("text", "cause"), [(UNREADABLE, "nurikabe"), (f"{UNSOLVABLE}\n{NOT_UNIQUE}", "one at a time")]
)
def test_unreadable_text_is_refused_at_once_and_makes_no_guest(db, text, cause):
    response = send(client_for(None), text)

    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not User.objects.exists()


@pytest.mark.parametrize("days_ago", [0, -3])
def test_a_coming_daily_is_held_under_other_clues_in_every_orientation(bring, days_ago):
    grid = disguise(make_daily(days_ago=days_ago).puzzle)

    for variant in orientations(grid, {}, {}):
        assert bring(link(variant, "shakashaka")) == HELD
    assert Puzzle.objects.count() == 1


def test_a_daily_is_held_inside_a_larger_board(bring):
    padded = [["#", *row] for row in make_daily().puzzle.grid]

    assert bring(link(turned([["#"] * 8, *padded]), "shakashaka")) == HELD


def test_a_right_and_a_wrong_guess_at_a_dailys_clue_get_the_same_answer(bring):
    puzzle = make_daily("tapa").puzzle
    cell = next(open_cells(puzzle.clues))
    guesses = [with_token(puzzle.grid, cell, clue) for clue in ("1", "2", "3", "8")]

    assert not analyse(get_genre("tapa"), guesses[-1]).solutions
    assert [bring(link(turned(grid))) for grid in guesses] == [HELD] * 4


def test_a_races_puzzle_is_held_until_the_race_ends(bring):
    puzzle = make_puzzle()
    reserve(get_pool(), held_until=timezone.now() + timedelta(minutes=5))
    text = link(disguise(puzzle), "shakashaka")

    assert bring(text) == HELD
    Puzzle.objects.update(held_until=None)
    assert bring(text)["state"] == "ready"


def test_a_past_daily_may_be_brought_and_a_retired_puzzle_may_not(bring):
    puzzle = make_daily("tapa", days_ago=1).puzzle

    assert bring(link(puzzle.grid))["code"] == puzzle.code
    Puzzle.objects.update(status="retired")
    assert bring(link(puzzle.grid))["state"] == "withdrawn"


def test_a_stocked_puzzle_that_a_player_brings_leaves_the_stock(bring):
    bring(link(make_puzzle("tapa").grid))

    assert not Puzzle.objects.in_stock().exists()


def test_bringing_is_rate_limited(api, time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    assert [send(api, UNREADABLE).status_code for _ in range(11)] == [400] * 10 + [429]


def test_the_queue_is_bounded_for_each_player_and_for_all(api, monkeypatch):
    monkeypatch.setattr(own_puzzles, "MAX_WAITING", 4)
    other = client_for(make_player())

    assert [send(api, NOT_UNIQUE).status_code for _ in range(4)] == [202, 202, 202, 429]
    assert [send(other, NOT_UNIQUE).status_code for _ in range(2)] == [202, 503]


def test_a_verdict_is_private(api):
    own_id = send(api, NOT_UNIQUE).json()["id"]

    assert client_for(make_player()).get(f"/api/v1/own-puzzles/{own_id}/").status_code == 404


def test_a_lost_check_is_resumed_and_an_old_one_forgotten(api, worker, time_machine):
    send(api, NOT_UNIQUE)

    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    with worker():
        tasks.resume_lost_work()
    assert OwnPuzzle.objects.get().outcome == "not_unique"

    time_machine.shift(own_puzzles.KEPT_FOR)
    tasks.resume_lost_work()
    assert not OwnPuzzle.objects.exists()
