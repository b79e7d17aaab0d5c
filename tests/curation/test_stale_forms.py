"""Desk forms that are sent twice, or from a page that is out of date."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from puzzles import curation
from puzzles.catalog.models import Daily, Pool, Puzzle
from puzzles.curation import feedback, tasks
from puzzles.curation.collections import collection_named
from puzzles.curation.models import Import, Receipt
from puzzles.curation.moderation import review_queue
from tests.concurrency import at_once
from tests.curation.helpers import (
    UNSOLVABLE,
    act,
    at,
    desk_for,
    go_ahead,
    logged,
    make_curator,
    status_of,
    submit,
    told,
)
from tests.factories import (
    get_pool,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_player,
    make_puzzle,
    solve,
    stock,
)

GALLERY = "catalog_puzzle_changelist"
STALE = "Your page was out of date"


@pytest.fixture
def colleague(db):
    return desk_for(make_curator("colin"))


def reported_puzzle():
    attempt = make_attempt(make_player())
    feedback.report(attempt, "broken", "")
    return attempt.puzzle


def test_every_form_of_the_desk_that_posts_names_its_visit():
    templates = Path(curation.__file__).with_name("templates").rglob("*.html")
    forms = [
        form
        for template in templates
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.S)
    ]

    assert forms
    assert [form for form in forms if "visit.html" not in form and " in fields " not in form] == []


def test_keep_on_a_stale_page_does_not_revive_a_retired_puzzle(desk, colleague):
    puzzle = reported_puzzle()
    page = desk.get(at("catalog_puzzle_review"))
    act(colleague, "catalog_puzzle", "retire", [puzzle])

    said = told(submit(desk, page, "Keep"))
    assert said == f"Puzzle {puzzle.pk} was not kept: it has been retired."
    assert (status_of(puzzle), logged()) == ("retired", ["Retired."])


def test_approving_what_a_colleague_has_just_rejected_asks_first(desk, colleague):
    Pool.objects.update(needs_approval=True)
    puzzle = make_puzzle()
    page = desk.get(at("catalog_puzzle_review"))
    act(colleague, "catalog_puzzle", "reject", [puzzle])

    warning = submit(desk, page, "Approve")

    assert f"colin changed “{puzzle}”. The Log says: Rejected." in warning.text
    assert (status_of(puzzle), logged(), told(warning)) == ("rejected", ["Rejected."], "")
    go_ahead(desk, warning)
    assert status_of(puzzle) == "live"


def test_a_report_that_came_after_the_page_stays_open(desk, player):
    puzzle = reported_puzzle()
    page = desk.get(at("catalog_puzzle_review"))
    feedback.report(make_attempt(player, puzzle), "credit", "")

    said = told(submit(desk, page, "Keep"))

    assert f"Kept puzzle {puzzle.pk}. Closed 1 report. Left open 1 report" in said
    assert feedback.open_reports().get().player == player


def test_select_all_leaves_out_puzzles_that_came_after_the_page(desk):
    Pool.objects.update(needs_approval=True)
    seen = stock(count=2)
    page = desk.get(at(GALLERY), {"status__exact": "pending"})
    unseen = make_puzzle()

    submit(desk, page, "Go", action="approve", select_across=1, _selected_action=seen[0].pk)

    assert list(review_queue()) == [unseen]


def test_exports_trials_and_changes_to_other_puzzles_leave_a_page_fresh(desk, colleague):
    puzzle, other = stock(count=2)
    page = desk.get(at("catalog_puzzle_change", puzzle.pk))
    for action, subject in (("export_url", puzzle), ("verify", puzzle), ("retire", other)):
        act(colleague, "catalog_puzzle", action, [subject])
    colleague.post(at("catalog_puzzle_trial", puzzle.pk))

    submit(desk, page, "Retire")

    assert status_of(puzzle) == "retired"


@pytest.fixture
def forms(db):
    """A page, a button and what is typed, for each kind of change."""
    daily, tomorrow, pool = make_daily(), make_daily(days_ago=-1), get_pool()
    *_, puzzle = stock(count=3)
    result = solve(make_daily_attempt(make_player(), daily))
    feedback.report(result, "other", "")
    return {
        "import": (at("curation_import_add"), "Import", {"text": UNSOLVABLE}),
        "swap": (at("catalog_daily_day", daily.genre, tomorrow.date), "Swap for another", {}),
        "pin": (at("catalog_daily_day", daily.genre, tomorrow.date), "Pin this one", {}),
        "trial": (at("catalog_puzzle_change", puzzle.pk), "Play a trial", {}),
        "title": (at("catalog_puzzle_change", puzzle.pk), "Save", {"title": "Leaves"}),
        "pool": (at("catalog_pool_change", pool.pk), "Save", {"target": 3}),
        "pools": (at("catalog_pool_changelist"), "Pause", {"pools": pool.pk}),
        "approve": (at(GALLERY), "Go", {"action": "approve", "_selected_action": puzzle.pk}),
        "measure": (at("curation_outlier_changelist"), "Measure now", {}),
        "collection": (at("catalog_collection_add"), "Save", {"name": "A", "slug": "a"}),
    }


def test_a_form_that_is_sent_twice_is_carried_out_once_and_leads_to_the_same_page(desk, forms):
    for count, (name, (url, button, typed)) in enumerate(forms.items(), 1):
        page = desk.get(url)

        first, second = (submit(desk, page, button, **typed) for _ in range(2))

        assert (second.url, len(logged())) == (first.url, count), name
        assert "sent twice" in told(second)


def test_any_change_from_a_page_that_a_colleague_overtook_asks_first(desk, colleague, forms):
    for name in ("swap", "pin", "title", "pool", "pools", "approve"):
        url, button, typed = forms[name]
        page = desk.get(url)
        submit(colleague, colleague.get(url), button, **typed)
        before = logged(), list(Daily.objects.values()), list(Puzzle.objects.values())

        assert STALE in submit(desk, page, button, **typed).text, name
        assert (logged(), list(Daily.objects.values()), list(Puzzle.objects.values())) == before


def test_a_form_saves_only_the_fields_that_its_curator_changed(desk):
    puzzle = make_puzzle()
    page = desk.get(at("catalog_puzzle_change", puzzle.pk))
    Puzzle.objects.update(credit="Ada", collection=collection_named("Autumn"))

    submit(desk, page, "Save", title="Leaves", credit="", collection="")

    stored = Puzzle.objects.values_list("title", "credit", "collection__name").get()
    assert (stored, logged()) == (("Leaves", "Ada", "Autumn"), ["Changed Title."])


def test_reinstating_a_result_that_a_colleague_has_just_struck_asks_first(desk, colleague):
    result = solve(make_daily_attempt(make_player(), make_daily()), seconds=0)
    page = desk.get(at("curation_result_changelist"))
    act(colleague, "curation_result", "strike", [result])

    assert STALE in submit(desk, page, "Go", action="reinstate", _selected_action=result.pk).text


def test_one_page_imports_each_different_file_and_a_corrected_form(desk):
    page = desk.get(at("curation_import_add"))
    refused = submit(desk, page, "Import")

    for text in (b"1", b"2", b"2"):
        submit(desk, refused, "Import", file=SimpleUploadedFile("a.txt", text))

    assert [bytes(batch.text) for batch in Import.objects.order_by("pk")] == [b"1", b"2"]


def test_simultaneous_sendings_of_one_form_make_one_import(transactional_db):
    boss = make_player(is_staff=True, is_superuser=True)
    tabs = [desk_for(boss) for _ in range(3)]
    page = tabs[0].get(at("curation_import_add"))

    urls = at_once(lambda tab: submit(tab, page, "Import", text=UNSOLVABLE).url, tabs)

    assert set(urls) == {at("curation_import_change", Import.objects.get().pk)}


def test_a_form_with_a_broken_visit_does_nothing(desk):
    assert "nothing was done" in told(act(desk, "catalog_puzzle", "retire", stock(), visit="x"))
    assert logged() == []


def test_old_receipts_are_forgotten(db):
    Receipt.objects.create(pk="new")
    Receipt.objects.create(pk="old", created_at=timezone.now() - timedelta(days=31))

    tasks.resume_lost_work()

    assert Receipt.objects.get().pk == "new"
