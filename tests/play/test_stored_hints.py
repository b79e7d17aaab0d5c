import json
from dataclasses import asdict

from django.template import Context, Template
from django.utils import translation

from puzzles.engine.drawing import Area, Arrow, Case, Drawing, Ghost, Role
from puzzles.engine.messages import _, ngettext, place
from puzzles.engine.reasoning import Hint, Slide
from puzzles.genres import get_genre
from puzzles.play.models import GivenHint
from puzzles.play.stored_hints import dump_hint, load_hint
from tests.factories import solution_changes
from tests.play.requests import hint, move, read, send


def test_a_stored_hint_keeps_its_drawing_and_its_messages():
    text = ngettext("%(count)d at %(cell)s", "%(count)d round %(cell)s", 2, cell=place((0, 1)))
    line = ((0.5, 0.5), (1, 2))
    cases = (Case(((0, 0, "#"),), ((0, 1),)),)
    drawing = Drawing((Ghost((1, 1), "#", Role.FAILS),), (Area(line),), (Arrow(line),), cases)
    slide = Slide(text, _("Here."), (0, 1), "o", ((0, 0),), drawing)
    given = Hint("one", "Plain.", (0, 1), "o", walkthrough=(slide,), also=((1, 0, "o"),))

    loaded = load_hint(get_genre("tapa"), json.loads(json.dumps(dump_hint(given))))

    assert loaded == given
    again = loaded.walkthrough[0].text
    assert (again.key, again.plural, again.params) == (text.key, text.plural, text.params)
    assert again.params["cell"].params == {"row": 1, "column": 2}


def test_the_engines_sentences_go_through_the_readers_catalogue(api, attempt, monkeypatch):
    row, col, _mark = solution_changes(attempt.puzzle)[0]
    send(api, attempt, move((row, col, "o")))
    english = hint(api, attempt).json()
    monkeypatch.setattr(translation, "gettext", lambda key: f"«{key}»")

    again = read(api, attempt, "hint/").json()

    assert again["title"] == f"«{english['title']}»"
    assert again["text"].startswith(f"«The mark at «row {row + 1}, column {col + 1}» is wrong")
    assert again["walkthrough"][0]["caption"].startswith("«This cell")
    page = Template("{% load sentences %}{{ text|sentence }}")
    assert page.render(Context({"text": _("a < b")})) == "«a &lt; b»"


def test_a_hint_stored_as_plain_sentences_is_read_with_a_walkthrough_of_one_slide(api, attempt):
    taken = hint(api, attempt).json()
    old = asdict(load_hint(attempt.puzzle.rules, GivenHint.objects.get().explanation))
    for newer in ("pattern", "walkthrough", "also"):
        del old[newer]
    GivenHint.objects.update(explanation=old)

    again = read(api, attempt, "hint/").json()

    assert [(each["text"], each["mark"]) for each in again["walkthrough"]] == [
        (taken["text"], taken["mark"])
    ]
    assert (again["steps"], again["placed"]) == (taken["steps"], taken["placed"])
