from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from puzzles.catalog.clock import today
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Collection, Pool, Puzzle, PuzzleSource, PuzzleStatus
from puzzles.catalog.series import Series
from puzzles.catalog.stock import disclose, reserve, store_puzzle, take_out_of_stock
from puzzles.curation.daily_schedule import pin
from puzzles.curation.errors import RefusedError
from puzzles.drills import positions, supply
from puzzles.drills.answers import answer
from puzzles.drills.models import Drill
from puzzles.drills.progress import patterns_to_meet
from puzzles.engine.board import as_grid
from puzzles.engine.hints import patterns_of
from puzzles.genres import all_genres, get_genre
from puzzles.rooms import games
from tests.concurrency import at_once
from tests.drills.requests import ask, work_through
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_player,
    make_puzzle,
    stock,
    stock_level,
)
from tests.rooms.helpers import make_room

pytestmark = pytest.mark.django_db


def given_out(count=1):
    puzzles = stock("tapa", "6x6", "easy", count=count)
    for puzzle in puzzles:
        take_out_of_stock(puzzle)
    return puzzles


def twin_of(puzzle):
    """A Tapa with one more clue and the same solution."""
    row, col = next(
        (row, col)
        for row, marks in enumerate(puzzle.solution)
        for col, mark in enumerate(marks)
        if mark == puzzle.grid[row][col] == "."
    )
    for clue in ("0", "?", "?,?", "?,?,?", "?,?,?,?"):
        grid = [list(tokens) for tokens in puzzle.grid]
        grid[row][col] = clue
        if not puzzle.rules.check(as_grid(grid), puzzle.answer):
            graded = replace(puzzle.graded, grid=as_grid(grid))
            details = {"source": PuzzleSource.GENERATED, "pool": puzzle.pool}
            return store_puzzle(puzzle.rules, graded, **details)[0]
    raise AssertionError("no clue fits")


def sources(client, count=2):
    return [drill.puzzle for drill in work_through(client, count)]


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_every_pattern_has_a_round_of_different_drills_on_an_empty_site(player, genre):
    for pattern in patterns_of(genre):
        drills = []
        for _ in range(3):
            drills.append(supply.next_drill(player, genre, pattern.name))
            answer(player, drills[-1], uuid4(), [])
        assert {drill.hint.pattern for drill in drills} == {pattern.name}
        assert len({str((drill.grid, drill.marks)) for drill in drills}) == 3, pattern.name


def test_asking_again_gives_the_same_drill_and_cuts_nothing_more(ada):
    given_out(2)
    work_through(ada, 1)
    assert ask(ada) == ask(ada)
    assert Puzzle.objects.filter(disclosed=True).count() == 1


def test_players_share_the_drills_that_have_been_cut(ada):
    given_out(2)
    assert work_through(ada, 2) == work_through(client_for(make_player()), 2)


def test_drills_repeat_from_the_oldest_once_all_are_answered(ada):
    ask(ada)
    count = Drill.objects.count()
    drills = work_through(ada, count + 2)
    assert drills[count:] == drills[:2]


def test_puzzles_that_were_given_out_are_used_before_stock(ada):
    [known], fresh = given_out(), stock("tapa", "6x6", "easy", count=3)
    Pool.objects.update(target=3)
    assert sources(ada, 3) == [None, known, fresh[-1]]
    assert set(Puzzle.objects.in_stock()) == set(fresh[:-1])


def test_drills_leave_a_pool_half_its_target(ada):
    stock("tapa", "6x6", "easy", count=4)
    Pool.objects.update(target=4)
    work_through(ada, 6)
    assert Puzzle.objects.in_stock().count() == 2


