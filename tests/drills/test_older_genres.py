"""A genre with no script and no patterns still has a guided board and drills."""

import subprocess
import sys
from uuid import uuid4

from puzzles.drills.answers import Verdict, answer
from puzzles.drills.api.serializers import DrillSerializer
from puzzles.drills.progress import patterns_met
from puzzles.drills.supply import next_drill
from scripts.tools import ROOT
from tests.released.test_genre_protocol import tally  # noqa: F401

# The routes learn the genres as they are imported, so the pages need a process of their own.
SHOW_PAGES = """
from puzzles import genres
genres.__path__.append("tests/released/genres")
import django
django.setup()
from unittest.mock import patch
from puzzles.catalog.models import Collection
patch.object(Collection, "objects").start()  # There is no database.
from django.test import Client
from django.test.utils import setup_test_environment
setup_test_environment()
for path in ["/learn/tally/", "/how-to-play/tally/", "/drills/tally/count/"]:
    print(Client().get(path).text)
"""


def test_its_lesson_follows_the_hints_of_its_first_board(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    pages = subprocess.check_output([sys.executable, "-c", SHOW_PAGES], cwd=ROOT, text=True)
    assert pages.count('"marks": [[') == 4
    assert "The row shades 2 cells, which decides row 2, column 3." in pages
    assert 'href="/drills/tally/count/"' in pages
    assert 'data-pattern="count"' in pages


def test_its_techniques_are_drilled_on_their_illustrations(tally, player):  # noqa: F811
    for mark, verdict in [("#", Verdict.RIGHT), ("o", Verdict.MISSED), ("#", Verdict.RIGHT)]:
        drill = next_drill(player, tally, "count")
        judgement = answer(player, drill, uuid4(), [(0, 1, mark)])
        assert judgement.verdict is verdict
        assert judgement.hint.walkthrough
    assert DrillSerializer(drill).data["nudge"]["caption"] == "Count from the left."
    assert [pattern.name for pattern in patterns_met(player, tally)] == ["count"]
