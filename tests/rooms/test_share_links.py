"""Rooms that are opened from a player's own link to a puzzle."""

import pytest

from puzzles.catalog.models import Puzzle
from tests.factories import client_for, make_player, make_puzzle


@pytest.mark.parametrize("status", ["live", "pending"])
@pytest.mark.parametrize("kind", ["race", "coop"])
def test_a_room_gives_every_player_the_words_of_the_link_that_opened_it(api, kind, status):
    puzzle, friend = make_puzzle(), make_player()
    Puzzle.objects.update(status=status, keeps_link=True, drawn_at=puzzle.created_at)
    puzzle.links.create(title="A stranger’s")
    link = puzzle.links.create(title="Leaves", credit="Ada")
    invitation = api.get("/rooms/", {"puzzle": link.code}).text
    assert "Leaves" in invitation
    assert f'value="{link.code}"' in invitation

    code = api.post("/api/v1/rooms/", {"kind": kind, "puzzle": link.code}).json()["code"]
    client_for(friend).post(f"/api/v1/rooms/{code}/join/")
    api.post(f"/api/v1/rooms/{code}/start/")

    assert friend.attempts.get().caption == (link.code, "Leaves", "Ada")
