import json
from datetime import timedelta

import httpx
import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from puzzles.catalog import jobs
from puzzles.catalog.models import Collection, Pool, Puzzle
from puzzles.catalog.stock import store_puzzle
from puzzles.curation import puzzle_import, tasks
from puzzles.curation.collections import collection_named, puzzles_in
from puzzles.curation.models import Import, ImportItem
from puzzles.curation.moderation import review_queue
from puzzles.formats.decoding import MAX_BYTES
from puzzles.genres import get_genre
from tests.concurrency import at_once
from tests.curation.helpers import (
    NOT_UNIQUE,
    UNREADABLE,
    UNSOLVABLE,
    at,
    go_ahead,
    link,
    logged,
    submit,
    turned,
    unstored,
)
from tests.factories import get_pool
from tests.support.cookies import SESSION_COOKIE

ADD = "curation_import_add"


@pytest.fixture
def paste(desk, worker):
    def run(*lines, **fields):
        with worker():
            response = desk.post(at(ADD), {"text": "\r\n".join(lines), **fields})
        return desk.get(response.url)

    return run


def outcomes():
    return list(ImportItem.objects.order_by("pk").values_list("outcome", flat=True))


def odd_size():
    return link(unstored(size="5x7").grid)


def test_each_entry_gets_its_own_outcome_and_a_bad_one_stops_nothing(paste):
    grid = unstored().grid

    report = paste(UNREADABLE, UNSOLVABLE, NOT_UNIQUE, link(grid), link(turned(grid))).text

    assert outcomes() == ["unreadable", "unsolvable", "not_unique", "added", "duplicate"]
    assert Puzzle.objects.get().pool == get_pool("tapa", "6x6", "easy")
    for words in ("Finished", "nurikabe", "6×6 easy", "Solution 1", "Solution 2"):
        assert words in report
    assert logged() == ["Started."]
    assert Import.objects.get().text is None
    assert not Collection.objects.exists()


def test_a_size_without_a_pool_goes_to_the_named_collection_with_its_credit(paste):
    own = json.dumps({"genre": "tapa", "grid": unstored().grid, "credit": "Ada", "title": "One"})

    paste(own, odd_size(), credit="The club", collection_name="Autumn set")

    pooled, collected = Puzzle.objects.order_by("pk")
    assert (pooled.title, pooled.credit, pooled.collection) == ("One", "Ada", None)
    assert (collected.credit, collected.pool, collected.collection.name) == (
        "The club",
        None,
        "Autumn set",
    )


def test_a_set_can_be_kept_together(paste):
    paste(link(unstored().grid), odd_size(), keep_together="on")

    assert Collection.objects.get(name="More Tapa").puzzles.filter(pool=None).count() == 2


def test_collections_with_like_names_get_slugs_of_their_own(db):
    names = ["A b", "a B", "A-b", "???", "パズル"]

    assert [collection_named(name).slug for name in names] == [
        "a-b",
        "a-b",
        "a-b-2",
        "collection",
        "パズル",
    ]


def test_a_pool_that_requires_approval_holds_imports_too(paste):
    Pool.objects.update(needs_approval=True)

    paste(link(unstored().grid))

    assert Puzzle.objects.get().status == "pending"


@pytest.mark.parametrize("was_brought", [False, True])
def test_an_import_into_a_collection_awaits_the_approval_of_its_kinds_pool(paste, was_brought):
    Pool.objects.update(needs_approval=True)
    graded = unstored()
    if was_brought:
        store_puzzle(get_genre("tapa"), graded, source="player")

    report = paste(link(graded.grid), odd_size(), collection_name="Autumn", keep_together="on")

    assert "1 puzzle waits for approval" in report.text
    [waiting], [listed] = review_queue(), puzzles_in(Collection.objects.get(), None)
    assert (waiting.collection.name, waiting.keeps_link) == ("Autumn", was_brought)
    assert str(listed.size) == "5x7"


def test_a_puzzle_that_a_player_had_brought_ends_up_credited_and_listed(paste):
    brought, _ = store_puzzle(get_genre("tapa"), unstored(size="5x7"), source="player")

    paste(odd_size(), credit="Ada")

    brought.refresh_from_db()
    assert outcomes() == ["added"]
    assert (brought.source, brought.credit, brought.collection.name) == (
        "imported",
        "Ada",
        "More Tapa",
    )


@pytest.mark.parametrize("source", ["player", "imported"])
def test_a_stored_puzzle_that_enters_a_pool_awaits_approval_and_keeps_its_link(paste, api, source):
    Pool.objects.update(needs_approval=True)
    puzzle, _ = store_puzzle(get_genre("tapa"), unstored(), source=source, drawn_at=timezone.now())
    free_play = {"genre": "tapa", "mode": "free", "size": "6x6", "difficulty": "easy"}

    assert "It is awaiting review." in paste(link(puzzle.grid)).text

    assert list(review_queue()) == [puzzle]
    assert api.post("/api/v1/attempts/", free_play).status_code == 503
    assert (
        api.post("/api/v1/attempts/", {"mode": "puzzle", "puzzle": puzzle.code}).status_code == 201
    )


