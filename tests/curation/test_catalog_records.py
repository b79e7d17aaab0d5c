import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from puzzles.catalog.messages import dump_message
from puzzles.catalog.models import Collection, Daily, Pool, Puzzle
from puzzles.catalog.stock import store_puzzle
from puzzles.curation.collections import move
from puzzles.curation.models import Import, ImportItem
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.guide import Kind
from puzzles.engine.messages import _
from puzzles.genres import get_genre
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.start import shared_puzzle
from tests.curation.helpers import act, desk_for, unstored
from tests.factories import make_daily, make_player, stock

pytestmark = pytest.mark.django_db

TAPA = get_genre("tapa")
KEPT = [
    *("genre", "grid", "solution", "difficulty", "title", "credit", "code", "status", "source"),
    *("style", "idea", "seed", "seed_technique", "seed_options", "generator_version", "disclosed"),
    *("pool__rows", "pool__offered", "pool__retired"),
    *("collection__name", "collection__slug", "collection__description"),
]


def run(*args):
    out = StringIO()
    call_command(*map(str, args), stdout=out, stderr=out)
    return out.getvalue()


def catalog():
    puzzles = Puzzle.objects.order_by("pk")
    return [*puzzles.values(*KEPT), *(puzzle.drawn_at is None for puzzle in puzzles)]


def empty_the_site():
    for model in (Import, Daily, Puzzle, Collection, Pool):
        model.objects.all().delete()
    Pool.objects.create_missing()


@pytest.fixture
def exported(tmp_path):
    """The export of a catalog that has a puzzle in each kind of place and state."""
    composed, moved, *others = stock("tapa", "6x6", "easy", count=5)
    idea = dump_message(_("Only %(first)ss and %(second)ss", first=1, second="3"))
    labels = {"title": "Ünï “one”", "credit": "作者", "seed": "ab12", "seed_technique": "ring"}
    Puzzle.objects.filter(pk=composed.pk).update(
        style="composed", idea=idea, seed_options=["symmetry"], **labels
    )
    autumn = Collection.objects.create(name="Autumn", slug="fall", description="Two\nlines. ")
    move(Puzzle.objects.filter(pk=moved.pk), autumn, confirmed=True)
    for puzzle, status in zip(others, ("pending", "rejected", "retired"), strict=True):
        Puzzle.objects.filter(pk=puzzle.pk).update(status=status)
    added = Pool.objects.ensure(TAPA, Kind(Size(5, 7), Difficulty.EASY), retired=True)
    store_puzzle(TAPA, unstored(size="5x7"), source="generated", pool=added)
    store_puzzle(TAPA, unstored(number=901), source="imported", collection=autumn)
    store_puzzle(TAPA, unstored(number=902), source="imported")
    run("export_puzzles", "--status", "any", "--output", tmp_path / "catalog.jsonl")
    return tmp_path / "catalog.jsonl"


def test_an_export_imports_into_an_empty_site_as_the_same_catalog(exported):
    before = catalog()
    empty_the_site()

    assert "8 added" in run("import_puzzles", exported)
    assert catalog() == before
    assert Puzzle.objects.get(style="composed").idea_text == "Only 1s and 3s"


def test_an_export_changes_nothing_in_the_site_that_wrote_it(exported):
    before = catalog()

    assert "8 duplicate" in run("import_puzzles", exported)
    assert catalog() == before


def test_a_named_collection_and_approval_outrank_an_export(exported):
    empty_the_site()
    Pool.objects.update(needs_approval=True)

    run("import_puzzles", exported, "--collection", "Theirs", "--keep-together")

    assert Collection.objects.get().puzzles.count() == 8
    statuses = Puzzle.objects.filter(rows=6).values_list("status", flat=True)
    assert set(statuses) == {"pending", "rejected", "retired"}


def test_a_coming_daily_stays_secret_on_the_site_that_imports_it(tmp_path):
    daily = make_daily(days_ago=-1)
    run("export_puzzles", "--output", tmp_path / "out")
    empty_the_site()

    run("import_puzzles", tmp_path / "out")

    assert Puzzle.objects.secret().get().held_until == daily.ends_at
    with pytest.raises(PuzzleHeldError):
        shared_puzzle(daily.puzzle.code)


def test_only_staff_who_may_see_puzzles_can_export_them():
    daily = make_daily(days_ago=-1)
    clerk = desk_for(make_player(is_staff=True))

    assert act(clerk, "catalog_puzzle", "export_jsonl", [daily.puzzle]).status_code == 403


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"status": "lost"}, 'status: "lost" is not a valid choice'),
        ({"source": "player"}, "source"),
        ({"collection": {"name": "x" * 101}}, "collection.name"),
        ({"collection": {"name": "a\0b"}}, "collection.name"),
        ({"secret_until": ["soon"]}, "secret_until"),
        ({"idea": "[1]"}, "not an idea"),
        ({"idea": '{"key": "%(n)999999999d", "params": {"n": 1}, "plural": ""}'}, "not an idea"),
    ],
)
def test_a_wrong_record_is_unreadable_and_names_its_field(tmp_path, record, cause):
    line = {"genre": "tapa", "grid": unstored().grid, "shaka": record}
    (tmp_path / "in").write_text(json.dumps(line))

    with pytest.raises((CommandError, SystemExit)):
        run("import_puzzles", tmp_path / "in")

    assert cause in ImportItem.objects.get(outcome="unreadable").detail
    assert not Puzzle.objects.exists()
