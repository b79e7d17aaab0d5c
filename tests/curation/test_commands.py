import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from puzzles.catalog.models import Puzzle
from puzzles.catalog.stock import store_puzzle
from puzzles.genres import genre_names, get_genre
from tests.corpus import read_corpus
from tests.curation.helpers import NOT_UNIQUE, UNREADABLE, UNSOLVABLE, link, unstored
from tests.factories import make_puzzle

pytestmark = pytest.mark.django_db


def run(*args):
    out = StringIO()
    call_command(*map(str, args), stdout=out)
    return out.getvalue()


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_an_import_says_what_missed_its_collection_and_a_retry_gathers_it(db, capsys):
    words = ["import_puzzles", link(unstored().grid), "--collection", "Autumn"]

    call_command(*words)
    assert 'Not in "Autumn": 1 puzzle.' in capsys.readouterr().out

    call_command(*words, "--keep-together")
    said = capsys.readouterr().out
    assert f'gathered puzzle {Puzzle.objects.get().pk} into the collection "Autumn"' in said
    assert "Not in" not in said


def test_import_reports_each_puzzle_and_draws_two_solutions():
    good = link(unstored().grid)

    report = run("import_puzzles", good, good, UNSOLVABLE, NOT_UNIQUE)

    number = Puzzle.objects.get().pk
    assert f"added to its pool as puzzle {number}, Tapa 6x6 easy" in report
    assert f"duplicate of puzzle {number}" in report
    assert "line 1: unsolvable, read as Tapa 3x3" in report
    assert report.count("┌") == 2


def test_import_carries_on_past_what_it_cannot_read_and_then_fails(tmp_path):
    mixed = tmp_path / "mixed.txt"
    mixed.write_text(f"{UNREADABLE}\n{link(unstored().grid)}\n")
    errors = StringIO()

    with pytest.raises(CommandError):
        call_command(
            "import_puzzles", str(tmp_path / "absent"), str(mixed), stdout=StringIO(), stderr=errors
        )

    absent, unreadable = errors.getvalue().splitlines()
    assert "no such file" in absent
    assert "line 1: the genre 'nurikabe'" in unreadable
    assert Puzzle.objects.count() == 1


@pytest.mark.parametrize("form", ["url", "jsonl"])
def test_an_export_imports_back_the_same(tmp_path, form):
    labels = {"title": 'A "quoted" #1 & more', "credit": "作者, https://example.com/?a=b"}
    records = [
        {"genre": genre, "grid": unstored(genre, size).grid, **labels}
        for genre in genre_names()
        for size in ("6x6", "5x7")
    ]
    run("import_puzzles", write_records(tmp_path / "in", records))
    kept = Puzzle.objects.order_by("pk").values("grid", "solution", "difficulty", "pool", *labels)
    before = list(kept.all())

    run("export_puzzles", "--format", form, "--output", tmp_path / "out")
    Puzzle.objects.all().delete()
    run("import_puzzles", tmp_path / "out")

    assert list(kept.all()) == before
    assert [row["credit"] for row in before] == [labels["credit"]] * 4


def test_an_export_holds_the_live_catalog_unless_asked_for_more():
    make_puzzle("tapa")
    Puzzle.objects.filter(pk=make_puzzle("shakashaka").pk).update(status="retired")
    store_puzzle(get_genre("tapa"), unstored(), source="player")

    def count(*options):
        return len(run("export_puzzles", *options).splitlines())

    assert [count(), count("--status", "any"), count("--source", "player")] == [1, 2, 1]
    assert [count("--genre", "shakashaka"), count("--size", "8x8"), count("--size", "6x6")] == [
        0,
        1,
        0,
    ]
    with pytest.raises(CommandError, match="no collection named"):
        count("--collection", "absent")


def test_published_puzzles_import_with_their_solutions_and_credits(tmp_path, genre_name):
    records = read_corpus(genre_name)[:5]

    run("import_puzzles", write_records(tmp_path / "in", records))

    stored = Puzzle.objects.order_by("pk").values_list("solution", "credit")
    assert list(stored) == [(record["solution"], record["credit"]) for record in records]
