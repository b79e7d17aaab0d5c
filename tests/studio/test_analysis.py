from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from puzzles.catalog.models import Puzzle
from puzzles.engine.board import as_grid, open_cells
from puzzles.engine.setting import proposals, report
from puzzles.engine.setting.analyst import clues_in, with_tokens
from puzzles.engine.setting.likeness import holds_most_of
from puzzles.engine.symmetry import orientations
from puzzles.genres import get_genre
from shakaserver.lib import engine_pool
from tests.corpus import read_corpus
from tests.factories import make_daily, make_puzzle

pytestmark = pytest.mark.django_db
both_genres = pytest.mark.parametrize("genre", ["shakashaka", "tapa"])

ROUTES = ("", "finish/", "thin/")


@pytest.fixture
def ask(client, monkeypatch):
    monkeypatch.setattr(proposals, "POLISH_BUDGET", 1000)

    def ask(genre, grid, route="", **more):
        body = {"genre": genre, "grid": grid, **more}
        body = {"difficulty": "easy"} | body if route == "finish/" else body
        return client.post(f"/api/v1/analysis/{route}", body, "application/json")

    return ask


def rows(*texts):
    return [list(text) for text in texts]


@both_genres
def test_a_unique_puzzle_gets_its_grade_and_path_and_nothing_is_stored(ask, genre):
    puzzle = make_puzzle(genre)
    with CaptureQueriesContext(connection) as queries:
        answer = ask(genre, puzzle.grid).json()

    assert (answer["solutions"], answer["difficulty"]) == (1, puzzle.difficulty)
    assert answer["examples"] == [puzzle.solution]
    assert answer["ambiguous"] == answer["conflict"] == answer["unfinished"] == []
    assert answer["path"][answer["hardest"]]["text"].endswith(".")
    assert answer["patterns"][0]["count"] > 0
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_a_quick_answer_has_only_the_count_and_the_ambiguous_cells(ask):
    assert ask("tapa", rows("1.", ".0"), quick=True).json()["solutions"] == 0
    assert ask("tapa", rows("2.", ".."), quick=True).json() == {
        "solutions": 2,
        "ambiguous": [[0, 1], [1, 0]],
        "unfinished": [],
        "detail": "This grid has several solutions, which differ in 2 cells.",
    }


def test_a_grid_with_no_solution_has_its_conflict_marked(ask):
    answer = ask("tapa", rows("3....", "....0", "0...2")).json()

    assert (answer["solutions"], answer["difficulty"], answer["examples"]) == (0, None, [])
    assert answer["conflict"] == [[0, 0], [2, 0]]
    assert answer["detail"] == "This grid has no solution. The 2 marked clues cannot all hold."


def test_a_budget_that_runs_out_is_reported(ask, monkeypatch):
    monkeypatch.setattr(report, "ANALYSIS_BUDGET", 5)
    answer = ask("tapa", rows(*["." * 8] * 8)).json()

    assert (answer["solutions"], answer["difficulty"], answer["ambiguous"]) == (None, None, [])
    assert "solutions" in answer["unfinished"]
    assert "ran out of time" in answer["detail"]


@both_genres
def test_a_finished_draft_is_unique_and_thin_refuses_an_unfinished_one(ask, genre):
    draft = rows(*["." * 6] * 6)
    proposal = ask(genre, draft, "finish/", symmetry="half-turn").json()

    assert (proposal["outcome"], proposal["difficulty"]) == ("proposed", "easy")
    assert f"With {len(proposal['changes'])} more clues" in proposal["detail"]
    assert ask(genre, proposal["grid"], quick=True).json()["solutions"] == 1
    assert ask(genre, proposal["grid"], "thin/").json()["difficulty"] == "easy"
    assert ask(genre, draft, "thin/").json()["outcome"] == "not_unique"


