"""Every page that a player sees, in the pseudo-locale. Any English left on one fails."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.template.loader import render_to_string
from django.utils import timezone, translation
from playwright.sync_api import expect

from accounts.models import User
from puzzles.catalog.models import Puzzle
from puzzles.clubs.models import Club, Membership
from puzzles.curation.collections import collection_named
from puzzles.engine.board import DOT
from puzzles.engine.tutorial import tutorial_of
from puzzles.genres import all_genres, get_genre
from puzzles.rooms import games
from scripts.tools import ROOT
from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.browser.site.exercise_page import ExercisePage
from tests.clubs.classroom import Classroom
from tests.clubs.contests.helpers import School
from tests.curation.helpers import NOT_UNIQUE
from tests.factories import (
    make_attempt,
    make_guest,
    make_player,
    sign_in,
    solution_changes,
    stock,
    stock_level,
)
from tests.frontend.history import add_history
from tests.rooms.helpers import finish, make_game, make_room
from tests.studio.publishing import publish
from tests.support.pseudo_locale import LANGUAGE, build_catalogue, pseudo

# Hidden elements count too, so closed dialogs and menus are read without being opened.
READ_PAGE = """() => {
  const spoken = ["aria-label", "aria-description", "aria-roledescription", "aria-valuetext"];
  const attributes = [...spoken, "title", "alt", "abbr", "placeholder"];
  // The browser words a local time itself, and does not know this language.
  const elements = document.querySelectorAll(":not(script, style, noscript, [data-local])");
  return [...elements].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...attributes.map((name) => element.getAttribute(name) ?? ""),
  ]);
}"""
# A lone letter names a key.
ENGLISH = re.compile("[A-Za-z]{2}")
PROPER_NAMES = {"Shaka", "UTC", *(genre.title for genre in all_genres())}


class Reader:
    """Reads pages, and keeps each text that has English in it beside the page that showed it."""

    def __init__(self, page):
        self.page, self.english = page, {}

    def visit(self, *paths):
        for path in paths:
            self.page.goto(path)
            self.read()

    def read(self):
        expect(self.page.locator("html")).to_have_attribute("lang", LANGUAGE)
        expect(self.page.locator("puzzle-picture:empty, puzzle-tryout:empty")).to_have_count(0)
        users = {text for user in User.objects.all() for text in (user.display_name, user.email)}
        exempt = sorted(filter(None, PROPER_NAMES | users), key=len, reverse=True)
        exemptions = re.compile("|".join(map(re.escape, exempt)))
        for text in set(self.page.evaluate(READ_PAGE)):
            if ENGLISH.search(exemptions.sub("", text)):
                self.english.setdefault(text.strip(), self.page.url)

    def press(self, name):
        self.page.get_by_role("button", name=pseudo(name), exact=True).first.click()

    def read_once_shown(self, selector):
        self.page.locator(selector).filter(visible=True).first.wait_for()
        self.read()


@pytest.fixture(scope="module")
def locale_path(tmp_path_factory):
    return build_catalogue(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def reader(locale_path, settings, new_visitor):
    settings.LOCALE_PATHS = [locale_path]
    settings.LANGUAGE_CODE = LANGUAGE
    settings.LANGUAGES = [(LANGUAGE, pseudo("Pseudo"))]
    with translation.override(LANGUAGE):
        yield Reader(new_visitor(reduced_motion="reduce", timezone_id="UTC"))


@pytest.fixture
def account(reader, server_url):
    player = make_player()
    sign_in(reader.page, server_url, player)
    return player


def test_a_visitors_pages_are_translated(reader):
    reader.visit("/", "/free/", "/progress/", "/settings/", "/rooms/", "/collections/")
    reader.visit("/how-to-play/shakashaka/", "/how-to-play/tapa/", "/levels/tapa/2/")
    reader.visit("/drills/tapa/")
    reader.visit("/daily/tapa/", "/leaderboard/tapa/", "/ladder/tapa/")

    assert reader.english == {}


def test_the_account_pages_and_their_errors_are_translated(reader, server_url):
    pages = ["login", "password/reset", "password/reset/done", "confirm-email/old", "signup"]
    reader.visit(*(f"/accounts/{path}/" for path in ["password/reset/key/1-old", *pages]))
    reader.page.locator("[name=username]").fill("no spaces")
    reader.page.locator("[name=password1]").fill("123")
    reader.press("Sign up")
    reader.read_once_shown(".errorlist")

    player = make_player()
    EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
    EmailAddress.objects.create(user=player, email="αδα@δοκιμή.ελ")
    sign_in(reader.page, server_url, player)
    pages = ["email", "password/change", "reauthenticate", "logout"]
    reader.visit("/settings/", *(f"/accounts/{path}/" for path in pages))

    assert reader.english == {}


def test_a_regulars_pages_are_translated(reader, account):
    solved = add_history(account, days=range(2))

    reader.visit("/", "/progress/", "/levels/tapa/", "/levels/tapa/1/", f"/review/{solved.pk}/")
    reader.visit("/calendar/tapa/", "/leaderboard/tapa/", "/daily/tapa/")
    reader.read_once_shown(".result")

    assert reader.english == {}


def test_collections_and_own_puzzles_are_translated(reader, server_url, eager_tasks):
    puzzle, collection = fixed_puzzle("tapa"), collection_named("Φθινόπωρο")
    Puzzle.objects.update(collection=collection, credit="Αδα")

    reader.visit("/collections/", f"/collections/{collection.slug}/", f"/p/{puzzle.code}/")
    reader.visit(f"/rooms/?puzzle={puzzle.code}", "/bring-your-own/")
    reader.page.locator("#studio-text").fill(NOT_UNIQUE)
    reader.press("Start")
    reader.read_once_shown("#studio-new [role=alert]:not(:empty)")
    setter = make_guest()
    code = publish(setter, title="Φύλλα", credit="Αδα")
    sign_in(reader.page, server_url, setter)
    reader.visit("/studio/puzzles/", f"/studio/puzzles/{code}/")

    assert reader.english == {}


def test_a_guests_game_is_translated_from_a_hint_to_the_result(reader, server_url, genre_name):
    attempt = make_attempt(make_guest(), fixed_puzzle(genre_name))
    sign_in(reader.page, server_url, attempt.player)
    game = GamePage(reader.page, attempt).open()
    reader.read()
    for button in ("Trial", "Discard", "Check"):
        reader.press(button)
        reader.read()

    reader.press("Nudge")
    reader.read_once_shown(".walkthrough")
    with reader.page.expect_response("**/hint/") as reply:
        reader.press("Hint")
    hint = reply.value.json()
    reader.read_once_shown(".board .target")

    game.reload()
    game.place(each for each in solution_changes(game.puzzle) if [*each] not in hint["placed"])
    reader.read_once_shown(".result")

    assert reader.english == {}


def test_a_game_that_is_given_up_is_translated(reader, server_url):
    attempt = make_attempt(make_guest(), fixed_puzzle("tapa"))
    sign_in(reader.page, server_url, attempt.player)
    GamePage(reader.page, attempt).open()
    reader.press("Give up")
    reader.press("Yes, give up")
    reader.read_once_shown(".walkthrough")
    reader.press("Skip to the end")
    reader.read_once_shown("[data-solution=note]:not(:empty)")

    assert reader.english == {}


def test_the_tutorial_is_translated_at_every_stage_and_slip(reader, genre_name):
    genre = get_genre(genre_name)
    reader.page.goto(f"/learn/{genre_name}/")
    exercise = ExercisePage(reader.page)
    exercise.click(2, 3, DOT)
    for stage in tutorial_of(genre).stages:
        reader.read()
        for row, col, mark in stage.marks:
            exercise.type(row, col, next(m for m in (DOT, *genre.mark_names) if m != mark))
            reader.read()
            exercise.type(row, col, mark)
    reader.read_once_shown("#ending")

    assert reader.english == {}


def test_a_round_of_drills_is_translated(reader, account):
    stock_level("shakashaka", 1)
    reader.visit("/levels/shakashaka/1/", "/drills/shakashaka/clue-zero/?level=1")
    for way_on in ("#next", "#next", "#again"):
        reader.read_once_shown("#show")
        reader.page.locator("#show").press("Enter")
        reader.read_once_shown(way_on)
        reader.page.locator(way_on).press("Enter")

    assert reader.english == {}


@pytest.mark.parametrize("kind", ["race", "coop"])
def test_a_room_is_translated_from_the_lobby_to_the_result(reader, account, monkeypatch, kind):
    monkeypatch.setattr(games, "COUNTDOWN", timedelta(0))
    stock(count=2)
    rival = make_player()
    reader.page.goto(f"/rooms/{make_room(kind, account, make_guest())}/")
    reader.read_once_shown(".people li")

    code = make_game(kind, account, rival)
    reader.page.goto(f"/rooms/{code}/")
    reader.read_once_shown("[role=grid]")
    reader.press("Resign" if kind == "race" else "Give up this puzzle")
    reader.read_once_shown("dialog")
    reader.press("Cancel")
    finish(rival, code)
    if kind == "race":
        finish(account, code)
    reader.read_once_shown("[data-room=puzzle-link]")
    reader.visit("/rooms/", "/ladder/shakashaka/")

    assert reader.english == {}


def test_a_clubs_pages_are_translated(reader, server_url):
    room = Classroom("Λέσχη")
    pupil = room.admit()
    reader.visit(
        f"/clubs/join/{room.club.invite}/", f"/clubs/seat/{room.seat_link(pupil)['seat']}/"
    )
    sign_in(reader.page, server_url, room.teacher)
    pages = ["", "tables/tapa/month/", "members/", f"members/{pupil.pk}/", "settings/"]
    reader.visit("/clubs/", *(room.page + path for path in pages))

    assert reader.english == {}


def test_a_contests_pages_are_translated(reader, server_url):
    school = School()
    contest = school.hold(title="Κύπελλο")
    Club.objects.update(name="Λέσχη")
    Membership.objects.update(given_name="Αδα")
    sign_in(reader.page, server_url, school.teacher.user)
    reader.visit(f"/{contest}/", f"/{school.path}/new/")
    attempt = school.teacher.start(contest)[0].replace("attempts", "play")
    reader.visit(f"/{contest}/projector/", f"/{attempt}/")
    reader.read_once_shown(".board")

    assert reader.english == {}


def test_worksheets_are_translated(reader):
    puzzle = fixed_puzzle("tapa")

    reader.visit("/worksheet/", f"/worksheet/?puzzle={puzzle.code}&answers=true")

    assert reader.english == {}


def test_the_error_pages_are_translated(reader):
    reader.visit("/nowhere/", "/rooms/nowhere/", "/%00")
    for name in ["400", "403", "403_csrf", "429", "500", "503"]:
        reader.page.set_content(render_to_string(f"{name}.html"))
        reader.read()

    assert reader.english == {}


def test_mail_is_translated(locale_path, settings):
    settings.LOCALE_PATHS = [locale_path]
    templates = (ROOT / "frontend/templates/account/email").iterdir()
    context = {"timestamp": timezone.now()}
    with translation.override(LANGUAGE):
        mail = [render_to_string(f"account/email/{each.name}", context) for each in templates]

    assert mail
    assert [text for text in mail if ENGLISH.search(re.sub("Shaka|UTC", "", text))] == []


def test_unmarked_text_and_a_key_that_was_not_extracted_are_both_noticed(reader):
    reader.visit("/free/")
    reader.page.locator("h1").evaluate("""async (heading) => {
      const { gettext } = await import("/static/js/lib/i18n.js");
      heading.ariaLabel = "Unmarked";
      heading.textContent = gettext("Not extracted");
    }""")
    reader.read()

    assert set(reader.english) == {"Unmarked", "Not extracted"}
