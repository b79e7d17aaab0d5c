from html.parser import HTMLParser

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from puzzles.curation.curators import GROUP_NAME
from puzzles.engine.board import Difficulty, Size, as_grid
from puzzles.engine.guide import Kind
from puzzles.formats.links import write_url
from puzzles.genres import get_genre
from tests.factories import generated, make_player

UNSOLVABLE = "https://puzz.link/p?tapa/3/3/8n"
NOT_UNIQUE = "https://puzz.link/p?shakashaka/4/4/v"
UNREADABLE = "https://puzz.link/p?nurikabe/3/3/1"


def make_curator(name="cora"):
    curator = make_player(name, is_staff=True)
    curator.groups.add(Group.objects.get(name=GROUP_NAME))
    return curator


def desk_for(user):
    client = Client()
    client.force_login(user)
    return client


def at(name, *args):
    return reverse(f"admin:{name}", args=args)


def act(desk, model, action, rows, query="", **more):
    """Run an admin action on some rows of a list."""
    form = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows], **more}
    return desk.post(at(f"{model}_changelist") + query, form)


class Forms(HTMLParser):
    """A page's buttons by their text, each with its form and the hidden fields in that."""

    def __init__(self, html):
        super().__init__()
        self.buttons, self.form, self.button = {}, {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = {**attrs, "fields": {}}
        elif tag == "input" and attrs.get("type") == "hidden":
            self.form["fields"].setdefault(attrs["name"], []).append(attrs.get("value") or "")
        elif tag == "input" and attrs.get("type") == "submit":
            self.buttons[attrs["value"]] = self.form, attrs
        self.button = attrs if tag == "button" else None

    def handle_data(self, data):
        if self.button is not None:
            self.buttons[data.strip()] = self.form, self.button
            self.button = None


def submit(desk, page, label, **typed):
    """Press a button of a page that was fetched earlier, as a browser would."""
    form, button = Forms(page.text).buttons[label]
    pressed = {button["name"]: button.get("value") or ""} if "name" in button else {}
    url = button.get("formaction") or form.get("action") or page.wsgi_request.get_full_path()
    return getattr(desk, form.get("method", "get"))(url, form["fields"] | pressed | typed)


def go_ahead(desk, warning):
    return submit(desk, warning, "Yes, go ahead")


def told(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def logged():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]


def unstored(genre="tapa", size="6x6", number=900):
    """A graded easy puzzle that is not in the catalog."""
    return generated(genre, Kind(Size.parse(size), Difficulty.EASY), None, number)


def link(grid, genre="tapa"):
    return write_url(get_genre(genre), as_grid(grid))


def turned(grid):
    return as_grid(zip(*reversed(grid), strict=True))


def status_of(puzzle):
    puzzle.refresh_from_db()
    return puzzle.status