@pytest.mark.parametrize(
    ("grid", "more", "cause"),
    [
        (["..", ".."], {}, "list of rows"),
        ([[".", 1], [".", "."]], {}, "list of strings"),
        ([], {}, "no rows"),
        (rows("..", "."), {}, "row 2 is short"),
        (rows(".9", ".."), {}, "row 1, column 2"),
        (rows(*["." * 51] * 2), {}, "50 cells a side"),
        (rows("...", "..."), {"symmetry": "diagonal"}, "square"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(ask, grid, more, cause):
    response = ask("tapa", grid, "thin/", **more)

    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_visitors_at_one_address_do_not_supersede_each_other(ask, client, monkeypatch):
    calls = []

    def run(owner, job, *args, **options):
        calls.append((owner, options["supersedes"]))
        return job(*args)

    monkeypatch.setattr(engine_pool, "run", run)
    for cookie, route in zip("aab", ROUTES, strict=True):
        client.cookies["csrftoken"] = cookie * 32
        ask("tapa", rows("3.", ".."), route)

    assert calls[0] == calls[1] != calls[2]


def padded(grid, token):
    width = len(grid[0]) + 4
    return as_grid([token * width, *([token] * 3 + [*row, token] for row in grid), "." * width])


def disguises(grid, rng):
    """A third of the clues removed or changed, or some added, in each of three frames."""
    clues = clues_in(grid)
    third = rng.sample(sorted(clues), len(clues) // 3)
    for tokens in (
        dict.fromkeys(third, "."),
        {cell: "1" if clues[cell] == "2" else "2" for cell in third},
        dict.fromkeys(rng.sample(list(open_cells(grid)), 3), "1"),
    ):
        changed = with_tokens(grid, tokens)
        yield from (changed, padded(changed, "."), padded(changed, "0"))


@both_genres
def test_a_daily_is_refused_with_clues_removed_changed_or_padded_in_any_orientation(ask, genre):
    rng, secret = Random(0), make_daily(genre).puzzle.clues

    for number, grid in enumerate(disguises(secret, rng)):
        turned = list(orientations(grid, {}, {}))
        assert all(holds_most_of(get_genre(genre), each, [secret]) for each in turned)
        response = ask(genre, rng.choice(turned), ROUTES[number % 3], quick=number == 0)
        assert (response.status_code, response.json()["code"]) == (403, "puzzle_held")


@pytest.mark.parametrize(("genre", "vague"), [("shakashaka", "#"), ("tapa", "?")])
def test_a_daily_is_refused_with_its_numbers_hidden_or_its_edge_cut_off(ask, genre, vague):
    secret = make_daily(genre).puzzle.clues
    hidden = {
        cell: ",".join(vague for _ in token.split(",")) for cell, token in clues_in(secret).items()
    }

    assert ask(genre, with_tokens(secret, hidden)).status_code == 403
    assert ask(genre, secret[1:]).status_code == 403


@pytest.mark.parametrize(("days_ago", "status"), [(-3, 403), (2, 200)])
def test_a_coming_daily_is_refused_and_a_past_one_is_not(ask, days_ago, status):
    grid = make_daily(days_ago=days_ago).puzzle.grid

    assert ask("shakashaka", grid, quick=True).status_code == status


def test_a_held_puzzle_is_refused_until_its_hold_ends(ask):
    grid = make_puzzle("tapa").grid

    for minutes, status in ((5, 403), (-5, 200)):
        Puzzle.objects.update(held_until=timezone.now() + timedelta(minutes=minutes))
        assert ask("tapa", grid, quick=True).status_code == status


@both_genres
def test_published_sparse_and_dense_grids_are_not_taken_for_a_daily(genre):
    rng, secret = Random(0), make_daily(genre).puzzle.clues
    grids = [as_grid(puzzle["grid"]) for puzzle in read_corpus(genre)]
    tokens = [token for grid in grids for token in clues_in(grid).values()]
    for share in (0, 0.05, 0.1, 0.3, 0.6, 1) * 10:
        cells = [cell for cell in open_cells(as_grid(["." * 9] * 9)) if rng.random() < share]
        grids.append(with_tokens(as_grid(["." * 9] * 9), {c: rng.choice(tokens) for c in cells}))

    assert not any(holds_most_of(get_genre(genre), grid, [secret]) for grid in grids)
