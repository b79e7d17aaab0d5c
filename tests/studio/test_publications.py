import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.deletion import delete_idle_guests, delete_player
from accounts.merge import merge_guest
from accounts.models import User
from puzzles.catalog.models import Puzzle, ShareLink
from puzzles.catalog.stock import store_puzzle
from puzzles.curation.feedback import vote
from puzzles.genres import get_genre
from puzzles.play.models import Attempt, Stall
from puzzles.play.tasks import tally_stalls
from puzzles.studio import own_puzzles, publications
from puzzles.studio.models import Draft, OwnPuzzle
from tests.curation.helpers import link, turned, unstored
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_guest,
    make_player,
    make_puzzle,
    play_through,
    solve,
)
from tests.studio.publishing import (
    ask_to_publish,
    begin,
    do,
    listed,
    make_draft,
    publish,
    verdict_on,
)

pytestmark = pytest.mark.django_db


def bring(player, text):
    own = own_puzzles.queue_check(player, own_puzzles.read_one(text))
    own_puzzles.check_next()
    return own_puzzles.check_of(OwnPuzzle.objects.get(pk=own.pk)).code


def test_a_published_draft_becomes_a_link_with_its_words_as_text(player, client):
    code = publish(player, title="<b>Leaves</b>\n fall")

    page = client.get(f"/p/{code}/").text
    assert "<h1>&lt;b&gt;Leaves&lt;/b&gt; fall</h1>" in page
    assert "Credit: Ada" in page
    assert "Leaves" in client.get(f"/worksheet/?puzzle={code}").text
    [own] = listed(player)
    assert (own["code"], own["url"], own["review"]) == (code, link(unstored().grid), "")
    assert not Draft.objects.exists()
    assert Puzzle.objects.get().title == ""


def test_a_lost_reply_and_a_second_tab_publish_once(player, api):
    draft, lost, other_tab = make_draft(player), uuid4(), uuid4()
    for check in (lost, other_tab):
        ask_to_publish(api, draft, id=check)
    while own_puzzles.check_next():
        pass

    codes = {ask_to_publish(api, draft, id=check).json()["code"] for check in (lost, other_tab)}
    assert [own["code"] for own in listed(player)] == list(codes)
    again = ask_to_publish(api, make_draft(player, turned(unstored().grid)), title="Other")
    assert (again.status_code, again.json()["code"]) == (409, "already_published")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ({"version": 2}, 409),
        ({"draft": uuid4()}, 404),
        ({"title": "\x07"}, 400),
        ({"title": "x" * 81}, 400),
        ({"credit": "x" * 81}, 400),
    ],
)
def test_a_stale_or_malformed_request_queues_nothing(player, api, words, status):
    request = {"draft": make_draft(player).pk, "version": 1, "title": "Leaves"} | words

    assert api.post("/api/v1/publish/", request).status_code == status
    assert not OwnPuzzle.objects.exists()


def test_a_draft_that_is_ambiguous_or_secret_is_refused_and_kept(player):
    secret = make_daily("tapa", days_ago=-1).puzzle

    assert verdict_on(player, [["."] * 4] * 4)["state"] == "not_unique"
    assert verdict_on(player, turned(secret.clues))["state"] == "held"
    assert (listed(player), Draft.objects.count()) == ([], 2)


def test_a_draft_that_is_edited_during_its_check_is_kept(player, api):
    ask_to_publish(api, make_draft(player))
    Draft.objects.update(grid=[["."] * 6] * 6, version=2)
    own_puzzles.check_next()

    assert listed(player)[0]["url"] == link(unstored().grid)
    assert Draft.objects.exists()


def test_two_setters_of_one_grid_have_their_own_links_and_only_the_first_submits(player, client):
    copier = make_player()
    first, second = publish(player), publish(copier, turned(unstored().grid), title="Mine")
    pasted = bring(make_player(), f"{link(unstored().grid)}#title=Leaves&credit=Ada")

    assert do(player, first, "withdraw").json()["withdrawn"]

    statuses = [client.get(f"/p/{code}/").status_code for code in (first, second, pasted)]
    assert statuses == [410, 200, 200]
    assert Puzzle.objects.count() == 1
    assert "published these clues first" in do(copier, second, "submit").json()["detail"]
    assert do(player, publish(player), "submit").json()["review"] == "waiting"


def test_a_catalog_puzzle_leaves_stock_when_published_and_cannot_be_submitted(player):
    code = publish(player, make_puzzle("tapa").clues)

    assert Puzzle.objects.get().drawn_at is not None
    assert "has this puzzle already" in do(player, code, "submit").json()["detail"]


