"""A composed board reaches players first, and its idea shows wherever its clues do."""

import pytest

from puzzles.catalog.models import Puzzle
from tests.factories import stock
from tests.rooms.helpers import finish, guests, make_game, seen_by

pytestmark = pytest.mark.django_db

IDEA = {"key": "Only %(clue)ss", "params": {"clue": 3}, "plural": ""}


def test_free_play_serves_a_composed_board_first_and_names_its_idea(api, settings):
    settings.POOL_STYLE = "composed"
    _, newer = stock("tapa", "6x6", "easy", count=2)
    Puzzle.objects.filter(pk=newer.pk).update(style="composed", idea=IDEA)
    request = {"genre": "tapa", "mode": "free", "size": "6x6", "difficulty": "easy"}

    first, second = (api.post("/api/v1/attempts/", request).json() for _ in range(2))

    assert (first["idea"], second["idea"]) == ("Only 3s", "")
    assert "theme, not a rule: Only 3s" in api.get(f"/play/{first['id']}/").text
    assert "Only 3s" in api.get(f"/p/{newer.code}/").text


def test_a_room_names_the_idea_only_to_those_who_may_see_its_boards():
    winner, racer = guests(2)
    code = make_game("race", winner, racer)
    Puzzle.objects.update(idea=IDEA)

    finish(winner, code)

    assert [seen_by(each, code)["game"]["idea"] for each in (winner, racer)] == ["Only 3s", None]