def test_importing_again_gathers_the_puzzles_that_went_elsewhere(paste):
    links = [link(unstored().grid), odd_size()]
    paste(*links)

    paste(*links, links[0], collection_name="Autumn", keep_together="on")

    assert outcomes()[2:] == ["gathered", "gathered", "duplicate"]
    assert Collection.objects.get(name="Autumn").puzzles.count() == 2
    assert not Puzzle.objects.in_stock().exists()


def test_a_report_says_what_missed_the_named_collection_and_gathers_it(paste, desk):
    paste(odd_size(), collection_name="Spring")

    report = paste(link(unstored().grid), odd_size(), collection_name="Autumn")
    assert "2 puzzles are in a pool or another collection, and not in “Autumn”" in report.text

    warning = submit(desk, report, "Gather them there")
    assert "“Spring” would lose 1 puzzle" in warning.text
    assert f"<li>{Puzzle.objects.get(collection__name='Spring')}</li>" in warning.text
    assert "Gather" not in desk.get(go_ahead(desk, warning).url).text
    assert Collection.objects.get(name="Autumn").puzzles.count() == 2


def test_a_deleted_collection_leaves_its_puzzles_for_another_import_to_list(desk, paste):
    paste(odd_size(), credit="Ada", collection_name="Mistake")
    puzzle = Puzzle.objects.get()

    desk.post(at("catalog_collection_delete", puzzle.collection_id), {"post": "yes"})
    assert not Collection.objects.exists()
    assert desk.get(f"/p/{puzzle.code}/").status_code == 200

    paste(odd_size(), collection_name="Autumn set")
    puzzle.refresh_from_db()
    assert outcomes() == ["added", "added"]
    assert (puzzle.credit, puzzle.collection.name) == ("Ada", "Autumn set")


def test_an_upload_is_read_in_its_own_encoding_with_the_chosen_genre(paste):
    rows = "\r\n".join("\t".join(row) for row in unstored().grid)

    paste(file=SimpleUploadedFile("sheet.txt", rows.encode("utf-16")), genre="tapa")

    assert Puzzle.objects.get().clues == unstored().grid
    assert Import.objects.get().name == "sheet.txt"


def test_the_form_keeps_what_was_typed_when_it_is_refused(desk):
    both = desk.post(at(ADD), {"text": UNSOLVABLE, "file": SimpleUploadedFile("a", b"1")}).text

    assert "Either paste" in both
    assert UNSOLVABLE in both
    assert "Either paste" in desk.post(at(ADD), {}).text
    assert "over 10 MB" in desk.post(at(ADD), {"text": "x" * (MAX_BYTES + 1)}).text
    assert not Import.objects.exists()


def test_the_import_page_alone_takes_ten_megabytes(server_url, desk):
    cookies = {SESSION_COOKIE: desk.cookies[SESSION_COOKIE].value}
    with httpx.Client(base_url=server_url, cookies=cookies, timeout=60) as browser:
        browser.get(at(ADD))
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        large = {"data": form, "files": {"file": ("big.txt", b" " * MAX_BYTES)}}

        assert browser.post(at(ADD), **large).status_code == 302
        assert browser.post(at("catalog_pool_changelist"), **large).status_code == 413
    assert list(settings.LARGER_BODIES) == [at(ADD)]


def test_an_import_goes_in_turns_and_shows_its_progress(desk, monkeypatch):
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    url = desk.post(at(ADD), {"text": f"{UNSOLVABLE}\n{NOT_UNIQUE}"}).url

    for words in (
        "Waiting to be read",
        "Checked 0 of 2",
        "Checked 1 of 2",
        "Checked 2 of 2",
        "Finished",
    ):
        assert words in desk.get(url).text
        tasks.run_import(Import.objects.get().pk)


def test_a_lost_import_is_resumed_but_a_moving_one_is_left_alone(desk, worker, time_machine):
    desk.post(at(ADD), {"text": UNSOLVABLE})

    with worker():
        tasks.resume_lost_work()
    assert outcomes() == []

    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    with worker():
        tasks.resume_lost_work()
    assert outcomes() == ["unsolvable"]


def test_workers_that_take_the_same_import_report_each_entry_once(transactional_db):
    batch = Import.objects.create(name="twice", text=f"{odd_size()}\n{UNSOLVABLE}".encode())

    def run(_):
        while puzzle_import.advance(batch.pk):
            pass

    at_once(run, range(3))

    assert outcomes() == ["added", "unsolvable"]


def test_a_crash_on_one_grid_does_not_block_the_rest(paste, monkeypatch):
    analyse = jobs.analyse
    monkeypatch.setattr(
        jobs, "analyse", lambda genre, grid: 1 / (len(grid) - 3) and analyse(genre, grid)
    )

    paste(UNSOLVABLE, NOT_UNIQUE)

    assert outcomes() == ["undecided", "not_unique"]


def test_deleting_a_report_keeps_its_puzzles(paste, desk):
    paste(odd_size())

    desk.post(at("curation_import_delete", Import.objects.get().pk), {"post": "yes"})

    assert (Import.objects.count(), Puzzle.objects.count()) == (0, 1)
