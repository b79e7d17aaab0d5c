from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzles.catalog import crashes, patterns
from puzzles.catalog.models import JobStart, Puzzle
from puzzles.curation import puzzle_import, verification
from puzzles.curation.models import Import
from puzzles.play.tasks import tally_stalls
from puzzles.studio import own_puzzles
from shakaserver.lib import heartbeat, process_pool
from tests.curation.helpers import NOT_UNIQUE, UNSOLVABLE
from tests.factories import make_attempt, make_puzzle, play_through


class Killed(BaseException):
    """Nothing catches it, so as after SIGKILL no more is written."""


@pytest.fixture
def crash(db, monkeypatch, time_machine):
    """Run a step once a minute, each time dying in its job. Say how many times that was."""

    def run(step, error=Killed, minutes=6):
        deaths = []

        def die(*args):
            deaths.append(args)
            raise error

        with monkeypatch.context() as patch:
            patch.setattr(process_pool, "run", die)
            for _ in range(minutes):
                time_machine.move_to(timezone.now() + timedelta(minutes=1))
                with suppress(error):
                    step()
        return len(deaths)

    return run


def test_an_import_that_kills_its_reader_ends_with_the_cause(crash):
    batch = Import.objects.create(name="deadly", text=UNSOLVABLE.encode())

    assert crash(lambda: puzzle_import.advance(batch.pk)) == crashes.MOST_CRASHES

    assert Import.objects.get().finished_at
    assert batch.items.get().detail == "it stopped the worker 3 times, and was set aside"


def test_an_entry_that_kills_its_worker_is_set_aside_and_the_next_is_judged(crash):
    batch = Import.objects.create(name="deadly", text=f"{UNSOLVABLE}\n{NOT_UNIQUE}".encode())
    puzzle_import.advance(batch.pk)

    crash(lambda: puzzle_import.advance(batch.pk), minutes=crashes.MOST_CRASHES + 1)
    puzzle_import.advance(batch.pk)

    assert [item.outcome for item in batch.items.all()] == ["undecided", "not_unique"]


def test_a_player_is_told_that_their_puzzle_was_set_aside(crash, api):
    check = api.post("/api/v1/own-puzzles/", {"text": NOT_UNIQUE}).json()["id"]

    assert crash(own_puzzles.check_next) == crashes.MOST_CRASHES

    assert "was set aside" in api.get(f"/api/v1/own-puzzles/{check}/").json()["detail"]


def test_walks_tallies_and_verifications_are_set_aside_and_named_at_the_desk(crash, player, desk):
    puzzle = make_puzzle("tapa", "6x6", "easy")
    play_through(make_attempt(player, puzzle), {2: 30})
    Puzzle.objects.update(hints_version=0)
    verification.request_verification([puzzle])

    for step in (tally_stalls, verification.verify_next, patterns.refresh_next):
        assert crash(step) == crashes.MOST_CRASHES

    heartbeat.beat()
    page = desk.get("/admin/").text
    assert "3 jobs set aside" in page
    assert f"Listing the patterns of puzzle {puzzle.pk}" in page
    assert "set aside" in Puzzle.objects.get().verification.finding


@pytest.mark.parametrize("stop", [process_pool.ShuttingDownError, SystemExit])
def test_ordinary_restarts_never_set_a_job_aside(crash, stop):
    batch = Import.objects.create(name="unlucky", text=UNSOLVABLE.encode())

    assert crash(lambda: puzzle_import.advance(batch.pk), stop) == 6

    assert not JobStart.objects.exists()


def test_workers_that_start_one_job_together_count_as_one_start(db):
    with crashes.counting_crashes("job"), crashes.counting_crashes("job"):
        assert JobStart.objects.get().starts == 1
