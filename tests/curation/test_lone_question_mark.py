from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from puzzles.curation.models import Import
from puzzles.studio import own_puzzles
from tests.factories import make_player

pytestmark = pytest.mark.django_db

LINK = "https://puzz.link/p?tapa/5/5/j.g42n3n"
NOTE = "puzz.link lets a lone ? be 0, and this puzzle needs that."


def test_an_import_explains_a_lone_question_mark_in_the_terminal_and_on_the_desk(desk):
    out = StringIO()
    call_command("import_puzzles", LINK, stdout=out)
    report = desk.get(reverse("admin:curation_import_change", args=[Import.objects.get().pk]))
    assert NOTE in out.getvalue()
    assert f"No marks satisfy its clues. {NOTE}" in report.text


def test_a_players_own_puzzle_explains_a_lone_question_mark():
    own = own_puzzles.queue_check(make_player(), own_puzzles.read_one(LINK))
    own_puzzles.check_next()
    own.refresh_from_db()
    verdict = own_puzzles.check_of(own)
    assert verdict.state == "unsolvable"
    assert verdict.detail.startswith(f"This puzzle has no solution. {NOTE}")
