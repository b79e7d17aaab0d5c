import json
from base64 import b64encode
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.models import Pool, Puzzle
from puzzles.formats.links import write_url
from puzzles.genres import get_genre
from puzzles.studio import drafts
from puzzles.studio.models import Draft
from tests.factories import PASSWORD, client_for, make_daily, make_guest, make_player, stock
from tests.formats import test_penpa
from tests.formats.samples import read_one

pytestmark = pytest.mark.django_db

GRID = [[".", "1,2", "."], [".", ".", "."]]
OTHER = [[".", ".", "."], ["3", ".", "."]]
ID = uuid4()


def save(client, draft_id=ID, **changes):
    return client.put(f"/api/v1/drafts/{draft_id}/", {"genre": "tapa", "grid": GRID} | changes)


def read(**source):
    return client_for(None).post("/api/v1/drafts/read/", source)


@pytest.fixture
def guest():
    return client_for(make_guest())


def test_a_visitors_first_save_makes_a_guest_and_a_draft():
    visitor = client_for(None)
    grid = [[".", "2,1", "."], [".", ".", "."]]
    assert save(visitor, grid=grid, title=" Two\nlines ").json()["version"] == 1

    draft = visitor.get(f"/api/v1/drafts/{ID}/").json()
    assert (draft["grid"], draft["title"], draft["size"]) == (GRID, "Two lines", "2x3")
    assert [each["id"] for each in visitor.get("/api/v1/drafts/").json()["drafts"]] == [str(ID)]
    assert User.objects.get().is_guest


@pytest.mark.parametrize("stale", [0, 1, 7])
def test_a_save_from_another_version_changes_nothing(guest, stale):
    save(guest)
    assert save(guest, grid=OTHER, version=1).json()["version"] == 2

    refusal = save(guest, title="From another tab", version=stale)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "draft_changed")
    assert (Draft.objects.get().grid, Draft.objects.get().title) == (OTHER, "")


def test_a_save_whose_reply_was_lost_can_be_repeated(guest):
    assert [save(guest).json()["version"] for _ in "12"] == [1, 1]
    assert [save(guest, grid=OTHER, version=1).json()["version"] for _ in "12"] == [2, 2]


def test_someone_elses_draft_cannot_be_read_changed_or_deleted(guest):
    save(guest)
    other = client_for(make_guest())
    assert other.get(f"/api/v1/drafts/{ID}/").status_code == 404
    assert other.get(f"/studio/{ID}/").status_code == 404
    assert [save(other, grid=OTHER, version=each).status_code for each in (0, 1)] == [404, 404]
    other.delete(f"/api/v1/drafts/{ID}/")
    assert Draft.objects.get().grid == GRID


def test_a_stale_tab_does_not_bring_a_deleted_draft_back(guest):
    save(guest)
    assert [guest.delete(f"/api/v1/drafts/{ID}/").status_code for _ in "12"] == [204, 204]
    assert save(guest, grid=OTHER, version=1).status_code == 404
    assert not Draft.objects.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"grid": [["9", "."], [".", "."]]}, "not a Tapa clue"),
        ({"grid": [["."] * 51] * 2}, "size limit of 50"),
        ({"title": "x" * 81}, "80 characters"),
        ({"symmetry": "diagonal"}, "square"),
    ],
)
def test_a_malformed_draft_is_refused_by_its_cause(changes, cause):
    refusal = save(client_for(None), **changes)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"]
    assert not User.objects.exists()


def test_past_the_limit_old_drafts_still_save(guest, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    save(guest)
    assert save(guest, uuid4()).json()["code"] == "too_many_drafts"
    assert save(guest, grid=OTHER, version=1).status_code == 200


def test_a_guests_draft_follows_them_into_an_account_and_its_export_and_goes_with_it(guest):
    save(guest, title="Mine")
    account = make_player("ada")
    guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD}, format="multipart")

    assert save(guest, grid=OTHER, title="Mine", version=1).status_code == 200
    assert Draft.objects.get().owner == account
    [exported] = json.loads(guest.get("/api/v1/me/export/").getvalue())["drafts"]
    assert (exported["title"], exported["grid"]) == ("Mine", OTHER)
    guest.post("/api/v1/me/delete/", {"password": PASSWORD})
    assert not Draft.objects.exists()


def test_a_link_and_a_file_in_any_encoding_are_read():
    link = write_url(get_genre("tapa"), GRID)
    assert read(text=link).json()["boards"] == [
        {"genre": "tapa", "grid": GRID, "title": "", "credit": ""}
    ]

    file = b64encode(". 1,2 .\r\n. . .\r\n".encode("utf-16")).decode()
    assert read(file=file, genre="tapa").json()["boards"][0]["grid"] == GRID


def test_a_penpa_link_opens_in_the_studio():
    [board] = read(text=test_penpa.tapa()).json()["boards"]
    assert board["genre"] == "tapa"
    assert board["grid"] == [list(row) for row in read_one(test_penpa.tapa()).grid]
    assert board["grid"][0] == [".", "3", "."]


def test_reading_tells_of_what_it_left_out():
    link = write_url(get_genre("tapa"), GRID)
    found = read(text="\n".join([link.replace("tapa", "nurikabe"), *[link] * 60])).json()
    assert len(found["boards"]) == 49
    assert "nurikabe" in found["left_out"][0]
    assert found["left_out"][1] == "Reading stopped after entry 50."


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({}, "choose a file"),
        ({"file": "é"}, "Base64"),
        ({"text": "https://puzz.link/p?nurikabe/2/2/j"}, "nurikabe"),
    ],
)
def test_an_unreadable_source_is_refused_by_its_cause(source, cause):
    refusal = read(**source)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"]


def generated(client, pool):
    wish = {"genre": pool.genre, "size": str(pool.size), "difficulty": pool.difficulty}
    return client.post("/api/v1/drafts/generated/", wish)


def test_generated_boards_are_given_out_ones_first_and_leave_half_the_stock(guest):
    played, *_ = stock("tapa", "6x6", "easy", count=5)
    Puzzle.objects.filter(pk=played.pk).update(drawn_at=timezone.now())
    Pool.objects.update(target=4)

    grids = [generated(guest, played.pool).json()["grid"] for _ in range(6)]

    assert grids[0] == played.grid
    assert len({str(grid) for grid in grids[:3]}) == len({str(grid) for grid in grids}) == 3
    assert Puzzle.objects.in_stock().count() == 2
    assert all(Puzzle.objects.get(grid=grid).disclosed for grid in grids)


def test_the_studio_takes_only_a_few_boards_an_hour_from_a_pool(guest):
    pool = stock("tapa", "6x6", "easy", count=6)[0].pool
    Pool.objects.update(target=1)
    assert {generated(guest, pool).status_code for _ in range(6)} == {200}
    assert Puzzle.objects.in_stock().count() == 2


@pytest.mark.parametrize("days_ago", [0, 1])
def test_a_daily_is_never_a_generated_board(guest, days_ago):
    pool = make_daily("tapa", days_ago).puzzle.pool
    assert generated(guest, pool).json()["code"] == "pool_filling"
