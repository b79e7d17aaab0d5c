from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.deletion import delete_player
from puzzles.catalog.clock import today
from puzzles.catalog.models import Puzzle
from puzzles.catalog.series import Series
from puzzles.curation.catalog_records import read_record, write_record
from puzzles.curation.collections import collection_named, move
from puzzles.curation.daily_schedule import pin
from puzzles.curation.errors import RefusedError
from puzzles.curation.moderation import review_queue
from puzzles.genres import get_genre
from puzzles.play.leaderboards import standing
from puzzles.play.start import start_daily
from puzzles.studio import submissions
from tests.curation.helpers import at, logged, status_of, submit, told, unstored
from tests.factories import make_guest, make_player, solve
from tests.studio.publishing import do, listed, publish

TAPA = get_genre("tapa")
QUEUE = "/admin/catalog/puzzle/review/"
WORDS = {"title": "Autumn leaves", "credit": "Ada L."}


@pytest.fixture
def code(player):
    code = publish(player)
    assert [do(player, code, "submit").json()["review"] for _ in range(2)] == ["waiting"] * 2
    return code


def test_an_accepted_puzzle_joins_a_collection_with_its_reviewed_words(player, api, desk, code):
    page = desk.get(QUEUE)
    assert 'value="Leaves"' in page.text
    assert api.get(f"/p/{code}/").status_code == 200

    submit(desk, page, "Accept", **WORDS, collection_name="Autumn", reply="Lovely & clean")

    assert logged() == [f"Accepted puzzle {Puzzle.objects.get().pk}. Moved it to “Autumn”."]
    assert not review_queue()
    own = api.get(f"/studio/puzzles/{code}/").text
    assert all(words in own for words in ("have accepted", "Lovely &amp; clean", "“Autumn”"))
    assert do(player, code, "withdraw").status_code == 409
    delete_player(player)
    for address in ("/collections/autumn/", f"/p/{code}/"):
        assert all(words in desk.get(address).text for words in WORDS.values())
    call_command("export_puzzles", stdout=(exported := StringIO()))
    assert "Autumn" in exported.getvalue()
    assert read_record(write_record(Puzzle.objects.get()))["source"] == "setter"


def test_an_unreviewed_title_is_not_listed_even_in_a_collection(client, code):
    move(Puzzle.objects.all(), collection_named("Autumn"), confirmed=True)

    page = client.get("/collections/autumn/").text
    assert "No. 1" in page
    assert "Leaves" not in page


def test_only_an_accepted_puzzle_can_be_a_daily_and_its_setter_is_unranked(player, api, desk, code):
    puzzle = Puzzle.objects.get()
    with pytest.raises(RefusedError):
        pin(TAPA, Series.DAILY, today() + timedelta(days=1), puzzle.pk)
    submit(desk, desk.get(QUEUE), "Accept", **WORDS)

    daily = pin(TAPA, Series.DAILY, today(), puzzle.pk, confirmed=True)

    assert "Ada L." in api.get("/daily/tapa/").text
    assert "being kept for a daily" in api.get(f"/studio/puzzles/{code}/").text
    own, other = (solve(start_daily(each, TAPA)[0]) for each in (player, make_player()))
    assert other.caption.credit == "Ada L."
    assert (standing(own, daily).rank, standing(other, daily).rank) == (None, 1)
    assert "its setter" in standing(own, daily).reason


def test_a_declined_puzzle_keeps_its_link_and_is_not_submitted_again(player, api, desk, code):
    submit(desk, desk.get(QUEUE), "Decline", reply="Too easy.")

    assert do(player, code, "submit").json()["review"] == "declined"
    assert "Too easy." in api.get(f"/studio/puzzles/{code}/").text
    assert api.get(f"/p/{code}/").status_code == 200
    do(player, code, "withdraw")
    assert "submitted these clues before" in do(player, publish(player), "submit").json()["detail"]
    assert not review_queue()


def test_a_stale_desk_page_does_not_accept_what_was_withdrawn_and_sent_again(player, desk, code):
    page = desk.get(QUEUE)
    do(player, code, "withdraw")
    assert not review_queue()
    do(player, publish(player, title="Other"), "submit")

    assert "withdrawn or decided" in told(submit(desk, page, "Accept", **WORDS))
    assert Puzzle.objects.get().source == "player"


def test_retiring_a_submitted_puzzle_answers_its_setter(player, api, desk, code):
    puzzle = Puzzle.objects.get()
    desk.post(at("catalog_puzzle_decide", puzzle.pk), {"verb": "retire"})

    assert status_of(puzzle) == "retired"
    assert [(own["review"], own["retired"]) for own in listed(player)] == [("declined", True)]
    assert "have removed this puzzle" in api.get(f"/studio/puzzles/{code}/").text
    assert not review_queue()


def test_a_guest_cannot_submit_and_an_account_only_so_many(player, code, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_WAITING", 1)

    for setter, number, cause in ((make_guest(), 901, "an account"), (player, 902, "the most")):
        refusal = do(setter, publish(setter, unstored(number=number).grid), "submit")
        assert (refusal.status_code, refusal.json()["code"]) == (409, "not_submittable")
        assert cause in refusal.json()["detail"]
