"""What the pages of the running daily, challenge and giant offer."""

import pytest

from puzzles.catalog.models import Slot
from puzzles.play.models import Attempt
from tests.factories import make_daily, make_daily_attempt, solve, stock_series
from tests.frontend.pages import words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("mid_march")]


def test_only_a_daily_that_is_over_offers_a_new_puzzle(player, ada):
    running = make_daily()
    assert "New puzzle" not in words(ada.get("/daily/shakashaka/"))
    make_daily_attempt(player, running)
    assert "New puzzle" not in words(ada.get("/daily/shakashaka/"))

    past = make_daily_attempt(player, make_daily(days_ago=2), on_the_day=False)
    assert "New puzzle" in words(ada.get(f"/play/{past.pk}/"))


def test_an_unmade_giant_says_so_before_start_and_is_made_first(player, ada):
    solve(make_daily_attempt(player, make_daily()))
    unmade = words(ada.get("/")).count("Not ready yet")
    assert "giant is being made" in words(ada.get("/giant/tapa/"))
    assert Slot.objects.get(genre="tapa", series="giant").wanted_at

    stock_series()

    assert "being made" not in words(ada.get("/giant/tapa/"))
    assert words(ada.get("/")).count("Not ready yet") == unmade - 1
    assert Attempt.objects.count() == 1


def test_the_leaderboard_tells_only_those_without_an_account_to_sign_in(client, ada):
    make_daily()
    assert "sign in" in words(client.get("/leaderboard/shakashaka/"))
    assert "sign in" not in words(ada.get("/leaderboard/shakashaka/"))
