"""The parts of a page that are rendered once, and then shown to everyone."""

import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import translation

from puzzles.catalog.models import Puzzle
from tests.factories import client_for, make_daily, make_player

pytestmark = pytest.mark.django_db

DAILY = "/daily/shakashaka/"


def test_the_menu_marks_only_the_page_that_it_is_on(client):
    for path in ["/learn/shakashaka/", "/learn/tapa/"] * 2:
        page = client.get(path).text
        header = page[: page.index("</header>")]

        assert re.findall(r'href="([^"]+)" aria-current', header) == [path]


@pytest.mark.parametrize(
    ("path", "section"),
    [(DAILY, "/"), ("/ladder/tapa/", "/rooms/"), ("/studio/puzzles/", "/studio/")],
)
def test_the_bar_marks_the_section_that_a_page_is_in(client, path, section):
    make_daily("shakashaka")

    assert re.findall(r'href="([^"]+)" aria-current="true"', client.get(path).text) == [section]


@pytest.mark.parametrize("template", ["shell/header.html", "library/report_dialog.html"])
def test_each_language_has_its_own_copy(template, monkeypatch):
    def in_language(text):
        return f"[{translation.get_language()}]"

    monkeypatch.setattr("django.template.base.gettext_lazy", in_language)
    for language, other in [("ja", "tr"), ("tr", "ja")]:
        with translation.override(language):
            html = render_to_string(template)

        assert f"[{language}]" in html
        assert f"[{other}]" not in html


def test_visitors_share_a_dailys_start_page_but_not_a_csrf_token():
    make_daily()

    first, second = (Client().get(DAILY) for _ in range(2))

    assert (second.text, second.templates) == (first.text, [])
    assert "csrfmiddlewaretoken" not in first.text
    assert first.cookies["csrftoken"].value != second.cookies["csrftoken"].value


def test_a_players_start_page_is_their_own():
    make_daily()
    client = client_for(make_player())

    before, own, after = Client().get(DAILY), client.get(DAILY), Client().get(DAILY)

    assert 'name="player-id"' in own.text
    assert 'name="player-id"' not in before.text + after.text


def test_a_visitors_start_page_follows_a_change_of_puzzle_at_once():
    puzzle = make_daily().puzzle
    Client().get(DAILY)

    Puzzle.objects.filter(pk=puzzle.pk).update(rows=9, cols=7)

    assert "9×7" in Client().get(DAILY).text