def test_drills_take_four_puzzles_an_hour_from_a_pool_whoever_asks(ada, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    stock("tapa", "6x6", "easy", count=8)
    Pool.objects.update(target=2)
    work_through(ada, 7)
    work_through(client_for(make_player()), 7)
    assert Puzzle.objects.in_stock().count() == 4


@pytest.mark.parametrize("change", [{"paused": True}, {"needs_approval": True}])
def test_a_pool_that_is_not_growing_keeps_its_stock(ada, change):
    stock("tapa", "6x6", "easy", count=3)
    Pool.objects.update(target=2, **change)
    assert sources(ada) == [None, None]


def test_a_pattern_with_enough_drills_has_no_more_cut(ada, monkeypatch):
    monkeypatch.setattr(supply, "MOST_CUT_FOR_A_PATTERN", 1)
    given_out(2)
    assert [puzzle is not None for puzzle in sources(ada, 3)] == [False, True, False]


@pytest.mark.parametrize(
    "change",
    [
        {"status": PuzzleStatus.PENDING},
        {"status": PuzzleStatus.RETIRED},
        {"source": PuzzleSource.PLAYER},
        {"source": PuzzleSource.IMPORTED},
        {"held_until": timezone.now() + timedelta(days=1)},
    ],
    ids=lambda change: str(*change),
)
def test_no_drill_is_cut_from_a_puzzle_that_is_held_withheld_or_someone_elses(ada, change):
    given_out()
    Puzzle.objects.update(**change)
    assert sources(ada) == [None, None]


def test_no_drill_is_cut_from_a_collection(ada):
    given_out()
    Puzzle.objects.update(collection=Collection.objects.create(name="Autumn", slug="autumn"))
    assert sources(ada) == [None, None]


@pytest.mark.parametrize("days_ago", [-1, 0, 1])
def test_no_drill_is_cut_from_a_daily_or_its_twin(ada, days_ago):
    take_out_of_stock(twin_of(make_daily("tapa", days_ago).puzzle))
    assert sources(ada) == [None, None]


def test_a_drill_never_spoils_its_players_unfinished_game(player, ada):
    [puzzle] = given_out()
    make_attempt(player, puzzle)
    assert sources(ada) == [None, None]
    assert sources(client_for(make_player())) == [None, puzzle]
    assert sources(ada) == [None, None]


def test_a_drilled_solution_can_be_neither_pinned_nor_drawn_nor_raced(ada):
    puzzle = make_puzzle("tapa")
    twin = twin_of(puzzle)
    take_out_of_stock(puzzle)
    assert sources(ada) == [None, puzzle]
    later_twin = twin_of(twin)

    for each in (puzzle, twin, later_twin):
        with pytest.raises(RefusedError, match="drills"):
            pin(puzzle.rules, Series.DAILY, today() + timedelta(days=1), each.pk, confirmed=True)
    with pytest.raises(PoolEmptyError):
        reserve(puzzle.pool)


def test_a_race_on_a_stopped_pool_passes_over_a_disclosed_puzzle(player):
    disclose(make_puzzle())
    Pool.objects.update(paused=True)
    code = make_room("race", player, make_player())
    with pytest.raises(PoolEmptyError):
        games.start(player, code)


def test_a_secret_solution_is_not_disclosed_and_its_twin_stays_in_stock():
    twin = twin_of(make_daily("tapa").puzzle)
    assert not disclose(twin)
    assert list(Puzzle.objects.in_stock()) == [twin]
    assert not Puzzle.objects.filter(disclosed=True).exists()


@pytest.mark.django_db(transaction=True)
def test_a_race_and_a_drill_never_both_get_a_puzzle():
    Pool.objects.create_missing()
    puzzle = make_puzzle("tapa")

    def race():
        try:
            return bool(reserve(puzzle.pool, timezone.now() + timedelta(hours=1)))
        except PoolEmptyError:
            return False

    assert sorted(at_once(lambda take: take(), [race, lambda: disclose(puzzle)])) == [False, True]


def test_cutting_stops_when_its_budget_is_spent(monkeypatch):
    puzzle = make_puzzle()
    whole = positions.cut(puzzle)
    monkeypatch.setattr(positions, "CUT_BUDGET", 1)
    assert {drill.pattern for drill in whole} == set(puzzle.patterns)
    assert len(positions.cut(puzzle)) < len(whole)


def test_a_level_needs_its_boards_patterns_until_they_are_met(player, ada):
    genre = get_genre("shakashaka")
    level = genre.lineup.levels[0]

    def needed():
        return {pattern.name for pattern in patterns_to_meet(player, genre, level)}

    assert needed() == {"clue-zero"}
    shown = {name for puzzle in stock_level("shakashaka", 1, 2) for name in puzzle.patterns}
    assert needed() == shown > {"clue-zero"}
    work_through(ada, 3, "shakashaka", "clue-zero")
    assert needed() == shown - {"clue-zero"}
