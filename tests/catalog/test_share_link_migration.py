"""Titles, credits and share codes that were stored on players' puzzles, before links had them."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from puzzles.catalog.models import Puzzle
from puzzles.catalog.stock import store_puzzle
from puzzles.genres import get_genre
from puzzles.rooms.lobby import open_room_on
from tests.curation.helpers import unstored
from tests.factories import client_for, make_attempt, make_player

BEFORE_LINKS = ("catalog", "0001_initial")
WORDS = {"title": "Leaves", "credit": "Ada"}


def stored(number, source):
    graded = unstored(number=number)
    return store_puzzle(get_genre("tapa"), graded, source=source, drawn_at=timezone.now())[0]


def test_stored_links_games_and_verdicts_keep_their_codes_and_words(transactional_db):
    named, bare, imported = stored(1, "player"), stored(2, "player"), stored(3, "imported")
    player = make_player()
    game = make_attempt(player, named, "puzzle")
    room = open_room_on(player, "coop", named)
    own, strangers = (
        player.own_puzzles.create(outcome="added", puzzle=named, **words) for words in (WORDS, {})
    )
    try:
        old_apps = MigrationExecutor(connection).migrate([BEFORE_LINKS]).apps
        old_puzzles = old_apps.get_model("catalog", "Puzzle").objects
        old_puzzles.filter(pk__in=[named.pk, imported.pk]).update(**WORDS)
    finally:
        call_command("migrate", verbosity=0)

    api = client_for(player)
    for puzzle in (named, imported):
        page = api.get(f"/p/{puzzle.code}/").text
        assert "<h1>Leaves</h1>" in page
        assert "Credit: Ada" in page
    assert api.get(f"/p/{bare.code}/").status_code == 200
    resumed = api.get(f"/api/v1/attempts/{game.pk}/").json()
    assert (resumed["share_code"], resumed["title"], resumed["credit"]) == (
        named.code,
        "Leaves",
        "Ada",
    )
    room.refresh_from_db()
    assert room.link.code == named.code
    codes = [api.get(f"/api/v1/own-puzzles/{each.pk}/").json()["code"] for each in (own, strangers)]
    assert codes == [named.code, Puzzle.objects.get(pk=named.pk).code]
    assert "Leaves" not in api.get(f"/p/{codes[1]}/").text
