import time
from itertools import islice

import pytest

from puzzles.catalog import jobs, patterns, pools, tasks
from puzzles.catalog.models import HINTS_VERSION, Pool, Puzzle
from puzzles.catalog.stock import store_puzzle
from puzzles.engine.analysis import analyse
from puzzles.engine.hints import patterns_shown, solve_path, techniques_shown
from tests.factories import generated, get_pool, stock

pytestmark = pytest.mark.django_db


def listed(puzzle):
    puzzle.refresh_from_db()
    return tuple(puzzle.techniques), tuple(puzzle.patterns)


def walked(puzzle, hints=None):
    path = list(islice(solve_path(puzzle.rules, puzzle.clues, puzzle.answer), hints))
    return techniques_shown(puzzle.rules, path), patterns_shown(puzzle.rules, path)


def outdate():
    Puzzle.objects.update(hints_version=HINTS_VERSION - 1, techniques=["old"], patterns=[])


def test_generated_and_analysed_puzzles_both_list_what_their_hints_show(genre_name):
    pool = get_pool(genre_name)
    pools.fill_one(pool.pk)
    made = Puzzle.objects.get()
    expected = walked(made)
    assert listed(made) == expected
    assert Puzzle.objects.showing_pattern(made.patterns[0]).get() == made

    Puzzle.objects.all().delete()
    brought, _ = store_puzzle(pool.rules, analyse(pool.rules, made.clues).puzzle, source="player")

    assert listed(brought) == expected


def test_a_board_made_for_a_technique_is_dropped_if_its_hints_go_round_it(monkeypatch):
    pool = get_pool("tapa", "8x8", "hard")
    boards = (generated("tapa", pool.kind, "ring-pair", number) for number in range(50))
    evasive = next(
        board
        for board in boards
        if "ring-pair" not in patterns.shown_by(pool.rules, board).techniques
    )
    Pool.objects.update(wanted_at="2020-01-01T00:00Z", wanted_technique="ring-pair")
    monkeypatch.setattr(jobs, "generate_timed", lambda *args: (evasive, 0.1))

    pools.fill_one(pool.pk)

    pool.refresh_from_db()
    assert (pool.puzzles.count(), pool.wanted_technique) == (0, "ring-pair")


def test_puzzles_that_older_hints_described_are_brought_up_to_date_once():
    puzzles = [*stock("tapa"), *stock("shakashaka")]
    outdate()

    while patterns.refresh_next():
        pass

    assert [listed(puzzle) for puzzle in puzzles] == [walked(puzzle) for puzzle in puzzles]
    assert set(Puzzle.objects.values_list("hints_version", flat=True)) == {HINTS_VERSION}


def test_a_refresh_queues_its_next_turn_and_its_run_ends_in_time(
    monkeypatch, queued_tasks, django_capture_on_commit_callbacks
):
    stock(count=3)
    outdate()
    monkeypatch.setattr(tasks, "FILL_SECONDS", 0)
    later = time.time() + 600

    with django_capture_on_commit_callbacks(execute=True):
        tasks.refresh_patterns(later)
        tasks.refresh_patterns(time.time() - 1)

    assert Puzzle.objects.filter(hints_version=HINTS_VERSION).count() == 1
    assert queued_tasks() == [(tasks.refresh_patterns.name, [later])]


def test_a_puzzle_whose_hints_crash_does_not_block_the_refresh(monkeypatch, caplog):
    stock()
    outdate()
    monkeypatch.setattr(jobs, "solve_path", None)

    assert [patterns.refresh_next(), patterns.refresh_next()] == [True, False]
    assert "Walking the hints" in caplog.text


def test_a_path_that_takes_too_long_lists_what_its_start_shows(monkeypatch):
    (puzzle,) = stock()
    monkeypatch.setattr(jobs, "PATH_SECONDS", 0)

    patterns.refresh(puzzle)

    assert listed(puzzle) == walked(puzzle, hints=1)