def test_after_a_withdrawal_begun_games_finish_and_no_new_one_starts(player):
    code, solver, friend = publish(player), make_guest(), client_for(make_player())
    api, game = client_for(solver), begin(solver, code).json()["id"]
    room = api.post("/api/v1/rooms/", {"kind": "race", "puzzle": code}).json()["code"]
    friend.post(f"/api/v1/rooms/{room}/join/")

    assert [do(player, code, "withdraw").status_code for _ in range(2)] == [200, 200]

    assert begin(make_player(), code).status_code == 410
    assert "Leaves" not in friend.get(f"/worksheet/?puzzle={code}").text
    assert api.post(f"/api/v1/rooms/{room}/start/").status_code == 410
    assert f"/play/{game}/" in api.get(f"/p/{code}/").text
    assert "/play/" not in friend.get(f"/p/{code}/").text
    solve(Attempt.objects.get(pk=game))
    result = api.get(f"/api/v1/attempts/{game}/result/")
    assert (result.status_code, result.json()["share_text"]) == (200, None)


def test_nobody_else_can_see_or_change_a_publication(player, client):
    code, other = publish(player), make_player()

    assert {do(other, code, verb).status_code for verb in ("withdraw", "submit")} == {404}
    assert client_for(other).delete(f"/api/v1/publications/{code}/").status_code == 404
    assert client_for(other).get(f"/studio/puzzles/{code}/").status_code == 404
    assert "No puzzles yet" in client.get("/studio/puzzles/").text


def test_the_figures_and_the_stall_map_count_others_and_not_the_setter(player, api):
    code = publish(player)
    for solver, pause in ((make_guest(), 40), (make_player(), 60), (player, 200)):
        game = play_through(Attempt.objects.get(pk=begin(solver, code).json()["id"]), {1: pause})
        vote(game, True)
    tally_stalls()
    make_draft(player)

    page = api.get(f"/studio/puzzles/{code}/")
    figures, [spot] = page.context["statistics"], page.context["spots"]
    assert (figures.solves, figures.likes) == (2, 2)
    assert 50_000 < figures.median_ms < 80_000
    assert (list(spot.cell), spot.solvers) == (Stall.objects.first().cell, 2)
    assert spot.mean_ms == pytest.approx(50_000, abs=1000)
    assert f"Row {spot.cell[0] + 1}, column {spot.cell[1] + 1}" in page.text
    overview = api.get("/studio/puzzles/").text
    assert all(words in overview for words in ("2 solves", "2 up, 0 down", "Untitled"))


def test_the_lists_are_bounded(player, api, monkeypatch):
    monkeypatch.setattr(publications, "MOST_PUBLISHED", 1)
    monkeypatch.setattr(publications, "MOST_BROUGHT", 1)
    code, other = publish(player), unstored(number=901).grid
    old, new = (bring(player, f"{link(other)}#title={title}") for title in ("Old", "New"))

    assert [own["code"] for own in listed(player)] == [new, code]
    assert api.get(f"/p/{old}/").status_code == 200
    assert do(player, new, "withdraw").status_code == 409
    assert ask_to_publish(api, make_draft(player, other)).json()["code"] == "too_many_publications"
    assert api.delete(f"/api/v1/publications/{code}/").status_code == 204
    assert publish(player, other)


def test_a_guest_who_signs_in_during_the_check_finds_the_puzzle_in_the_account(player):
    guest = make_guest()
    first = publish(guest)
    ask_to_publish(client_for(guest), make_draft(guest, unstored(number=901).grid), title="Late")

    merge_guest(guest.pk, player)
    own_puzzles.check_next()

    assert [own["title"] for own in listed(player)] == ["Late", "Leaves"]
    assert Attempt.objects.get(pk=begin(player, first).json()["id"]).exclusion == "saw_solution"


def test_a_setter_exports_their_puzzles_and_deleting_the_account_erases_their_words(player, api):
    code = publish(player)
    game = begin(make_player(), code).json()["id"]

    [exported] = json.loads(api.get("/api/v1/me/export/").getvalue())["publications"]
    delete_player(player)

    assert (exported["code"], exported["credit"]) == (code, "Ada")
    assert list(ShareLink.objects.values_list("title", "credit", "withdrawn")) == [("", "", True)]
    assert solve(Attempt.objects.get(pk=game)).solved


def test_an_idle_guests_link_goes_on_working(client):
    code, _ = publish(make_guest()), make_guest()
    User.objects.update(last_seen=timezone.now() - 2 * settings.GUEST_LIFETIME)

    assert delete_idle_guests() == 1
    assert client.get(f"/p/{code}/").status_code == 200


def test_puzzles_that_were_brought_before_the_studio_are_listed(transactional_db):
    ada, bob, friend = make_player(), make_player(), make_player()
    recent, old, passed_on = (
        store_puzzle(get_genre("tapa"), unstored(number=number), source="player")[0]
        for number in (900, 901, 902)
    )
    ada.own_puzzles.create(outcome="added", puzzle=recent)
    named = old.links.create(title="Leaves")
    make_attempt(bob, old, "puzzle", link=named)
    make_attempt(friend, old, "puzzle", link=named)
    make_attempt(friend, recent, "puzzle")
    make_attempt(friend, passed_on, "puzzle", started_at=timezone.now() + timedelta(hours=2))
    try:
        MigrationExecutor(connection).migrate([("studio", "0003_publications")])
    finally:
        call_command("migrate", verbosity=0)

    codes = [[own["code"] for own in listed(player)] for player in (ada, bob, friend)]
    assert codes == [[recent.code], [named.code], []]
